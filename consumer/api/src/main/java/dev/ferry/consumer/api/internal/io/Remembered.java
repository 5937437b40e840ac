package dev.ferry.consumer.api.internal.io;

import dev.ferry.consumer.api.spi.FileVersion;
import java.lang.ref.SoftReference;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What has been learnt about files, for as long as they stay as they are and memory is not short. */
public final class Remembered<K, V> {
    private static final int MAX_ENTRIES = 20_000;

    /** A file that was written so recently could be written again without getting another time. */
    private static final Duration TICK = Duration.ofSeconds(2);

    private final Map<K, SoftReference<V>> known = new ConcurrentHashMap<>();

    /** The key holds the file's version. */
    public V get(FileVersion file, K key, Supplier<V> work) {
        SoftReference<V> kept = known.get(key);
        V value = kept == null ? null : kept.get();
        if (value == null) {
            boolean settled = file.modified().plus(TICK).isBefore(Instant.now());
            value = work.get();
            if (known.size() > MAX_ENTRIES) {
                known.clear();
            }
            if (settled) {
                known.put(key, new SoftReference<>(value));
            }
        }
        return value;
    }
}
