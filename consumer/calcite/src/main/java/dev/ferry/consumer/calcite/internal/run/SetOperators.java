package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Parts;
import dev.ferry.consumer.calcite.internal.function.Counts;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.store.Firsts;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Union, intersection and difference. Null matches null. A union streams, and the others count each input's copies. */
final class SetOperators {
    private SetOperators() {}

    static Operator compile(Compiler compiler, SetOp setOp, ImmutableBitSet wanted) {
        Execution execution = compiler.execution();
        ImmutableBitSet read = setOp.kind == SqlKind.UNION && setOp.all ? wanted : Compiler.allColumns(setOp);
        List<Operator> inputs = IntStream.range(0, setOp.getInputs().size())
                .mapToObj(i -> compiler.input(setOp, i, read))
                .toList();
        Operator all = () -> Parts.concat(inputs, Operator::open);
        Operator rows = setOp.kind != SqlKind.UNION
                ? counted(execution, setOp, inputs, read.cardinality())
                : setOp.all
                        ? all
                        : Operator.serial(
                                () -> Firsts.distinct(execution, execution.stream(all.open()), read.cardinality()));
        return new Positions(read).narrow(rows, wanted);
    }

    private static Operator counted(Execution execution, SetOp setOp, List<Operator> inputs, int width) {
        // A row is followed by a column for each input, which is true for its own.
        List<Operator> tagged = IntStream.range(0, inputs.size())
                .mapToObj(own -> inputs.get(own)
                        .compute(batch -> batch.beside(Batch.of(
                                batch.size(),
                                IntStream.range(0, inputs.size())
                                        .mapToObj(i -> Column.constant(i == own, batch.size()))
                                        .toList()))))
                .toList();
        List<Feed> counts = IntStream.range(0, inputs.size())
                .mapToObj(i -> new Feed(Counts::new, List.of(), List.of(width + i)))
                .toList();
        Grouping grouping = new Grouping(execution, width, counts, Batch.EMPTY);
        return Operator.serial(() -> BatchStream.ofRows(
                new Copies(grouping.of(Parts.concat(tagged, Operator::open)).rows(), setOp, width)));
    }

    /** Gives each row as often as its counts say. */
    private static final class Copies implements RowStream {
        private final RowStream counted;
        private final SetOp setOp;
        private final int width;
        private @Nullable Object[] row = new Object[0];
        private long left;

        Copies(RowStream counted, SetOp setOp, int width) {
            this.counted = counted;
            this.setOp = setOp;
            this.width = width;
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            while (left <= 0) {
                var next = counted.next();
                if (next == null) {
                    return null;
                }
                row = Arrays.copyOf(next, width);
                left = count(next, width);
                for (int other = width + 1; other < next.length; other++) {
                    left = setOp.kind == SqlKind.INTERSECT
                            ? Math.min(left, count(next, other))
                            : left - count(next, other);
                }
            }
            left--;
            return row;
        }

        private long count(@Nullable Object[] counts, int column) {
            long count = (Long) Objects.requireNonNull(counts[column]);
            return setOp.all ? count : Math.min(count, 1);
        }

        @Override
        public void close() {
            counted.close();
        }
    }
}
