package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.api.spi.ValueText;
import dev.ferry.consumer.calcite.internal.value.Casting;
import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.consumer.calcite.internal.value.Key;
import dev.ferry.consumer.calcite.internal.value.Order;
import dev.ferry.consumer.calcite.internal.value.ValueSet;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The expressions that are not function calls. */
public final class Forms {
    /** The value of a lambda, for the row at hand. */
    @FunctionalInterface
    public interface Lambda {
        @Nullable
        Object apply(@Nullable Object element);
    }

    /** Conditions and results in turn, and then the result for when none holds. */
    public static final Computation.Scalar IF_THEN = new Computation.Scalar(
            operands -> row -> {
                int clause = 0;
                while (clause + 1 < operands.length && !operands[clause].holds(row)) {
                    clause += 2;
                }
                return operands[Math.min(clause + 1, operands.length - 1)].eval(row);
            },
            false);

    /** A value, and then the options. */
    public static final Computation.Scalar IN_LIST = new Computation.Scalar(
            operands -> row -> {
                ValueSet options = new ValueSet();
                for (int i = 1; i < operands.length; i++) {
                    options.add(Key.of(operands[i].eval(row)));
                }
                return options.contains(Key.of(operands[0].eval(row)));
            },
            false);

    /** Makes a list or a struct. */
    public static final Computation.Scalar LIST = new Computation.Scalar(
            operands -> row -> Collections.unmodifiableList(Arrays.asList(Eval.all(operands, row))), false);

    public static final Computation.Scalar MAP = new Computation.Scalar(
            operands -> row -> {
                try {
                    return Collections.unmodifiableMap(Casting.map(Arrays.asList(Eval.all(operands, row))));
                } catch (IllegalArgumentException e) {
                    throw FerryException.queryFailed(String.valueOf(e.getMessage()));
                }
            },
            true);

    private Forms() {}

    public static Computation.Scalar in(ValueSet options) {
        return new Computation.Scalar(operands -> row -> options.contains(Key.of(operands[0].eval(row))), false);
    }

    /** A list's element or a struct's field. A negative offset counts from the end. */
    public static Computation.Scalar element(int offset) {
        return unary(false, value -> {
            List<?> items = (List<?>) value;
            int index = offset < 0 ? items.size() + offset : offset;
            return index >= 0 && index < items.size() ? items.get(index) : null;
        });
    }

    public static Computation.Scalar mapValue(@Nullable Object key) {
        return unary(
                false,
                map -> ((Map<?, ?>) map)
                        .entrySet().stream()
                                .filter(entry -> Order.equal(entry.getKey(), key))
                                .findFirst()
                                .map(Map.Entry::getValue)
                                .orElse(null));
    }

    public static Computation.Scalar cast(Expr.Cast cast) {
        Type from = cast.input().type();
        UnaryOperator<Object> code = Casting.of(from, cast.type());
        boolean safe = Casting.isLossless(from, cast.type())
                || (from.kind().isNumeric() && cast.type().is(Kind.FP64));
        Computation.Scalar each = unary(!safe && !cast.nullOnFailure(), value -> {
            try {
                return code.apply(value);
            } catch (IllegalArgumentException e) {
                if (cast.nullOnFailure()) {
                    return null;
                }
                throw FerryException.queryFailed(
                                "cannot cast the " + from.label() + " value '" + ValueText.of(value, from) + "' to "
                                        + cast.type().label())
                        .in(cast);
            }
        });
        return from.kind().isNumeric() && cast.type().kind().isNumeric()
                ? each.withBulk((of, size) -> BulkNumbers.cast(of[0], size, cast.type()))
                : each;
    }

    private static Computation.Scalar unary(boolean canFail, Function<Object, @Nullable Object> body) {
        return new Computation.Scalar(
                operands -> row -> {
                    Object value = operands[0].eval(row);
                    return value == null ? null : body.apply(value);
                },
                canFail);
    }
}
