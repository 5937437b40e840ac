package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Packing;
import dev.ferry.consumer.calcite.internal.value.Numbers;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sums or means of integers or decimals. A sum is a long, and what would overflow that is carried beside it. */
final class ExactTotals implements Tally.Mergeable {
    private static final int CARRY_BYTES = 96;

    private final Total.Finish finish;
    private final int scale;
    private final Counts counts = new Counts();
    private long[] sums = new long[0];
    private @Nullable BigDecimal[] carried = new BigDecimal[0];

    ExactTotals(Total.Finish finish) {
        this.finish = finish;
        scale = finish.site().call().argument(0).type().scale();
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
        sum(arguments.column(0), groups);
    }

    private void sum(Column values, int[] groups) {
        Packing packing = values.packing();
        if (packing == null || packing.scale() != scale) {
            for (int row = 0; row < groups.length; row++) {
                if (values.get(row) instanceof Number value) {
                    carry(groups[row], Numbers.exact(value));
                }
            }
            return;
        }
        long[] numbers = values.numbers();
        boolean[] nulls = values.nulls();
        for (int row = 0; row < groups.length; row++) {
            long before = sums[groups[row]];
            long value = nulls != null && nulls[row] ? 0 : numbers[row];
            long sum = before + value;
            if (((before ^ sum) & (value ^ sum)) < 0) {
                carry(groups[row], BigDecimal.valueOf(before, scale));
                sum = value;
            }
            sums[groups[row]] = sum;
        }
    }

    private void carry(int group, BigDecimal value) {
        if (group >= carried.length) {
            carried = Arrays.copyOf(carried, sums.length);
        }
        BigDecimal before = carried[group];
        carried[group] = before == null ? value : before.add(value);
    }

    private BigDecimal total(int group) {
        BigDecimal sum = BigDecimal.valueOf(sums[group], scale);
        BigDecimal more = group < carried.length ? carried[group] : null;
        return more == null ? sum : sum.add(more);
    }

    private Column totals(int[] groups) {
        return carried.length == 0
                ? new Column(Packing.decimal(scale), sums, null).take(groups)
                : Column.of(groups.length, i -> total(groups[i]));
    }

    @Override
    public Column results(int[] groups) {
        Column fitted = finish.result() != Total.Result.MEAN
                        && Arrays.stream(groups).allMatch(group -> counts.of(group) > 0)
                ? BulkNumbers.cast(totals(groups), groups.length, finish.site().type())
                : null;
        return fitted != null
                ? fitted
                : Column.of(groups.length, i -> finish.of(counts.of(groups[i]), total(groups[i]), 0));
    }

    @Override
    public long bytes() {
        return 2 * counts.bytes() + (long) CARRY_BYTES * carried.length;
    }

    @Override
    public int stateWidth() {
        return 2;
    }

    @Override
    public List<Column> states(int[] groups) {
        return List.of(totals(groups), counts.results(groups));
    }

    @Override
    public void merge(Batch states, int[] groups) {
        counts.merge(states, groups);
        sum(states.column(0), groups);
    }
}
