package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.MeasureFunction;
import dev.ferry.consumer.calcite.internal.function.Accumulator;
import dev.ferry.consumer.calcite.internal.function.Computation;
import dev.ferry.plans.model.Measure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.core.AggregateCall;
import org.jspecify.annotations.Nullable;

/** Hands rows to one measure's accumulators, through its filter, its sort and its distinct. */
final class Feed {
    private final Measure measure;
    private final Computation.Aggregate computation;
    private final boolean sorts;
    private final int[] positions;
    private final int filter;
    private final @Nullable Object[] operands;

    Feed(AggregateCall call, Positions layout) {
        MeasureFunction function = (MeasureFunction) call.getAggregation();
        measure = function.measure();
        computation = function.computation();
        sorts = computation.ordered() && !measure.order().isEmpty();
        int[] all = call.getArgList().stream().mapToInt(layout::position).toArray();
        filter = measure.filter() == null ? -1 : all[all.length - 1];
        positions = Arrays.copyOf(
                all,
                measure.call().arguments().size() + (sorts ? measure.order().size() : 0));
        operands = new Object[positions.length];
    }

    Accumulator start() {
        return sorts ? new Sorting() : unsorted();
    }

    private Accumulator unsorted() {
        Accumulator accumulator = computation.start().get();
        return measure.distinct() ? Accumulator.distinct(accumulator) : accumulator;
    }

    void add(@Nullable Object[] row, Accumulator accumulator) {
        if (filter < 0 || Objects.equals(row[filter], true)) {
            for (int i = 0; i < positions.length; i++) {
                operands[i] = row[positions[i]];
            }
            accumulator.add(operands);
        }
    }

    private final class Sorting implements Accumulator {
        private final List<@Nullable Object[]> rows = new ArrayList<>();

        @Override
        public void add(@Nullable Object[] arguments) {
            rows.add(arguments.clone());
        }

        @Override
        public @Nullable Object result() {
            int arguments = measure.call().arguments().size();
            rows.sort(Sorts.byKeys(arguments, measure.order()));
            Accumulator target = unsorted();
            rows.forEach(row -> target.add(Arrays.copyOf(row, arguments)));
            return target.result();
        }
    }
}
