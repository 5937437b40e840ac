package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.spi.Cursor;
import java.util.Iterator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of each part in turn. A part is opened when it is reached, and closed when it ends. */
final class Chained<T> implements Cursor {
    private final Iterator<T> parts;
    private final Function<T, Cursor> open;
    private @Nullable Cursor current;

    Chained(Iterable<T> parts, Function<T, Cursor> open) {
        this.parts = parts.iterator();
        this.open = open;
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        while (current != null || parts.hasNext()) {
            current = current != null ? current : open.apply(parts.next());
            var row = current.next();
            if (row != null) {
                return row;
            }
            close();
        }
        return null;
    }

    @Override
    public void close() {
        Cursor rows = current;
        current = null;
        if (rows != null) {
            rows.close();
        }
    }
}
