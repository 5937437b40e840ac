package dev.ferry.consumer.calcite.internal.value;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table as one read sees it: with that read's columns and types. */
public interface RowSource {
    /** A guess, which bears on speed alone. */
    double estimatedRows();

    /** Rows that hold just these columns. */
    RowStream scan(int[] columns);

    /** Rows in memory. */
    static RowSource of(List<List<@Nullable Object>> rows) {
        return new RowSource() {
            @Override
            public double estimatedRows() {
                return rows.size();
            }

            @Override
            public RowStream scan(int[] columns) {
                Iterator<List<@Nullable Object>> pending = rows.iterator();
                return () -> pending.hasNext()
                        ? Arrays.stream(columns).mapToObj(pending.next()::get).toArray()
                        : null;
            }
        };
    }
}
