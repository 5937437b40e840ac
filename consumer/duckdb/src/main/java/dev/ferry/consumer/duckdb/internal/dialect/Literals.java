package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.textOf;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.CompoundInterval;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes constants, each with exactly its type. */
final class Literals {
    private static final int MAX_YEAR = 290_000;

    private Literals() {}

    static Sql of(@Nullable Object value, Type type) {
        String name = SqlTypes.computed(type);
        if (value == null) {
            return Sql.atom("CAST(NULL AS " + name + ")");
        }
        try {
            return switch (type.kind()) {
                case BOOLEAN -> Sql.atom((Boolean) value ? "TRUE" : "FALSE");
                case I8, I16, I32, I64 -> integer(((Number) value).longValue(), type);
                case DECIMAL -> decimal((BigDecimal) value, type);
                case FP32, FP64, UUID -> typed(value.toString(), name);
                case STRING, VARCHAR, FIXED_CHAR -> textOf((String) value);
                case BINARY, FIXED_BINARY ->
                    Sql.atom("from_hex('" + HexFormat.of().formatHex(((ByteString) value).toByteArray()) + "')");
                case DATE -> typed(date((LocalDate) value), name);
                case TIME -> typed(time((LocalTime) value), name);
                case TIMESTAMP -> typed(timestamp((LocalDateTime) value, type), name);
                case TIMESTAMP_TZ ->
                    typed(timestamp(LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC), type) + "+00", name);
                case INTERVAL_YEAR -> Sql.atom("to_months(" + months((Period) value) + ")");
                case INTERVAL_DAY -> duration((Duration) value, type);
                case INTERVAL_COMPOUND ->
                    NestedValues.compound(
                            Sql.number(months(((CompoundInterval) value).months())),
                            seconds(((CompoundInterval) value).time()));
                case STRUCT, LIST, MAP, FUNCTION, UNBOUND -> nested(value, type);
            };
        } catch (ArithmeticException | DateTimeException outOfRange) {
            throw FerryException.unsupported("DuckDB cannot hold the " + type.label() + " value " + value);
        }
    }

    private static Sql typed(String text, String type) {
        return Sql.atom("'" + text + "'::" + type);
    }

    private static Sql integer(long value, Type type) {
        Sql digits = Sql.number(value);
        Expr.Literal natural = value == (int) value ? Expr.Literal.of((int) value) : Expr.Literal.of(value);
        return natural.type().matches(type)
                ? digits
                : Snippets.cast(digits, type).widenedFrom(digits.asConstant(natural), natural.type());
    }

    private static Sql decimal(BigDecimal value, Type type) {
        String text = value.toPlainString();
        // DuckDB gives a number with a point the type of just its digits, a leading zero included.
        boolean bare = value.signum() >= 0 && value.scale() > 0 && text.length() == type.precision() + 1;
        return bare ? Sql.atom(text) : typed(text, SqlTypes.computed(type));
    }

    private static String date(LocalDate date) {
        if (Math.abs(date.getYear()) > MAX_YEAR) {
            throw new ArithmeticException();
        }
        String text = date.toString();
        return text.startsWith("+") ? text.substring(1) : text;
    }

    private static String time(LocalTime time) {
        return time.getSecond() == 0 && time.getNano() == 0 ? time + ":00" : time.toString();
    }

    private static String timestamp(LocalDateTime moment, Type type) {
        // The ends of a long stand for infinities.
        if (SqlTypes.hasNanos(type)
                && Math.absExact(Duration.between(Instant.EPOCH, moment.toInstant(ZoneOffset.UTC))
                                .toNanos())
                        == Long.MAX_VALUE) {
            throw new ArithmeticException();
        }
        return date(moment.toLocalDate()) + " " + time(moment.toLocalTime());
    }

    private static int months(Period period) {
        return Math.toIntExact(period.toTotalMonths());
    }

    private static Sql duration(Duration duration, Type type) {
        if (SqlTypes.hasNanos(type)) {
            return seconds(duration);
        }
        long micros = Math.addExact(Math.multiplyExact(duration.getSeconds(), 1_000_000L), duration.getNano() / 1000);
        return Sql.atom(
                duration.equals(Duration.ofDays(duration.toDays()))
                        ? "to_days(" + duration.toDays() + ")"
                        : "to_microseconds(" + micros + ")");
    }

    private static Sql seconds(Duration duration) {
        BigDecimal seconds = BigDecimal.valueOf(duration.getSeconds()).add(BigDecimal.valueOf(duration.getNano(), 9));
        return typed(seconds.toPlainString(), SqlTypes.SECONDS);
    }

    private static Sql nested(Object value, Type type) {
        List<Sql> parts = new ArrayList<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, item) -> {
                parts.add(of(key, type.child(0)));
                parts.add(of(item, type.child(1)));
            });
        } else {
            for (Object item : (List<?>) value) {
                parts.add(of(item, type.child(type.is(Kind.LIST) ? 0 : parts.size())));
            }
        }
        return NestedValues.build(parts, type);
    }
}
