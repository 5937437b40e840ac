package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Packing;
import dev.ferry.consumer.calcite.internal.batch.Picks;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.store.HashIndex;
import dev.ferry.plans.FerryException;
import java.util.Arrays;

/** The first match of each of a batch's rows in an index. It goes through the candidates in rounds, and stops at a match. */
final class Matches {
    private final int[] positions;
    private final boolean[] unknown;

    /**
     * What is searched for.
     *
     * @param condition over a row's columns and then a candidate's
     * @param canFail whether the condition can, so that it must not see a candidate after a match
     * @param single whether a second match is an error
     */
    record Search(Execution execution, Kernel condition, boolean canFail, boolean single) {}

    /** The rows have their hashes after their columns. */
    Matches(Search search, Batch hashed, HashIndex.Reader index) {
        long[] hashes = hashed.last().numbers();
        Batch rows = hashed.leading(hashed.width() - 1);
        positions = new int[rows.size()];
        Arrays.fill(positions, -1);
        unknown = new boolean[rows.size()];
        int[] next = new int[rows.size()];
        Arrays.setAll(next, row -> index.first((int) hashes[row]));
        int[] open = Picks.where(next.length, row -> next[row] >= 0);
        for (int each = 1; open.length > 0; ) {
            search.execution().stopIfCancelled();
            int[] left = new int[open.length * each];
            int[] right = new int[left.length];
            int count = 0;
            for (int row : open) {
                for (int i = 0; i < each && next[row] >= 0; i++) {
                    left[count] = row;
                    right[count++] = next[row];
                    next[row] = index.after(next[row], (int) hashes[row]);
                }
            }
            test(search, rows, Arrays.copyOf(left, count), index, Arrays.copyOf(right, count));
            open = Arrays.stream(open)
                    .filter(row -> next[row] >= 0
                            && (positions[row] < 0 || search.single())
                            && !(unknown[row] && index.onlyUnknownFrom(next[row], (int) hashes[row])))
                    .toArray();
            each = search.canFail() ? 1 : Math.max(1, Math.min(2 * each, index.mostRows() / (open.length + 1)));
        }
    }

    private void test(Search search, Batch rows, int[] left, HashIndex.Reader index, int[] right) {
        Column truths = search.condition().apply(rows.take(left).beside(index.rows(right)));
        for (int i = 0; i < left.length; i++) {
            int row = left[i];
            unknown[row] |= truths.isNull(i);
            if (truths.isTrue(i) && positions[row] < 0) {
                positions[row] = right[i];
            } else if (truths.isTrue(i) && search.single()) {
                throw FerryException.queryFailed("a single join found more than one match for a row");
            }
        }
    }

    /** For each row, or -1. */
    int[] positions() {
        return positions;
    }

    int[] rows(boolean matched) {
        return Picks.where(positions.length, row -> (positions[row] >= 0) == matched);
    }

    /** For each row, whether it has a match. That is null if it has none, but the condition was null for a candidate. */
    Column marks() {
        long[] marks = new long[positions.length];
        boolean[] nulls = new boolean[positions.length];
        for (int row = 0; row < marks.length; row++) {
            marks[row] = positions[row] >= 0 ? 1 : 0;
            nulls[row] = positions[row] < 0 && unknown[row];
        }
        return new Column(Packing.BOOLEAN, marks, nulls);
    }
}
