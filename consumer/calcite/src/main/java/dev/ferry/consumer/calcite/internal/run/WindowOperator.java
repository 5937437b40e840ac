package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.api.internal.io.RowBuffer;
import dev.ferry.consumer.calcite.internal.algebra.Conditions;
import dev.ferry.consumer.calcite.internal.algebra.OwnRel;
import dev.ferry.consumer.calcite.internal.algebra.Step;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Parts;
import dev.ferry.consumer.calcite.internal.function.Accumulator;
import dev.ferry.consumer.calcite.internal.function.Computation;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.resource.Hold;
import dev.ferry.consumer.calcite.internal.store.RowOrder;
import dev.ferry.consumer.calcite.internal.store.Sorter;
import dev.ferry.consumer.calcite.internal.value.Order;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.model.WindowFrame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Adds one window function's column. It sorts its input, and holds one partition at a time. */
final class WindowOperator implements Operator {
    private static final int RESULT_BYTES = 32;
    private static final int BYTES_PER_CHECK = 1 << 12;

    private final Execution execution;
    private final Operator input;
    private final Step.Window window;
    private final int width;

    static Operator compile(Compiler compiler, OwnRel node, Step.Window window, ImmutableBitSet wanted) {
        int added = node.getRowType().getFieldCount() - 1;
        if (!wanted.get(added)) {
            return compiler.input(node, 0, wanted);
        }
        ImmutableBitSet passed = wanted.clear(added);
        ImmutableBitSet read = passed.union(Conditions.columns(window.expressions()));
        Positions layout = new Positions(read);
        Kernel[] values = Stream.concat(
                        Arrays.stream(compiler.expressions().kernels(window.expressions(), layout)),
                        Arrays.stream(layout.positions(passed)).mapToObj(Kernel.Reference::new))
                .toArray(Kernel[]::new);
        Operator input = compiler.feeding(window.expressions(), compiler.input(node, 0, read));
        return new WindowOperator(compiler.execution(), input.project(values), window, passed.cardinality());
    }

    /** An input row has the window's operands, and then the {@code width} columns that pass through. */
    private WindowOperator(Execution execution, Operator input, Step.Window window, int width) {
        this.execution = execution;
        this.input = input;
        this.window = window;
        this.width = width;
    }

    @Override
    public Parts open() {
        return Parts.serial(() -> BatchStream.ofRows(new Run()));
    }

    private final class Run implements RowStream {
        private final int first = window.source().call().arguments().size();
        private final int end = first + window.source().partition().size();
        private final Hold hold = execution.hold();
        private final RowStream sorted;
        private @Nullable Object @Nullable [] upcoming;
        private Iterator<@Nullable Object[]> results = Collections.emptyIterator();
        private long bytes;

        Run() {
            RowOrder order = RowOrder.ascending(first, end)
                    .then(RowOrder.of(end, window.source().order()));
            sorted = new Sorter(execution, order)
                    .sort(execution.gather(input.open()))
                    .rows();
            upcoming = sorted.next();
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            var start = upcoming;
            if (!results.hasNext() && start != null) {
                results = Collections.emptyIterator();
                results = compute(partition(start), this::holdMore);
            }
            return results.hasNext() ? results.next() : null;
        }

        private List<@Nullable Object[]> partition(@Nullable Object[] start) {
            List<@Nullable Object[]> rows = new ArrayList<>();
            bytes = 0;
            for (; upcoming != null && Order.equal(start, upcoming, first, end); upcoming = sorted.next()) {
                execution.stopIfCancelled();
                rows.add(upcoming);
                holdMore(RowBuffer.sizeOfRow(upcoming) + RESULT_BYTES);
            }
            return rows;
        }

        private void holdMore(long more) {
            if ((bytes + more) / BYTES_PER_CHECK > bytes / BYTES_PER_CHECK) {
                hold.require(bytes + more, "one partition of a window");
            }
            bytes += more;
        }

        @Override
        public void close() {
            sorted.close();
            hold.close();
        }
    }

    private Iterator<@Nullable Object[]> compute(List<@Nullable Object[]> rows, LongConsumer holdMore) {
        WindowPartition partition = new WindowPartition(window.source(), rows);
        @Nullable Object[] results = new Object[rows.size()];
        if (window.computation() instanceof Computation.Aggregate aggregate) {
            aggregate(aggregate, partition, results, holdMore);
        } else {
            Computation.Positional code = ((Computation.Window) window.computation()).code();
            Arrays.setAll(results, i -> code.at(partition.at(i)));
        }
        int operands = window.expressions().size();
        for (int i = 0; i < results.length; i++) {
            @Nullable Object[] row = Arrays.copyOfRange(rows.get(i), operands, operands + width + 1);
            row[width] = results[i];
            rows.set(i, row);
        }
        return rows.iterator();
    }

    /** A frame that only grows from one row to the next goes on with the same accumulator. */
    private void aggregate(
            Computation.Aggregate aggregate,
            WindowPartition partition,
            @Nullable Object[] results,
            LongConsumer holdMore) {
        boolean backward =
                !aggregate.ordered() && window.source().frame().upper().side() == WindowFrame.Side.UNBOUNDED;
        Accumulator accumulator = null;
        Object result = null;
        int start = 0;
        int end = 0;
        for (int step = 0; step < results.length; step++) {
            int row = backward ? results.length - 1 - step : step;
            int from = partition.at(row).frameStart();
            int to = Math.max(from, partition.frameEnd());
            if (accumulator == null || from != start || to != end) {
                if (accumulator == null || to < end || from > start || (from < start && aggregate.ordered())) {
                    accumulator = aggregate.start().get();
                    accumulator = window.source().distinct() ? Accumulator.distinct(accumulator) : accumulator;
                    start = from;
                    end = from;
                }
                for (; end < to; end++) {
                    execution.stopIfCancelled();
                    accumulator.add(partition.arguments(end));
                }
                while (start > from) {
                    accumulator.add(partition.arguments(--start));
                }
                result = accumulator.result();
                // Such results, as of string_agg, can each be as large as the partition.
                holdMore.accept(aggregate.keepsRows() ? RowBuffer.size(result) : 0);
            }
            results[row] = result;
        }
    }
}
