package dev.ferry.consumer.calcite.internal.value;

import dev.ferry.consumer.api.spi.Cursor;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Rows, one after another. A row is never changed once it has been handed on. */
@FunctionalInterface
public interface RowStream extends AutoCloseable {
    /** The next row, or null at the end and ever after. */
    @Nullable
    Object @Nullable [] next();

    @Override
    default void close() {}

    default List<@Nullable Object[]> toList() {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (var row = next(); row != null; row = next()) {
            rows.add(row);
        }
        return rows;
    }

    static RowStream of(Iterator<@Nullable Object[]> rows) {
        return () -> rows.hasNext() ? rows.next() : null;
    }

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

    /** The rows of each part in turn. A part is opened when it is reached, and closed when it ends. */
    static <T> RowStream concat(List<T> parts, Function<T, RowStream> open) {
        Iterator<T> pending = parts.iterator();
        return new RowStream() {
            private RowStream current = () -> null;

            @Override
            public @Nullable Object @Nullable [] next() {
                var row = current.next();
                while (row == null) {
                    close();
                    if (!pending.hasNext()) {
                        return null;
                    }
                    current = open.apply(pending.next());
                    row = current.next();
                }
                return row;
            }

            @Override
            public void close() {
                current.close();
                current = () -> null;
            }
        };
    }
}
