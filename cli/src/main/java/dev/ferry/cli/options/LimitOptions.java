package dev.ferry.cli.options;

import dev.ferry.consumer.api.SessionBuilder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that bound what an engine takes of the machine. */
public class LimitOptions {
    @Option(
            names = "--memory-limit",
            paramLabel = "SIZE",
            converter = ByteSize.class,
            description =
                    "Such as 4G. Past it, work spills to disk. Default: 80%% of the machine's for DuckDB, and 60%% of Java's heap for Calcite.")
    @Nullable
    Long memoryBytes;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "The most threads that a query computes on. Default: one for each processor.")
    @Nullable
    Integer threads;

    public SessionBuilder addTo(SessionBuilder builder) {
        Optional.ofNullable(memoryBytes).ifPresent(builder::memoryLimit);
        Optional.ofNullable(threads).ifPresent(builder::threads);
        return builder;
    }
}
