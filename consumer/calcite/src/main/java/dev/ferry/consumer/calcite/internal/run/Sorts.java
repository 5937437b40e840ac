package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.OwnRel;
import dev.ferry.consumer.calcite.internal.algebra.Step;
import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.consumer.calcite.internal.value.Order;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.SortKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Sorts and limits. A sort is stable, and under a limit it keeps only the rows that may still be wanted. */
final class Sorts {
    private static final int MIN_BUFFER = 1024;

    private Sorts() {}

    /** Orders rows that hold the keys' values from a position on. */
    static Comparator<@Nullable Object[]> byKeys(int first, List<SortKey> keys) {
        return Order.ofRows(
                IntStream.range(first, first + keys.size()).toArray(),
                keys.stream()
                        .map(key -> Order.of(key.descending(), key.nullsFirst()))
                        .toList());
    }

    private static Comparator<@Nullable Object[]> order(Compiler compiler, Sort sort, Positions layout) {
        List<RelFieldCollation> keys = sort.getCollation().getFieldCollations();
        Comparator<@Nullable Object[]> order = Order.ofRows(
                keys.stream()
                        .mapToInt(key -> layout.position(key.getFieldIndex()))
                        .toArray(),
                keys.stream()
                        .map(key -> Order.of(key.direction.isDescending(), key.nullDirection == NullDirection.FIRST))
                        .toList());
        return (left, right) -> {
            compiler.execution().stopIfCancelled();
            return order.compare(left, right);
        };
    }

    static Operator sort(Compiler compiler, Sort sort, ImmutableBitSet wanted) {
        return first(compiler, sort, compiler.isCorrelated(sort), wanted, () -> Long.MAX_VALUE, false);
    }

    private static Operator first(
            Compiler compiler,
            Sort sort,
            boolean reopened,
            ImmutableBitSet wanted,
            Supplier<Long> count,
            boolean withTies) {
        ImmutableBitSet read =
                wanted.union(ImmutableBitSet.of(sort.getCollation().getKeys()));
        Positions layout = new Positions(read);
        Operator input = compiler.input(sort.getInput(), reopened, read);
        Comparator<@Nullable Object[]> order = order(compiler, sort, layout);
        return layout.narrow(
                () -> RowStream.of(
                        first(input.open(), order, count.get(), withTies).iterator()),
                wanted);
    }

    private static List<@Nullable Object[]> first(
            RowStream input, Comparator<@Nullable Object[]> order, long count, boolean withTies) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        long afterTrim = Math.max(count, MIN_BUFFER);
        for (var row = input.next(); row != null; row = input.next()) {
            rows.add(row);
            if (rows.size() / 2 > afterTrim) {
                trim(rows, order, count, withTies);
                afterTrim = Math.max(rows.size(), MIN_BUFFER);
            }
        }
        trim(rows, order, count, withTies);
        return rows;
    }

    private static void trim(
            List<@Nullable Object[]> rows, Comparator<@Nullable Object[]> order, long count, boolean withTies) {
        rows.sort(order);
        int end = (int) Math.min(count, rows.size());
        while (withTies && end < rows.size() && order.compare(rows.get(end - 1), rows.get(end)) == 0) {
            end++;
        }
        rows.subList(end, rows.size()).clear();
    }

    static Operator limit(Compiler compiler, OwnRel node, Step.Limit limit, ImmutableBitSet wanted) {
        Eval[] bounds = compiler.compile(limit.expressions(), new Positions(new int[0]));
        Supplier<Long> offset = () -> bound(bounds[0], "offset", 0);
        Supplier<Long> count = () -> bound(bounds[1], "count", Long.MAX_VALUE);
        Supplier<Long> end = () -> offset.get() + Math.min(count.get(), Long.MAX_VALUE - offset.get());
        Operator input = node.getInput(0) instanceof Sort sort
                ? first(compiler, sort, compiler.isCorrelated(node), wanted, end, limit.withTies())
                : compiler.input(node, 0, wanted);
        return () -> {
            long skipped = offset.get();
            long last = limit.withTies() ? Long.MAX_VALUE : end.get();
            return count.get() == 0 ? () -> null : slice(input.open(), skipped, last);
        };
    }

    private static RowStream slice(RowStream input, long start, long end) {
        return new RowStream() {
            private long position;

            @Override
            public @Nullable Object @Nullable [] next() {
                while (position < end) {
                    var row = input.next();
                    if (row == null || position++ >= start) {
                        return row;
                    }
                }
                return null;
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
