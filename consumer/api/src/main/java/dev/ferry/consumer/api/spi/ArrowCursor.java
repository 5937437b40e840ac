package dev.ferry.consumer.api.spi;

import java.util.function.Supplier;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** The rows of a running query, in Arrow batches. It loads only where Arrow, which is optional, is asked for. */
public interface ArrowCursor extends AutoCloseable {
    /**
     * A batch that is valid until the next call, or null after the last. Its buffers are laid out as Ferry's Arrow
     * types are, but its names do not count, and a timestamp may be typed as its 64-bit ticks.
     */
    @Nullable
    VectorSchemaRoot next();

    @Override
    void close();

    static ArrowCursor of(Supplier<@Nullable VectorSchemaRoot> batches, Runnable close) {
        return new ArrowCursor() {
            @Override
            public @Nullable VectorSchemaRoot next() {
                return batches.get();
            }

            @Override
            public void close() {
                close.run();
            }
        };
    }
}
