package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.Column;
import org.jspecify.annotations.Nullable;

/** Computes a column from a batch that is not empty. */
@FunctionalInterface
interface Kernel {
    Column apply(Batch batch);

    /** One of the batch's own. */
    record Reference(int position) implements Kernel {
        @Override
        public Column apply(Batch batch) {
            return batch.column(position);
        }
    }

    static Batch all(Kernel[] values, Batch batch) {
        @Nullable Column[] computed = new Column[values.length];
        for (int i = 0; i < values.length; i++) {
            computed[i] = values[i] instanceof Reference ? null : values[i].apply(batch);
        }
        return new Batch(batch.size(), values.length, (index, rows) -> {
            Column column = computed[index];
            if (column == null) {
                return batch.column(((Reference) values[index]).position(), rows);
            }
            return rows == null ? column : column.take(rows);
        });
    }
}
