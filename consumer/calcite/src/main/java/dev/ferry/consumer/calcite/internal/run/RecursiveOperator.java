package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.OwnRel;
import dev.ferry.consumer.calcite.internal.algebra.Step;
import dev.ferry.consumer.calcite.internal.value.Key;
import dev.ferry.consumer.calcite.internal.value.RowSource;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Rel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Runs a recursion. Its rows stream, and it holds two rounds of them, or all if they are to be distinct. */
final class RecursiveOperator implements RowStream {
    private final Execution execution;
    private final Step.Recursive recursive;
    private final Operator step;
    private final Set<Key> seen = new HashSet<>();
    private List<List<@Nullable Object>> round = new ArrayList<>();
    private RowStream rows;
    private int rounds;
    private long total;

    private RecursiveOperator(Execution execution, Step.Recursive recursive, Operator seed, Operator step) {
        this.execution = execution;
        this.recursive = recursive;
        this.step = step;
        this.rows = seed.open();
    }

    static Operator compile(Compiler compiler, OwnRel node, Step.Recursive recursive, ImmutableBitSet wanted) {
        ImmutableBitSet all = Compiler.allColumns(node);
        Operator seed = compiler.input(node, 0, all);
        Operator step = compiler.input(node.getInput(1), true, all);
        return new Positions(all)
                .narrow(() -> new RecursiveOperator(compiler.execution(), recursive, seed, step), wanted);
    }

    static Operator previous(Step.Previous previous, ImmutableBitSet wanted) {
        int[] columns = wanted.toArray();
        return () -> ((RowSource) Objects.requireNonNull(previous.rows().get())).scan(columns);
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        while (true) {
            execution.stopIfCancelled();
            var row = rows.next();
            if (row == null) {
                if (round.isEmpty()) {
                    return null;
                }
                recursive.previous().set(RowSource.of(round));
                round = new ArrayList<>();
                rounds++;
                rows = step.open();
            } else if (!recursive.distinct() || seen.add(new Key(row))) {
                atMost(Rel.Recursive.MAX_ROUNDS, rounds, "rounds");
                atMost(Rel.Recursive.MAX_ROWS, ++total, "rows");
                round.add(Arrays.asList(row));
                return row;
            }
        }
    }

    private static void atMost(long limit, long count, String unit) {
        if (count > limit) {
            throw FerryException.queryFailed(Rel.Recursive.runaway(limit, unit));
        }
    }
}
