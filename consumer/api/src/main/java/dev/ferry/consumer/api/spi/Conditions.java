package dev.ferry.consumer.api.spi;

import dev.ferry.consumer.api.spi.Condition.Operator;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads an expression as a {@link Condition}. */
final class Conditions {
    private static final Condition ANY_ROW = new Condition.All(List.of());
    private static final Set<Kind> MOMENTS = Set.of(Kind.DATE, Kind.TIMESTAMP, Kind.TIMESTAMP_TZ);

    private Conditions() {}

    /** A condition that holds wherever the expression has this value. */
    static Condition of(Expr expr, boolean value) {
        if (expr instanceof Expr.InList list && !list.options().isEmpty()) {
            return test(list.value(), Operator.IN, list.options(), value);
        }
        if (!(expr instanceof Expr.Call call)) {
            return test(expr, Operator.IN, List.of(Expr.Literal.TRUE), value);
        }
        if (!call.function().urn().startsWith(FunctionId.STANDARD_PREFIX)
                || !call.options().values().stream().allMatch(List.of("CASE_SENSITIVE")::equals)) {
            return ANY_ROW;
        }
        List<Expr> rest = call.arguments().stream().skip(1).toList();
        return switch (call.function().name()) {
            case "not" -> of(call.argument(0), !value);
            case "and", "or" ->
                joined(
                        call.function().name().equals("and") == value,
                        call.arguments().stream().map(part -> of(part, value)).toList());
            case "equal" -> compared(call, Operator.IN, Operator.IN, value);
            case "not_equal" -> compared(call, Operator.NOT_IN, Operator.NOT_IN, value);
            case "lt" -> compared(call, Operator.LESS, Operator.GREATER, value);
            case "lte" -> compared(call, Operator.AT_MOST, Operator.AT_LEAST, value);
            case "gt" -> compared(call, Operator.GREATER, Operator.LESS, value);
            case "gte" -> compared(call, Operator.AT_LEAST, Operator.AT_MOST, value);
            case "between" ->
                joined(
                        value,
                        List.of(
                                test(call.argument(0), Operator.AT_LEAST, rest.subList(0, 1), value),
                                test(call.argument(0), Operator.AT_MOST, rest.subList(1, 2), value)));
            case "is_null" -> test(call.argument(0), Operator.IS_NULL, rest, value);
            case "is_not_null" -> test(call.argument(0), Operator.IS_NOT_NULL, rest, value);
            case "like" -> test(call.argument(0), Operator.LIKE, rest, value);
            case "starts_with" -> holding(call, "", "%", value);
            case "ends_with" -> holding(call, "%", "", value);
            case "contains" -> holding(call, "%", "%", value);
            default -> ANY_ROW;
        };
    }

    private static Condition joined(boolean all, List<Condition> parts) {
        return all ? new Condition.All(parts) : new Condition.Any(parts);
    }

    private static Condition compared(Expr.Call call, Operator operator, Operator mirrored, boolean value) {
        return call.argument(0) instanceof Expr.Literal
                ? test(call.argument(1), mirrored, List.of(call.argument(0)), value)
                : test(call.argument(0), operator, List.of(call.argument(1)), value);
    }

    private static Condition holding(Expr.Call call, String before, String after, boolean value) {
        return call.argument(1) instanceof Expr.Literal literal
                        && literal.value() instanceof String text
                        && !text.contains("%")
                        && !text.contains("_")
                ? test(call.argument(0), Operator.LIKE, List.of(Expr.Literal.of(before + text + after)), value)
                : ANY_ROW;
    }

    private static Condition test(Expr operand, Operator operator, List<Expr> constants, boolean value) {
        if (operand instanceof Expr.Cast cast
                && !cast.nullOnFailure()
                && widens(cast.input().type(), cast.type())) {
            return test(cast.input(), operator, constants, value);
        }
        if (!(operand instanceof Expr.Column column)) {
            return ANY_ROW;
        }
        List<Object> values = new ArrayList<>();
        for (Expr constant : constants) {
            Object compared = constant instanceof Expr.Literal literal ? valueFor(column.type(), literal) : null;
            if (compared == null) {
                return ANY_ROW;
            }
            values.add(compared);
        }
        return new Condition.Test(column.index(), column.type(), value ? operator : operator.opposite(), values);
    }

    /** Whether a cast keeps every value, and so their order. */
    private static boolean widens(Type from, Type to) {
        if (Condition.family(from) == Kind.DECIMAL && Condition.family(to) == Kind.DECIMAL) {
            return to.scale() >= from.scale()
                    && wholeDigits(to) >= wholeDigits(from) + (to.kind().isInteger() ? 1 : 0);
        }
        return from.matches(to)
                || (from.kind().isFloat() && to.is(Kind.FP64))
                || (from.kind().isText() && to.is(Kind.STRING))
                || (MOMENTS.contains(from.kind())
                        && MOMENTS.contains(to.kind())
                        && !to.is(Kind.DATE)
                        && to.precision() >= from.precision()
                        && to.precision() <= 6);
    }

    private static int wholeDigits(Type type) {
        return switch (type.kind()) {
            case I8 -> 3;
            case I16 -> 5;
            case I32 -> 10;
            case I64 -> 19;
            default -> type.precision() - type.scale();
        };
    }

    private static @Nullable Object valueFor(Type column, Expr.Literal literal) {
        Object value = literal.value();
        if (value == null || column.kind().isNested()) {
            return null;
        }
        if (Condition.family(column) == Condition.family(literal.type())) {
            return column.kind().isFloat()
                    ? (Object) ((Number) value).doubleValue()
                    : column.kind().isNumeric() ? new BigDecimal(value.toString()) : value;
        }
        try {
            return MOMENTS.contains(column.kind())
                            && MOMENTS.contains(literal.type().kind())
                    ? Conversions.convert(value, literal.type(), column)
                    : null;
        } catch (IllegalArgumentException betweenTwoOfItsValues) {
            return null;
        }
    }
}
