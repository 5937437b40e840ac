package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.Conditions;
import dev.ferry.consumer.calcite.internal.algebra.OwnRel;
import dev.ferry.consumer.calcite.internal.algebra.Step;
import dev.ferry.consumer.calcite.internal.function.Accumulator;
import dev.ferry.consumer.calcite.internal.function.Computation;
import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.consumer.calcite.internal.value.Key;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.model.WindowFrame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Adds one window function's column. It keeps all its input in memory. */
final class WindowOperator implements Operator {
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
        Eval[] values = Stream.concat(
                        Arrays.stream(compiler.compile(window.expressions(), layout)),
                        passed.asList().stream().map(layout::reader))
                .toArray(Eval[]::new);
        return new WindowOperator(
                compiler.execution(), compiler.input(node, 0, read).map(values), window, passed.cardinality());
    }

    /** An input row has the window's operands, and then the {@code width} columns that pass through. */
    private WindowOperator(Execution execution, Operator input, Step.Window window, int width) {
        this.execution = execution;
        this.input = input;
        this.window = window;
        this.width = width;
    }

    @Override
    public RowStream open() {
        int first = window.source().call().arguments().size();
        int end = first + window.source().partition().size();
        Map<Key, List<@Nullable Object[]>> partitions = new LinkedHashMap<>();
        RowStream rows = input.open();
        for (var row = rows.next(); row != null; row = rows.next()) {
            partitions
                    .computeIfAbsent(new Key(Arrays.copyOfRange(row, first, end)), key -> new ArrayList<>())
                    .add(row);
        }
        return RowStream.concat(List.copyOf(partitions.values()), this::compute);
    }

    private RowStream compute(List<@Nullable Object[]> rows) {
        WindowPartition partition = new WindowPartition(window.source(), rows);
        @Nullable Object[] results = new Object[rows.size()];
        if (window.computation() instanceof Computation.Aggregate aggregate) {
            aggregate(aggregate, partition, results);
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
        return RowStream.of(rows.iterator());
    }

    /** A frame that only grows from one row to the next goes on with the same accumulator. */
    private void aggregate(Computation.Aggregate aggregate, WindowPartition partition, @Nullable Object[] results) {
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
            }
            results[row] = result;
        }
    }
}
