package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.Conditions;
import dev.ferry.consumer.calcite.internal.algebra.FreeCells;
import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.resource.Once;
import dev.ferry.consumer.calcite.internal.store.HashIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Filters rows. A filter that equates columns with outer columns hashes its input once and looks each outer row up, so a
 * correlated subquery costs what a hash join does, with no rewrite that could change its answer.
 */
final class Filters {
    private Filters() {}

    static Operator compile(Compiler compiler, RelNode filter, List<RexNode> conditions, ImmutableBitSet wanted) {
        ImmutableBitSet read = wanted.union(Conditions.columns(conditions));
        Positions layout = new Positions(read);
        RelNode input = filter.getInput(0);
        if (!compiler.isCorrelated(filter) || compiler.isCorrelated(input)) {
            return layout.narrow(where(compiler, compiler.compile(input, read), conditions, layout), wanted);
        }
        List<RexNode> once = conditions.stream()
                .filter(part -> !FreeCells.isCorrelated(part) && !Conditions.canFail(part))
                .toList();
        List<RexNode> each =
                conditions.stream().filter(part -> !once.contains(part)).toList();
        ImmutableBitSet kept = wanted.union(Conditions.columns(each));
        Positions keptLayout = new Positions(kept);
        Operator rows = layout.narrow(where(compiler, compiler.compile(input, read), once, layout), kept);
        return keptLayout.narrow(where(compiler, lookup(compiler, rows, each, kept), each, keptLayout), wanted);
    }

    private static Operator where(Compiler compiler, Operator rows, List<RexNode> conditions, Positions layout) {
        if (conditions.isEmpty()) {
            return rows;
        }
        List<RexNode> ordered = new ArrayList<>(conditions);
        if (conditions.stream().noneMatch(Conditions::canFail)) {
            ordered.sort(Comparator.comparing(condition -> !Expressions.isCheap(condition)));
        }
        return compiler.feeding(conditions, rows).where(compiler.expressions().selection(ordered, layout));
    }

    private static Operator lookup(
            Compiler compiler, Operator rows, List<RexNode> conditions, ImmutableBitSet columns) {
        Execution execution = compiler.execution();
        List<Conditions.Equality> keys = JoinKeys.equalities(conditions)
                .filter(key -> !FreeCells.isCorrelated(key.left())
                        && Conditions.columns(key.right()).isEmpty())
                .toList();
        if (keys.isEmpty()) {
            return new Spool(execution, rows);
        }
        JoinKeys inner = JoinKeys.of(compiler, keys, Conditions.Equality::left, new Positions(columns), false);
        JoinKeys outer = JoinKeys.of(compiler, keys, Conditions.Equality::right, Positions.NONE, false);

        Operator input =
                keys.stream().anyMatch(key -> Expressions.usesCells(key.left())) ? compiler.serial(rows) : rows;
        Supplier<HashIndex.Reader> index = new Once<>(
                execution,
                () -> inner.index(execution, input, columns.cardinality()).reader());
        return Operator.serial(() -> {
            HashIndex.Reader reader = index.get();
            return new Candidates(BatchStream.of(outer.hashed(Batch.of(1))), reader, false)
                    .map(pairs -> pairs.leading(columns.cardinality()));
        });
    }
}
