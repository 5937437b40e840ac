package dev.ferry.consumer.api.spi;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What an engine is opened with. It refuses, as {@code usage}, what it cannot use.
 *
 * @param database a database file that exists
 * @param attachment what else of the caller's holds tables
 * @param writable whether plans may change the tables of either
 * @param memoryLimit the bytes that all queries together may hold, or null for the engine's default
 * @param threads the most threads that one query may compute on, or null for the engine's default
 * @param tracksProgress whether {@link Query#progress} will be asked
 * @param code the user's functions and transforms
 */
public record EngineSettings(
        @Nullable Path database,
        @Nullable Attachment attachment,
        boolean writable,
        @Nullable Long memoryLimit,
        @Nullable Integer threads,
        boolean tracksProgress,
        Cluster cluster,
        BoundCode code) {
    /**
     * Where a distributed engine runs. The others ignore it, so that one of them can validate its results.
     *
     * @param master the cluster's URL, or null to run in this process
     * @param partitions how many parts the work is split into, or null for the engine's own choice
     */
    public record Cluster(@Nullable String master, @Nullable Integer partitions) {}
}
