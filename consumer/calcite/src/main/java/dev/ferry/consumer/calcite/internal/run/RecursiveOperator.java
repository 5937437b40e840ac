package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.OwnRel;
import dev.ferry.consumer.calcite.internal.algebra.Step;
import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.resource.Hold;
import dev.ferry.consumer.calcite.internal.store.BatchStore;
import dev.ferry.consumer.calcite.internal.store.KeyTable;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Rel;
import java.util.Objects;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Runs a recursion. Its rows stream, and it stores two rounds of them, and holds all if they are to be distinct. */
final class RecursiveOperator implements BatchStream {
    private final Execution execution;
    private final Step.Recursive recursive;
    private final Operator step;
    private final KeyTable seen;
    private final Hold hold;
    private BatchStore previous;
    private BatchStore round;
    private BatchStream rows;
    private int rounds;
    private long total;

    private RecursiveOperator(Execution execution, Step.Recursive recursive, Operator seed, Operator step, int width) {
        this.execution = execution;
        this.recursive = recursive;
        this.step = step;
        seen = new KeyTable(width);
        hold = execution.hold();
        previous = new BatchStore(execution);
        round = new BatchStore(execution);
        rows = execution.stream(seed.open());
    }

    static Operator compile(Compiler compiler, OwnRel node, Step.Recursive recursive, ImmutableBitSet wanted) {
        ImmutableBitSet all = Compiler.allColumns(node);
        Operator seed = compiler.input(node, 0, all);
        Operator step = compiler.input(node.getInput(1), true, all);
        return new Positions(all)
                .narrow(
                        Operator.serial(() ->
                                new RecursiveOperator(compiler.execution(), recursive, seed, step, all.cardinality())),
                        wanted);
    }

    static Operator previous(Step.Previous previous, ImmutableBitSet wanted) {
        int[] columns = wanted.toArray();
        return Operator.serial(
                () -> ((BatchStore) Objects.requireNonNull(previous.rows().get()))
                        .open()
                        .map(batch -> batch.select(columns)));
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = rows.next();
        if (batch == null) {
            if (round.size() == 0) {
                return null;
            }
            previous.close();
            previous = round;
            recursive.previous().set(previous);
            round = new BatchStore(execution);
            rounds++;
            rows = execution.stream(step.open());
            return Batch.EMPTY;
        }
        if (recursive.distinct()) {
            batch = batch.keep(seen.addNew(batch)).loaded();
            hold.require(seen.bytes(), "the rows of a recursion that keeps them distinct");
        }
        if (!batch.isEmpty()) {
            total += batch.size();
            atMost(Rel.Recursive.MAX_ROUNDS, rounds, "rounds");
            atMost(Rel.Recursive.MAX_ROWS, total, "rows");
            round.add(batch);
        }
        return batch;
    }

    private static void atMost(long limit, long count, String unit) {
        if (count > limit) {
            throw FerryException.queryFailed(Rel.Recursive.runaway(limit, unit));
        }
    }

    @Override
    public void close() {
        rows.close();
        previous.close();
        round.close();
        hold.close();
    }
}
