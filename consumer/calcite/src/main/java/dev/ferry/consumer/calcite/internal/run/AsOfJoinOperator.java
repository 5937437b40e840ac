package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.OwnRel;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Parts;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.store.RowOrder;
import dev.ferry.consumer.calcite.internal.store.Sorter;
import dev.ferry.consumer.calcite.internal.value.Order;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.internal.reshape.AsOfShape;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Sorts the rows of both sides together, by key and time. The nearest match of a left row is then the last right row. */
final class AsOfJoinOperator implements Operator {
    private final Execution execution;
    private final List<Operator> sides;
    private final RowOrder order;
    private final int keysEnd;
    private final List<Output> outputs = new ArrayList<>();

    /** A value of the result, from a left row, the number of its matches and the nearest. */
    private interface Output {
        @Nullable
        Object of(@Nullable Object[] row, long matches, @Nullable Object[] nearest);
    }

    AsOfJoinOperator(Compiler compiler, OwnRel node, AsOfShape shape, ImmutableBitSet wanted) {
        execution = compiler.execution();
        keysEnd = AsOfShape.FIRST_KEY + shape.keys();
        String symbol = shape.comparison().symbol();
        order = RowOrder.ascending(AsOfShape.FIRST_KEY, keysEnd)
                .then(new RowOrder(List.of(
                        new RowOrder.By(AsOfShape.TIME, symbol.startsWith("<"), true),
                        new RowOrder.By(AsOfShape.MARK, false, !symbol.endsWith("=")))));
        int width = shape.union().schema().size();
        // The first columns are always read, so that they keep their places.
        ImmutableBitSet read = ImmutableBitSet.range(keysEnd)
                .union(ImmutableBitSet.of(wanted.asList().stream()
                        .filter(column -> column != width)
                        .map(column -> column < width ? column : shape.taken().get(column - width - 1))
                        .toList()));
        sides = List.of(compiler.input(node, 0, read), compiler.input(node, 1, read));
        for (int column : wanted) {
            if (column < width) {
                int position = read.indexOf(column);
                outputs.add((row, matches, nearest) -> row[position]);
            } else if (column == width) {
                outputs.add((row, matches, nearest) -> matches);
            } else {
                int position = read.indexOf(shape.taken().get(column - width - 1));
                outputs.add((row, matches, nearest) -> matches == 0 ? null : nearest[position]);
            }
        }
    }

    @Override
    public Parts open() {
        return Parts.serial(() -> {
            BatchStream sorted =
                    new Sorter(execution, order).sort(execution.gather(Parts.concat(sides, Operator::open)));
            return BatchStream.ofRows(new Run(sorted.rows())).closing(sorted::close);
        });
    }

    private final class Run implements RowStream {
        private final RowStream sorted;
        private @Nullable Object[] nearest = new Object[0];
        private long matches;

        Run(RowStream sorted) {
            this.sorted = sorted;
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            for (var row = sorted.next(); row != null; row = sorted.next()) {
                execution.stopIfCancelled();
                matches = matches > 0 && Order.equal(row, nearest, AsOfShape.FIRST_KEY, keysEnd) ? matches : 0;
                if (row[AsOfShape.MARK] == null) {
                    @Nullable Object[] result = new Object[outputs.size()];
                    for (int i = 0; i < result.length; i++) {
                        result[i] = outputs.get(i).of(row, matches, nearest);
                    }
                    return result;
                }
                if (row[AsOfShape.TIME] != null) {
                    nearest = row;
                    matches++;
                }
            }
            return null;
        }
    }
}
