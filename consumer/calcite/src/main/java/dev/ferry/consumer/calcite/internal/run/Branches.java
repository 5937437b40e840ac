package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.ColumnBuilder;
import dev.ferry.consumer.calcite.internal.batch.Packing;
import dev.ferry.consumer.calcite.internal.batch.Picks;
import java.util.Arrays;

/** The kernels whose later operands are computed only for the rows that the earlier ones leave open. */
final class Branches {
    private Branches() {}

    /** {@code AND} or {@code OR}. An operand that is {@code deciding} is the result. */
    static Kernel connective(boolean deciding, Kernel[] operands) {
        return batch -> {
            long[] truths = new long[batch.size()];
            Arrays.fill(truths, deciding ? 0 : 1);
            boolean[] unknown = new boolean[batch.size()];
            int[] open = Picks.range(0, batch.size());
            for (int i = 0; i < operands.length && open.length > 0; i++) {
                Column values = operands[i].apply(batch.keep(open));
                int[] left = new int[open.length];
                int count = 0;
                for (int at = 0; at < open.length; at++) {
                    int row = open[at];
                    if (!values.isNull(at) && values.isTrue(at) == deciding) {
                        truths[row] = deciding ? 1 : 0;
                        unknown[row] = false;
                    } else {
                        unknown[row] |= values.isNull(at);
                        left[count++] = row;
                    }
                }
                open = Arrays.copyOf(left, count);
            }
            return new Column(Packing.BOOLEAN, truths, unknown);
        };
    }

    /** Conditions and results in turn, and then the result for when none holds. */
    static Kernel ifThen(Kernel[] operands) {
        return batch -> {
            Column[] sources = new Column[batch.size()];
            int[] places = new int[batch.size()];
            int[] open = Picks.range(0, batch.size());
            for (int clause = 0; open.length > 0; clause += 2) {
                boolean isLast = clause + 1 == operands.length;
                Column truths = isLast ? Column.constant(true, open.length) : operands[clause].apply(batch.keep(open));
                int[] taken = Picks.of(open, truths.trueRows(open.length));
                if (taken.length > 0) {
                    Column values = operands[isLast ? clause : clause + 1].apply(batch.keep(taken));
                    for (int at = 0; at < taken.length; at++) {
                        sources[taken[at]] = values;
                        places[taken[at]] = at;
                    }
                }
                open = Picks.of(open, Picks.where(open.length, at -> !truths.isTrue(at)));
            }
            ColumnBuilder results = new ColumnBuilder(batch.size());
            for (int row = 0; row < places.length; row++) {
                results.add(sources[row], places[row]);
            }
            return results.build();
        };
    }
}
