package dev.ferry.consumer.calcite.internal.table;

import dev.ferry.consumer.calcite.internal.value.RowSource;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The numbers of a range, made as they are asked for. */
public record RangeRows(long count) implements RowSource {
    @Override
    public double estimatedRows() {
        return (double) count;
    }

    @Override
    public RowStream scan(int[] columns) {
        return new RowStream() {
            private long next;

            @Override
            public @Nullable Object @Nullable [] next() {
                if (next == count) {
                    return null;
                }
                Object[] row = new Object[columns.length];
                Arrays.fill(row, next++);
                return row;
            }
        };
    }
}
