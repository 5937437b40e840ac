package dev.ferry.consumer.calcite.internal.store;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchBuilder;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Merges sorted runs, none of whose batches is empty. Of equal rows, that of the earlier run comes first. */
final class Merge implements BatchStream {
    private final PriorityQueue<Head> heads;

    /** The next row of a run. */
    private static final class Head {
        final BatchStream run;
        final int rank;
        Batch batch = Batch.EMPTY;
        int row = -1;
        long bytesPerRow;

        Head(BatchStream run, int rank) {
            this.run = run;
            this.rank = rank;
        }

        boolean advance() {
            if (++row < batch.size()) {
                return true;
            }
            batch = Objects.requireNonNullElse(run.next(), Batch.EMPTY);
            row = 0;
            bytesPerRow = batch.bytes() / Math.max(1, batch.size());
            return !batch.isEmpty();
        }
    }

    Merge(RowOrder order, List<BatchStream> runs) {
        heads = new PriorityQueue<>((left, right) -> {
            int byRow = order.compare(left.batch, left.row, right.batch, right.row);
            return byRow != 0 ? byRow : Integer.compare(left.rank, right.rank);
        });
        for (int i = 0; i < runs.size(); i++) {
            Head head = new Head(runs.get(i), i);
            if (head.advance()) {
                heads.add(head);
            }
        }
    }

    @Override
    public @Nullable Batch next() {
        if (heads.isEmpty()) {
            return null;
        }
        BatchBuilder merged = new BatchBuilder(heads.element().batch.width());
        for (long bytes = 0; !heads.isEmpty() && merged.size() < Batch.MAX_ROWS && bytes < Batch.FULL_BYTES; ) {
            Head least = heads.remove();
            merged.add(least.batch, least.row);
            bytes += least.bytesPerRow;
            if (least.advance()) {
                heads.add(least);
            }
        }
        return merged.build();
    }
}
