package dev.ferry.consumer.calcite.internal.value;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table that gives a row at a time, with the columns and types of one read. */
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
