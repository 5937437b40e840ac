package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Packing;
import dev.ferry.consumer.calcite.internal.batch.Picks;
import dev.ferry.consumer.calcite.internal.store.HashIndex;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Pairs each streamed row with its candidates in an index. A pair has the columns of both, and the kept row's position. */
final class Candidates implements BatchStream {
    private static final int FIRST_PAIRS = 16;
    private static final int NOT_BEGUN = -2;

    private final BatchStream streamed;
    private final HashIndex.Reader index;
    private final boolean padded;
    private Batch batch = Batch.EMPTY;
    private int row;
    private int position = NOT_BEGUN;
    private int capacity;

    /**
     * The streamed rows have their hashes after their columns.
     *
     * @param padded whether the pairs of each row end with one that has nulls, and a null position
     */
    Candidates(BatchStream streamed, HashIndex.Reader index, boolean padded) {
        this.streamed = streamed;
        this.index = index;
        this.padded = padded;
    }

    @Override
    public @Nullable Batch next() {
        if (row == batch.size()) {
            Batch following = streamed.next();
            if (following == null || following.isEmpty()) {
                return following;
            }
            batch = following;
            row = 0;
            capacity = Math.max(FIRST_PAIRS, batch.size());
        }
        int[] rows = new int[Math.min(capacity, index.mostRows())];
        int[] positions = new int[rows.length];
        capacity = Math.min(2 * capacity, Batch.MAX_ROWS);
        int count = fill(batch.last().numbers(), rows, positions);
        if (count == 0) {
            return Batch.EMPTY;
        }
        int[] kept = Arrays.copyOf(positions, count);
        return batch.leading(batch.width() - 1)
                .take(Arrays.copyOf(rows, count))
                .beside(index.rows(kept))
                .beside(new Batch(count, 1, (column, some) -> positions(Picks.of(kept, some))));
    }

    private int fill(long[] hashes, int[] rows, int[] positions) {
        int count = 0;
        int at = row;
        int next = position;
        for (int size = batch.size(); at < size && count < rows.length; ) {
            int hash = (int) hashes[at];
            next = next == NOT_BEGUN ? index.first(hash) : next;
            for (; next >= 0 && count < rows.length; next = index.after(next, hash)) {
                rows[count] = at;
                positions[count++] = next;
            }
            if (next < 0 && (!padded || count < rows.length)) {
                if (padded) {
                    rows[count] = at;
                    positions[count++] = -1;
                }
                at++;
                next = NOT_BEGUN;
            }
        }
        row = at;
        position = next;
        return count;
    }

    private static Column positions(int[] positions) {
        long[] numbers = new long[positions.length];
        boolean[] nulls = new boolean[positions.length];
        for (int i = 0; i < positions.length; i++) {
            numbers[i] = positions[i];
            nulls[i] = positions[i] < 0;
        }
        return new Column(Packing.I64, numbers, nulls);
    }

    @Override
    public void close() {
        streamed.close();
    }
}
