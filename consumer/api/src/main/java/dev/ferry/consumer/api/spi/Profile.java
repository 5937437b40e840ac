package dev.ferry.consumer.api.spi;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One of the engine's own operators, after a run.
 *
 * @param details what the engine says about it, such as its filters
 * @param rows how many it gave
 * @param time spent in it and not in its inputs, summed over threads
 */
public record Profile(String operator, Map<String, String> details, long rows, Duration time, List<Profile> inputs) {
    public Profile {
        details = Collections.unmodifiableMap(new LinkedHashMap<>(details));
        inputs = List.copyOf(inputs);
    }
}
