package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.Conditions;
import dev.ferry.consumer.calcite.internal.algebra.FreeCells;
import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Filters rows. A filter that equates columns with outer columns hashes its input once and looks each outer row up,
 * so a correlated subquery costs what a hash join does, with no rewrite that could change its answer.
 */
final class Filters {
    private Filters() {}

    static Operator compile(Compiler compiler, RelNode filter, List<RexNode> conditions, ImmutableBitSet wanted) {
        ImmutableBitSet read = wanted.union(Conditions.columns(conditions));
        Positions layout = new Positions(read);
        RelNode input = filter.getInput(0);
        if (!compiler.isCorrelated(filter) || compiler.isCorrelated(input)) {
            return layout.narrow(compiler.compile(input, read).where(all(compiler, conditions, layout)), wanted);
        }
        List<RexNode> once = conditions.stream()
                .filter(part -> !FreeCells.isCorrelated(part) && !Conditions.canFail(part))
                .toList();
        List<RexNode> each =
                conditions.stream().filter(part -> !once.contains(part)).toList();
        ImmutableBitSet kept = wanted.union(Conditions.columns(each));
        Positions keptLayout = new Positions(kept);
        Operator rows = layout.narrow(compiler.compile(input, read).where(all(compiler, once, layout)), kept);
        return keptLayout.narrow(
                lookup(compiler, rows, each, keptLayout).where(all(compiler, each, keptLayout)), wanted);
    }

    static Predicate<@Nullable Object[]> all(Compiler compiler, List<RexNode> conditions, Positions layout) {
        Eval[] tests = compiler.compile(conditions, layout);
        return row -> {
            for (Eval test : tests) {
                if (!test.holds(row)) {
                    return false;
                }
            }
            return true;
        };
    }

    private static Operator lookup(Compiler compiler, Operator rows, List<RexNode> conditions, Positions layout) {
        Operator spool = new Spool(compiler.execution(), rows);
        List<Conditions.Equality> keys = conditions.stream()
                .flatMap(part -> Conditions.equality(part).stream())
                .flatMap(equality -> Stream.of(equality, equality.flipped()))
                .filter(key -> !FreeCells.isCorrelated(key.left())
                        && Conditions.columns(key.right()).isEmpty())
                .toList();
        if (keys.isEmpty()) {
            return spool;
        }
        HashIndex.Keys inner = new HashIndex.Keys(
                compiler.compile(keys.stream().map(Conditions.Equality::left).toList(), layout), keys, false);
        HashIndex.Keys outer = new HashIndex.Keys(
                compiler.compile(keys.stream().map(Conditions.Equality::right).toList(), layout), keys, false);
        return new Operator() {
            private @Nullable HashIndex built;

            @Override
            public RowStream open() {
                HashIndex index = built == null ? new HashIndex(spool.open().toList(), inner) : built;
                built = index;
                HashIndex.Probe probe = index.new Probe();
                probe.start(outer, new Object[0]);
                return () -> {
                    compiler.execution().stopIfCancelled();
                    int candidate = probe.next();
                    return candidate < 0 ? null : index.row(candidate);
                };
            }
        };
    }
}
