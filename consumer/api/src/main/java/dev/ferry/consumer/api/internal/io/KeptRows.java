package dev.ferry.consumer.api.internal.io;

import dev.ferry.consumer.api.spi.Cursor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows that can be read many times. They are in memory if they are few, and otherwise on disk until this is closed. */
public final class KeptRows implements AutoCloseable {
    private final List<@Nullable Object[]> held = new ArrayList<>();
    private @Nullable Scratch scratch;
    private @Nullable RowFile file;

    /** Takes all of the rows. */
    public KeptRows(Supplier<@Nullable Object @Nullable []> source) {
        if (RowBuffer.fill(held, source, RowBuffer.USUAL_BYTES)) {
            scratch = Scratch.temporary();
            Cursor first = Cursor.of(held.iterator());
            try {
                file = RowFile.write(scratch.folder().resolve("rows"), () -> {
                    var row = first.next();
                    return row != null ? row : source.get();
                });
            } catch (RuntimeException | Error e) {
                close();
                throw e;
            }
            held.clear();
        }
    }

    public long count() {
        return file != null ? file.rows() : held.size();
    }

    public Cursor open() {
        return file != null ? file.open() : Cursor.of(held.iterator()).map(row -> row.clone());
    }

    @Override
    public void close() {
        if (scratch != null) {
            scratch.close();
        }
    }
}
