package dev.ferry.consumer.api.spi;

import java.util.Iterator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows of a running query. */
public interface Cursor extends AutoCloseable {
    /**
     * A new array with the next row's values, of the classes that {@code Kind.valueClass()} names, or null after the
     * last row. A failure throws, and never ends the rows early.
     */
    @Nullable
    Object @Nullable [] next();

    @Override
    void close();

    /** Rows that need no closing. */
    static Cursor of(Iterator<@Nullable Object[]> rows) {
        return new Cursor() {
            @Override
            public @Nullable Object @Nullable [] next() {
                return rows.hasNext() ? rows.next() : null;
            }

            @Override
            public void close() {}
        };
    }

    /** These rows, each changed. Closing those closes these. */
    default Cursor map(UnaryOperator<@Nullable Object[]> change) {
        return new Cursor() {
            @Override
            public @Nullable Object @Nullable [] next() {
                var row = Cursor.this.next();
                return row == null ? null : change.apply(row);
            }

            @Override
            public void close() {
                Cursor.this.close();
            }
        };
    }
}
