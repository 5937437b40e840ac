package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Packing;
import dev.ferry.consumer.calcite.internal.batch.Picks;
import java.util.List;

/** Conditions that must all hold. Each is computed only for the rows that met those before it. */
record Selection(List<Kernel> conditions) implements Kernel {
    int[] rows(Batch batch) {
        int[] rows = null;
        for (Kernel condition : conditions) {
            Batch left = rows == null ? batch : batch.keep(rows);
            int[] kept = left.isEmpty() ? new int[0] : condition.apply(left).trueRows(left.size());
            rows = rows == null ? kept : Picks.of(rows, kept);
        }
        return rows == null ? Picks.range(0, batch.size()) : rows;
    }

    /** It is never null. */
    @Override
    public Column apply(Batch batch) {
        long[] truths = new long[batch.size()];
        for (int row : rows(batch)) {
            truths[row] = 1;
        }
        return new Column(Packing.BOOLEAN, truths, null);
    }
}
