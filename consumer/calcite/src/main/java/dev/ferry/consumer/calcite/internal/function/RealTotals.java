package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Packing;
import java.math.BigDecimal;
import java.util.Arrays;

/** Sums or means of floats. They depend on the order of adding, so each group adds its rows in theirs. */
final class RealTotals implements Tally {
    private final Total.Finish finish;
    private final Counts counts = new Counts();
    private double[] sums = new double[0];

    RealTotals(Total.Finish finish) {
        this.finish = finish;
    }

    @Override
    public void resize(int groups) {
        counts.resize(groups);
        if (groups > sums.length) {
            sums = Arrays.copyOf(sums, groups + groups / 2);
        }
    }

    @Override
    public void add(Batch arguments, int[] groups) {
        counts.add(arguments, groups);
        Column values = arguments.column(0);
        Packing packing = values.packing();
        for (int row = 0; row < groups.length; row++) {
            if (packing != null && !values.isNull(row)) {
                sums[groups[row]] += packing.real(values.numbers()[row]);
            } else if (values.get(row) instanceof Number value) {
                sums[groups[row]] += value.doubleValue();
            }
        }
    }

    @Override
    public Column results(int[] groups) {
        return Column.of(groups.length, i -> finish.of(counts.of(groups[i]), BigDecimal.ZERO, sums[groups[i]]));
    }

    @Override
    public long bytes() {
        return 2 * counts.bytes();
    }
}
