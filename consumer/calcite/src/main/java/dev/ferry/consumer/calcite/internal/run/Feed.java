package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.api.internal.io.RowBuffer;
import dev.ferry.consumer.calcite.internal.algebra.MeasureFunction;
import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Picks;
import dev.ferry.consumer.calcite.internal.function.Accumulator;
import dev.ferry.consumer.calcite.internal.function.Computation;
import dev.ferry.consumer.calcite.internal.function.Tally;
import dev.ferry.consumer.calcite.internal.store.RowOrder;
import dev.ferry.consumer.calcite.internal.value.Checkpoint;
import dev.ferry.plans.model.Measure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one measure takes from a row, and what it is tallied in.
 *
 * @param arguments the columns that the tally gets
 * @param filters those that must be true
 * @param keepsRows whether a group's state grows with its rows
 * @param merges whether the columns are the states of another such tally
 */
record Feed(Supplier<Tally> start, List<Integer> arguments, List<Integer> filters, boolean keepsRows, boolean merges) {
    Feed(Supplier<Tally> start, List<Integer> arguments, List<Integer> filters) {
        this(start, arguments, filters, false, false);
    }

    /** A measure that is distinct and not sorted still needs a filter that lets each row of arguments through once. */
    static Feed of(MeasureFunction function, List<Integer> operands) {
        Measure measure = function.measure();
        Computation.Aggregate computation = function.computation();
        int count = measure.call().arguments().size();
        List<Integer> filters = measure.filter() == null ? List.of() : List.of(operands.get(operands.size() - 1));
        if (isSorted(function)) {
            return new Feed(
                    () -> new Accumulators(() -> new Sorting(measure, computation), true),
                    operands.subList(0, count + measure.order().size()),
                    filters,
                    true,
                    false);
        }
        Supplier<Tally> start = Objects.requireNonNullElse(
                computation.tally(), () -> new Accumulators(computation.start(), computation.keepsRows()));
        return new Feed(start, operands.subList(0, count), filters, computation.keepsRows(), false);
    }

    static boolean isSorted(MeasureFunction function) {
        return function.computation().ordered() && !function.measure().order().isEmpty();
    }

    Feed alsoIf(int filter) {
        List<Integer> all = new ArrayList<>(filters);
        all.add(filter);
        return new Feed(start, arguments, all, keepsRows, merges);
    }

    void add(Batch rows, int[] groups, Tally tally) {
        Batch passed = rows;
        int[] theirs = groups;
        for (int filter : filters) {
            int[] kept = passed.column(filter).trueRows(passed.size());
            passed = passed.keep(kept);
            theirs = Picks.of(theirs, kept);
        }
        Batch source = passed;
        Batch values = new Batch(source.size(), arguments.size(), (i, some) -> source.column(arguments.get(i), some));
        if (merges) {
            ((Tally.Mergeable) tally).merge(values, theirs);
        } else {
            tally.add(values, theirs);
        }
    }

    /** An accumulator for each group. */
    private static final class Accumulators implements Tally {
        private static final int OBJECT_BYTES = 64;

        private final Supplier<Accumulator> start;
        private final boolean keepsRows;
        private final List<Accumulator> states = new ArrayList<>();
        private long rows;
        private long rowBytes;

        Accumulators(Supplier<Accumulator> start, boolean keepsRows) {
            this.start = start;
            this.keepsRows = keepsRows;
        }

        @Override
        public void resize(int groups) {
            while (states.size() < groups) {
                states.add(start.get());
            }
        }

        @Override
        public void add(Batch arguments, int[] groups) {
            for (int row = 0; row < groups.length; row++) {
                var values = arguments.row(row);
                states.get(groups[row]).add(values);
                rowBytes += RowBuffer.sizeOfRow(values);
            }
            rows += groups.length;
        }

        @Override
        public Column results(int[] groups) {
            return Column.of(groups.length, i -> {
                Checkpoint.pass();
                return states.get(groups[i]).result();
            });
        }

        @Override
        public long bytes() {
            return keepsRows
                    ? rowBytes + rows * OBJECT_BYTES / 2
                    : states.size() * (OBJECT_BYTES + rowBytes / (rows + 1));
        }
    }

    private static final class Sorting implements Accumulator {
        private final Measure measure;
        private final Computation.Aggregate computation;
        private final List<@Nullable Object[]> rows = new ArrayList<>();

        Sorting(Measure measure, Computation.Aggregate computation) {
            this.measure = measure;
            this.computation = computation;
        }

        @Override
        public void add(@Nullable Object[] arguments) {
            rows.add(arguments.clone());
        }

        @Override
        public @Nullable Object result() {
            int arguments = measure.call().arguments().size();
            rows.sort(RowOrder.of(arguments, measure.order()).comparator());
            Accumulator all = computation.start().get();
            Accumulator target = measure.distinct() ? Accumulator.distinct(all) : all;
            rows.forEach(row -> target.add(Arrays.copyOf(row, arguments)));
            return target.result();
        }
    }
}
