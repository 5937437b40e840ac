package dev.ferry.cli.options;

import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.plans.internal.DeepStack;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The limits of a command that runs plans itself, where time is one too. */
public final class RunLimitOptions extends LimitOptions {
    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = TimeSpan.class,
            description = "Fail a plan that takes longer: seconds, or as in 500ms, 5m or 2h.")
    @Nullable
    Duration timeout;

    @Override
    public SessionBuilder addTo(SessionBuilder builder) {
        Optional.ofNullable(timeout).ifPresent(builder::timeout);
        return super.addTo(builder);
    }

    /** Holds work that is no part of a session's run to the time limit. */
    public <T> T inTime(Supplier<T> work) {
        return DeepStack.call(work, new Deadline(timeout, () -> false)::check);
    }

    public boolean isAnyGiven() {
        return memoryBytes != null || threads != null || timeout != null;
    }
}
