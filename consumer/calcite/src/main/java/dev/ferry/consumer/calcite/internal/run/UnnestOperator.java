package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.Conditions;
import dev.ferry.consumer.calcite.internal.algebra.OwnRel;
import dev.ferry.consumer.calcite.internal.algebra.Step;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Parts;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Gives each input row once for each element of its lists. */
final class UnnestOperator implements Operator {
    private final Execution execution;
    private final Operator input;
    private final Eval[] lists;
    private final boolean outer;

    /** Where the input's rows have the wanted columns of theirs. */
    private final int[] passed;

    /** The list of each other wanted column. The position comes after the last list. */
    private final int[] added;

    UnnestOperator(Compiler compiler, OwnRel node, Step.Unnest step, ImmutableBitSet wanted) {
        ImmutableBitSet own = Compiler.allColumns(node.getInput(0));
        ImmutableBitSet read = wanted.intersect(own).union(Conditions.columns(step.expressions()));
        Positions layout = new Positions(read);
        execution = compiler.execution();
        input = compiler.feeding(step.expressions(), compiler.input(node, 0, read));
        lists = compiler.expressions().evals(step.expressions(), layout);
        outer = step.outer();
        passed = layout.positions(wanted.intersect(own));
        added = wanted.except(own).shift(-own.cardinality()).toArray();
    }

    @Override
    public Parts open() {
        return input.open().map(part -> BatchStream.ofRows(new Run(part.rows())).closing(part::close));
    }

    private final class Run implements RowStream {
        private final RowStream rows;
        private final List<List<?>> values = new ArrayList<>();
        private @Nullable Object[] row = new Object[0];
        private int longest;
        private int position;

        Run(RowStream rows) {
            this.rows = rows;
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            execution.stopIfCancelled();
            while (position >= longest) {
                if (!advance()) {
                    return null;
                }
                if (outer) {
                    break;
                }
            }
            @Nullable Object[] result = new Object[passed.length + added.length];
            for (int i = 0; i < passed.length; i++) {
                result[i] = row[passed[i]];
            }
            for (int i = 0; i < added.length; i++) {
                result[passed.length + i] = value(added[i]);
            }
            position++;
            return result;
        }

        private @Nullable Object value(int list) {
            if (list == lists.length) {
                return longest == 0 ? null : (Object) (long) position;
            }
            return position < values.get(list).size() ? values.get(list).get(position) : null;
        }

        private boolean advance() {
            var next = rows.next();
            if (next == null) {
                return false;
            }
            row = next;
            position = 0;
            longest = 0;
            values.clear();
            for (Eval list : lists) {
                List<?> elements = list.eval(row) instanceof List<?> found ? found : List.of();
                values.add(elements);
                longest = Math.max(longest, elements.size());
            }
            return true;
        }
    }
}
