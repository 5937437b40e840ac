package dev.ferry.consumer.calcite.internal.batch;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One stream after another. It lets go of the first before it opens the second. */
final class Sequel implements BatchStream {
    private BatchStream current;
    private @Nullable Supplier<BatchStream> rest;

    Sequel(BatchStream first, Supplier<BatchStream> rest) {
        this.current = first;
        this.rest = rest;
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = current.next();
        Supplier<BatchStream> following = rest;
        if (batch != null || following == null) {
            return batch;
        }
        close();
        current = following.get();
        return current.next();
    }

    @Override
    public void close() {
        current.close();
        current = NONE;
        rest = null;
    }
}
