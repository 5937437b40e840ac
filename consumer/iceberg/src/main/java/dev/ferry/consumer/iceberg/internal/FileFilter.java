package dev.ferry.consumer.iceberg.internal;

import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.BinaryOperator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expression.Operation;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.jspecify.annotations.Nullable;

/**
 * Says a test of one column as an expression of Iceberg's, for skipping files. It holds for every row that passes the
 * test, and may hold for more.
 */
final class FileFilter {
    private final String name;
    private final Type type;

    /** The type is the table's own. */
    FileFilter(String name, Type type) {
        this.name = name;
        this.type = type;
    }

    /** Balanced, since the library goes through an expression by recursion. */
    static Expression joined(List<Expression> parts, BinaryOperator<Expression> join) {
        int half = parts.size() / 2;
        return half == 0
                ? parts.get(0)
                : join.apply(joined(parts.subList(0, half), join), joined(parts.subList(half, parts.size()), join));
    }

    Expression of(Condition.Test test) {
        if (type.kind().isNested() || !test.holdsFor(type)) {
            return Expressions.alwaysTrue();
        }
        List<Object> values = test.values();
        return switch (test.operator()) {
            case IS_NULL -> Expressions.isNull(name);
            case IS_NOT_NULL, NOT_IN, NOT_LIKE -> Expressions.notNull(name);
            case IN ->
                joined(
                        values.stream()
                                .map(value -> compared(Operation.EQ, value))
                                .toList(),
                        Expressions::or);
            case LESS -> compared(Operation.LT, values.get(0));
            case AT_MOST -> compared(Operation.LT_EQ, values.get(0));
            case GREATER -> compared(Operation.GT, values.get(0));
            case AT_LEAST -> compared(Operation.GT_EQ, values.get(0));
            case LIKE -> Expressions.startsWith(name, ((String) values.get(0)).replaceFirst("(?s)[%_\\\\].*", ""));
        };
    }

    /** UUIDs are left out, since writers disagree on their order. */
    private Expression compared(Operation operation, Object value) {
        if (value instanceof String || value instanceof Boolean) {
            return Expressions.predicate(operation, name, value);
        }
        if (value instanceof Double real) {
            return real.isNaN() ? Expressions.alwaysTrue() : comparedFloat(operation, real);
        }
        BigDecimal units = units(value);
        return units == null ? Expressions.alwaysTrue() : comparedExact(operation, units);
    }

    /** To Ferry NaN is the greatest number and the two zeros are one. Iceberg's bounds have no NaN, and tell them apart. */
    private Expression comparedFloat(Operation operation, double value) {
        double near = type.is(Kind.FP32) ? (float) value : value;
        Expression atLeast = Expressions.greaterThanOrEqual(name, boxed(near == 0 ? -0.0 : near));
        Expression atMost = Expressions.lessThanOrEqual(name, boxed(near == 0 ? 0.0 : near));
        return switch (operation) {
            case EQ -> Expressions.and(atLeast, atMost);
            case LT, LT_EQ -> atMost;
            default -> Expressions.or(atLeast, Expressions.isNaN(name));
        };
    }

    private Number boxed(double value) {
        if (type.is(Kind.FP32)) {
            return (float) value;
        }
        return value;
    }

    /** The value as a count of the least steps of the column's type, which need not be whole. */
    private @Nullable BigDecimal units(Object value) {
        if (value instanceof BigDecimal number) {
            return number.movePointRight(type.scale());
        }
        if (value instanceof LocalDate date) {
            return BigDecimal.valueOf(date.toEpochDay());
        }
        Object moment = value instanceof LocalTime time ? time.atDate(LocalDate.EPOCH) : value;
        moment = moment instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : moment;
        return moment instanceof Instant instant
                ? BigDecimal.valueOf(instant.getEpochSecond())
                        .add(BigDecimal.valueOf(instant.getNano(), 9))
                        .movePointRight(type.precision())
                : null;
    }

    private Expression comparedExact(Operation operation, BigDecimal units) {
        BigInteger floor = units.setScale(0, RoundingMode.FLOOR).toBigInteger();
        BigInteger ceiling = units.setScale(0, RoundingMode.CEILING).toBigInteger();
        return switch (operation) {
            case EQ -> floor.equals(ceiling) ? bounded(Operation.EQ, floor) : Expressions.alwaysFalse();
            case LT -> bounded(Operation.LT_EQ, ceiling.subtract(BigInteger.ONE));
            case LT_EQ -> bounded(Operation.LT_EQ, floor);
            case GT -> bounded(Operation.GT_EQ, floor.add(BigInteger.ONE));
            default -> bounded(Operation.GT_EQ, ceiling);
        };
    }

    /** A partition transform overflows on a bound near the end of its type. */
    private Expression bounded(Operation operation, BigInteger units) {
        if (type.is(Kind.DECIMAL)) {
            return Expressions.predicate(operation, name, new BigDecimal(units, type.scale()));
        }
        int bits = type.is(Kind.I32) || type.is(Kind.DATE) ? Integer.SIZE : Long.SIZE;
        if (units.bitLength() >= (operation == Operation.EQ || units.signum() > 0 ? bits : bits - 1)) {
            return Expressions.alwaysTrue();
        }
        long count = units.longValue();
        return Expressions.predicate(
                operation, name, type.precision() == 9 ? Expressions.nanos(count) : Literal.of(count));
    }
}
