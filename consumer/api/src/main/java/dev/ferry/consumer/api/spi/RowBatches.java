package dev.ferry.consumer.api.spi;

import dev.ferry.plans.types.Schema;
import java.util.function.Function;

/** Gathers rows into batches. */
record RowBatches(double estimatedRows, Function<int[], Cursor> source) implements Batches {
    @Override
    public Pass open(int[] columns) {
        Cursor cursor = source.apply(columns);
        return new Pass() {
            private boolean ended;

            @Override
            public Reader reader(Vector[] vectors) {
                return rows -> {
                    int count = 0;
                    for (boolean full = false; count < rows && !full && !ended; ) {
                        var row = cursor.next();
                        ended = row == null;
                        if (row != null) {
                            for (int i = 0; i < vectors.length; i++) {
                                vectors[i].set(count, row[i]);
                                full |= vectors[i].isFull(count);
                            }
                            count++;
                        }
                    }
                    return count;
                };
            }

            @Override
            public void close() {
                cursor.close();
            }
        };
    }

    @Override
    public Cursor rows(Schema schema, int[] columns) {
        return source.apply(columns);
    }
}
