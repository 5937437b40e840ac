package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.OwnRel;
import dev.ferry.consumer.calcite.internal.algebra.Step;
import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.store.RowOrder;
import dev.ferry.consumer.calcite.internal.store.Sorter;
import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.plans.FerryException;
import java.util.function.LongSupplier;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Sorts and limits. A sort is stable, and under a limit it keeps only the rows that may still be wanted. */
final class Sorts {
    private Sorts() {}

    static Operator sort(Compiler compiler, Sort sort, ImmutableBitSet wanted) {
        return first(compiler, sort, compiler.isCorrelated(sort), wanted, () -> Long.MAX_VALUE, false);
    }

    private static Operator first(
            Compiler compiler,
            Sort sort,
            boolean reopened,
            ImmutableBitSet wanted,
            LongSupplier count,
            boolean withTies) {
        Execution execution = compiler.execution();
        ImmutableBitSet read =
                wanted.union(ImmutableBitSet.of(sort.getCollation().getKeys()));
        Positions layout = new Positions(read);
        Operator input = compiler.input(sort.getInput(), reopened, read);
        RowOrder order = new RowOrder(sort.getCollation().getFieldCollations().stream()
                .map(key -> new RowOrder.By(
                        layout.position(key.getFieldIndex()),
                        key.direction.isDescending(),
                        key.nullDirection == RelFieldCollation.NullDirection.FIRST))
                .toList());
        return layout.narrow(
                Operator.serial(() ->
                        new Sorter(execution, order, count.getAsLong(), withTies).sort(execution.gather(input.open()))),
                wanted);
    }

    static Operator limit(Compiler compiler, OwnRel node, Step.Limit limit, ImmutableBitSet wanted) {
        Eval[] bounds = compiler.expressions().evals(limit.expressions(), Positions.NONE);
        LongSupplier offset = () -> bound(bounds[0], "offset", 0);
        LongSupplier count = () -> bound(bounds[1], "count", Long.MAX_VALUE);
        LongSupplier end = () -> offset.getAsLong() + Math.min(count.getAsLong(), Long.MAX_VALUE - offset.getAsLong());
        Operator input = node.getInput(0) instanceof Sort sort
                ? first(compiler, sort, compiler.isCorrelated(node), wanted, end, limit.withTies())
                : compiler.input(node, 0, wanted);
        return Operator.serial(() -> {
            long skipped = offset.getAsLong();
            long last = limit.withTies() ? Long.MAX_VALUE : end.getAsLong();
            return count.getAsLong() == 0
                    ? BatchStream.NONE
                    : slice(compiler.execution().stream(input.open()), skipped, last);
        });
    }

    private static BatchStream slice(BatchStream input, long start, long end) {
        return new BatchStream() {
            private long position;

            @Override
            public @Nullable Batch next() {
                Batch batch = position < end ? input.next() : null;
                if (batch == null) {
                    return null;
                }
                int to = (int) Math.min(batch.size(), end - position);
                int from = (int) Math.max(0, Math.min(to, start - position));
                position += batch.size();
                if (position >= end) {
                    close();
                }
                return batch.slice(from, to);
            }

            @Override
            public void close() {
                input.close();
            }
        };
    }

    private static long bound(Eval bound, String name, long whenNull) {
        long value = bound.eval(new Object[0]) instanceof Long given ? given : whenNull;
        if (value < 0) {
            throw FerryException.queryFailed("a fetch's " + name + " is " + value + ", and must not be negative");
        }
        return value;
    }
}
