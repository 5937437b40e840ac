package dev.ferry.consumer.api.spi;

import dev.ferry.plans.FerryException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;

/** A translated root. One of {@link #open}, {@link #export} and {@link #profile} is called, once. */
public interface Query {
    Cursor open();

    /** As {@link #open}, but in the engine's own Arrow batches. Empty, having done nothing, where it has none. */
    default Optional<ArrowCursor> openArrow(org.apache.arrow.memory.BufferAllocator allocator) {
        return Optional.empty();
    }

    /**
     * Writes the result with the engine's own writer, to a new path in a scratch folder, which the caller renames.
     * Every engine does this for Parquet, with the root's names and types.
     *
     * @return false, having done nothing, unless the engine writes exactly the text that Ferry's own writer would
     */
    boolean export(Path file, ExportFormat format);

    /** Runs the query, drops its rows, and gives the top operator. */
    default Profile profile() {
        throw FerryException.unsupported("this engine does not profile its runs");
    }

    /** SQL that gives the same answer in the plain engine. */
    default String sql() {
        throw FerryException.unsupported("this engine does not run SQL");
    }

    /** The engine's own object of this class for the result, which the caller then runs. */
    default <T> T handOver(Class<T> type) {
        throw FerryException.unsupported("this engine has no " + type.getSimpleName() + " for a result");
    }

    /** How much of the work is done, from 0 to 1, where the engine knows. Another thread may ask at any time. */
    default OptionalDouble progress() {
        return OptionalDouble.empty();
    }

    /** Stops the work, which then throws. Another thread may call it at any time, before the work starts too. */
    void cancel();

    /** Lets go of what it holds besides its cursor. It is called when the result is closed, read or not. */
    default void release() {}
}
