package dev.ferry.consumer.api.spi;

import dev.ferry.plans.types.Schema;
import java.util.Optional;

/** A result as a writer of Arrow reads it: once, in one of two ways. */
public interface OpenResult extends AutoCloseable {
    Schema schema();

    Cursor rows();

    /** The engine's own batches or, leaving the result unread, none. */
    Optional<ArrowCursor> batches(org.apache.arrow.memory.BufferAllocator allocator);

    @Override
    void close();
}
