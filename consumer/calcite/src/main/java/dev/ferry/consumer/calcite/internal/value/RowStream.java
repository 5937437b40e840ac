package dev.ferry.consumer.calcite.internal.value;

import dev.ferry.consumer.api.spi.Cursor;
import org.jspecify.annotations.Nullable;

/** Rows, one after another. A row is never changed once it has been handed on. */
@FunctionalInterface
public interface RowStream extends AutoCloseable {
    /** The next row, or null at the end and ever after. */
    @Nullable
    Object @Nullable [] next();

    @Override
    default void close() {}

    static RowStream reading(Cursor rows) {
        return new RowStream() {
            @Override
            public @Nullable Object @Nullable [] next() {
                return rows.next();
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }
}
