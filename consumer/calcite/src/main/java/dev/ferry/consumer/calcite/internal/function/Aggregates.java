package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Numbers;
import dev.ferry.consumer.calcite.internal.value.Order;
import dev.ferry.plans.model.FunctionId;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Counts, sums, extremes and the other aggregates that keep one running value. */
final class Aggregates {
    private static final Option NULLS = Option.of("ignore_nulls", "TRUE", "FALSE");
    /** Beyond every integer type, with room for the low 64 bits. */
    private static final int PRODUCT_BITS = 128;

    private Aggregates() {}

    static void addTo(List<FunctionRow> rows) {
        FunctionRow.Table generic = FunctionRow.Table.standard(rows, "aggregate_generic");
        FunctionRow.Table wide = FunctionRow.Table.standard(rows, "aggregate_decimal_output");
        FunctionRow.Table arithmetic = FunctionRow.Table.standard(rows, "arithmetic");
        FunctionRow.Table decimal = FunctionRow.Table.standard(rows, "arithmetic_decimal");
        for (FunctionRow.Table table : List.of(generic, wide)) {
            table.add("count", Aggregates::count, Option.OVERFLOW);
        }
        for (FunctionRow.Table table : List.of(FunctionRow.Table.standard(rows, "aggregate_approx"), wide)) {
            table.add("approx_count_distinct", site -> count(site).overDistinctRows());
        }
        for (FunctionRow.Table table : List.of(arithmetic, decimal)) {
            table.add("sum", site -> Total.of(site, Total.Result.SUM), Option.OVERFLOW);
            table.add("sum0", site -> Total.of(site, Total.Result.SUM_OR_ZERO), Option.OVERFLOW);
            table.add("avg", site -> Total.of(site, Total.Result.MEAN), Option.OVERFLOW);
        }
        Computation least = fold((kept, next) -> Order.compare(next, kept) < 0 ? next : kept, false)
                .withTally(() -> new Extremes(false));
        Computation greatest = fold((kept, next) -> Order.compare(next, kept) > 0 ? next : kept, false)
                .withTally(() -> new Extremes(true));
        for (FunctionRow.Table table : List.of(
                arithmetic,
                decimal,
                FunctionRow.Table.standard(rows, "datetime"),
                new FunctionRow.Table(rows, FunctionId.FERRY_URN))) {
            table.add("min", site -> least);
            table.add("max", site -> greatest);
        }
        FunctionRow.Table logic = FunctionRow.Table.standard(rows, "boolean");
        logic.add("bool_and", site -> least);
        logic.add("bool_or", site -> greatest);
        generic.add(
                "any_value",
                site -> site.is(NULLS, "TRUE")
                        ? fold((kept, next) -> kept, true)
                        : new Computation.Aggregate(() -> new Picked(false), true),
                NULLS);
        FunctionRow.Table own = new FunctionRow.Table(rows, FunctionId.FERRY_URN);
        own.add(
                "last",
                site -> site.choice(0).equals("IGNORE_NULLS")
                        ? fold((kept, next) -> next, true)
                        : new Computation.Aggregate(() -> new Picked(true), true));
        own.add("combine_bits", site -> fold((kept, next) -> bits(site.choice(0), (Long) kept, (Long) next), false));
        arithmetic.add("product", Aggregates::product, Option.OVERFLOW, Option.NEAREST);
        FunctionRow.Table.standard(rows, "string")
                .add("string_agg", site -> new Computation.Aggregate(Joined::new, true).keepingRows());
    }

    private static Computation.Aggregate count(Site site) {
        Fit fit = new Fit(site);
        return new Computation.Aggregate(() -> new Count(fit), false).withTally(() -> new Counts(fit));
    }

    private static Computation.Aggregate fold(BinaryOperator<Object> step, boolean ordered) {
        return new Computation.Aggregate(() -> new Fold(null, step, value -> value), ordered);
    }

    private static long bits(String operation, long kept, long next) {
        return operation.equals("AND") ? kept & next : operation.equals("OR") ? kept | next : kept ^ next;
    }

    private static Computation product(Site site) {
        if (site.kind().isFloat()) {
            return new Computation.Aggregate(
                    () -> new Fold(
                            1.0,
                            (kept, next) -> (Double) kept * ((Number) next).doubleValue(),
                            value -> Numbers.real((Double) value, site.kind())),
                    false);
        }
        Fit fit = new Fit(site);
        return new Computation.Aggregate(
                () -> new Fold(BigInteger.ONE, Aggregates::times, value -> fit.of((BigInteger) value)), false);
    }

    /** A product that has overflowed for good keeps only its sign and its low bits. */
    private static Object times(Object kept, Object next) {
        BigInteger product = ((BigInteger) kept).multiply(BigInteger.valueOf(((Number) next).longValue()));
        return product.bitLength() <= PRODUCT_BITS
                ? product
                : BigInteger.valueOf(product.signum())
                        .shiftLeft(PRODUCT_BITS)
                        .add(BigInteger.valueOf(product.longValue()));
    }

    private static final class Count implements Accumulator {
        private final Fit fit;
        private long count;

        Count(Fit fit) {
            this.fit = fit;
        }

        @Override
        public void add(@Nullable Object[] arguments) {
            count += arguments.length == 0 || arguments[0] != null ? 1 : 0;
        }

        @Override
        public Object result() {
            return fit.of(count);
        }
    }

    /** Combines the values that are not null. With no start, the first of them is the start. */
    private static final class Fold implements Accumulator {
        private final BinaryOperator<Object> step;
        private final UnaryOperator<Object> finish;
        private @Nullable Object kept;

        Fold(@Nullable Object start, BinaryOperator<Object> step, UnaryOperator<Object> finish) {
            this.kept = start;
            this.step = step;
            this.finish = finish;
        }

        @Override
        public void add(@Nullable Object[] arguments) {
            Object next = arguments[0];
            if (next != null) {
                kept = kept == null ? next : step.apply(kept, next);
            }
        }

        @Override
        public @Nullable Object result() {
            return kept == null ? null : finish.apply(kept);
        }
    }

    /** The first or the last value, null or not. */
    private static final class Picked implements Accumulator {
        private final boolean last;
        private boolean seen;
        private @Nullable Object picked;

        Picked(boolean last) {
            this.last = last;
        }

        @Override
        public void add(@Nullable Object[] arguments) {
            picked = seen && !last ? picked : arguments[0];
            seen = true;
        }

        @Override
        public @Nullable Object result() {
            return picked;
        }
    }

    private static final class Joined implements Accumulator {
        private @Nullable StringBuilder text;

        @Override
        public void add(@Nullable Object[] arguments) {
            if (arguments[0] instanceof String value) {
                Object separator = Objects.requireNonNullElse(arguments[1], "");
                text = text == null
                        ? new StringBuilder(value)
                        : text.append(separator).append(value);
            }
        }

        @Override
        public @Nullable Object result() {
            return text == null ? null : text.toString();
        }
    }
}
