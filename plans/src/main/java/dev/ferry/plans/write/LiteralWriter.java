package dev.ferry.plans.write;

import com.google.protobuf.ByteString;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.CompoundInterval;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes constants. */
final class LiteralWriter {
    private static final int DECIMAL_BYTES = 16;
    private static final int SECONDS_PER_DAY = 86_400;

    private final TargetForms dialect;
    private final TypeWriter types;

    LiteralWriter(TargetForms dialect, TypeWriter types) {
        this.dialect = dialect;
        this.types = types;
    }

    /** A fixedchar literal has the length of its text, so a shorter text can only be written as a cast. */
    static boolean needsCast(@Nullable Object value, Type type) {
        if (value instanceof String text) {
            return type.is(Kind.FIXED_CHAR) && text.codePointCount(0, text.length()) < type.length();
        }
        if (value instanceof List<?> items) {
            return IntStream.range(0, items.size())
                    .anyMatch(i -> needsCast(items.get(i), type.child(type.is(Kind.LIST) ? 0 : i)));
        }
        return value instanceof Map<?, ?> map
                && map.entrySet().stream()
                        .anyMatch(entry ->
                                needsCast(entry.getKey(), type.child(0)) || needsCast(entry.getValue(), type.child(1)));
    }

    static Type withVarchar(Type type) {
        return type.is(Kind.FIXED_CHAR)
                ? Type.varchar(type.length()).withNullable(type.nullable())
                : type.withChildren(
                        type.children().stream().map(LiteralWriter::withVarchar).toList());
    }

    MessageWriter literal(Expr.Literal literal) {
        return literal(literal.value(), literal.type());
    }

    MessageWriter literal(@Nullable Object value, Type type) {
        if (value == null) {
            return MessageWriter.of("null", types.type(type.withNullable(true)));
        }
        types.requireKnown(type);
        if (type.is(Kind.FIXED_CHAR) && needsCast(value, type)) {
            throw FerryException.unsupported("'" + value + "' is too short for a literal of " + type.label());
        }
        try {
            return present(value, type).set("nullable", type.nullable());
        } catch (ArithmeticException e) {
            throw new FerryException(
                    ErrorKind.UNSUPPORTED,
                    "the value " + value + " is out of range for a literal of " + type.label(),
                    e);
        }
    }

    /** A value for each of the types, as in a struct or in a row. */
    MessageWriter fields(List<?> values, List<Type> fieldTypes) {
        return MessageWriter.of(
                "fields",
                IntStream.range(0, values.size())
                        .mapToObj(i -> literal(values.get(i), fieldTypes.get(i)))
                        .toList());
    }

    private MessageWriter present(Object value, Type type) {
        String field = types.field(type);
        return switch (type.kind()) {
            case BOOLEAN -> MessageWriter.of("boolean", value);
            case I8, I16, I32, I64, FP32, FP64, STRING, FIXED_CHAR, BINARY, FIXED_BINARY ->
                MessageWriter.of(field, value);
            case VARCHAR ->
                MessageWriter.of("var_char", MessageWriter.of("value", value).set("length", type.length()));
            case DECIMAL -> MessageWriter.of(field, decimal((BigDecimal) value, type));
            case DATE -> MessageWriter.of(field, Math.toIntExact(((LocalDate) value).toEpochDay()));
            case TIME -> ticks(Instant.ofEpochSecond(0, ((LocalTime) value).toNanoOfDay()), type);
            case TIMESTAMP -> ticks(((LocalDateTime) value).toInstant(ZoneOffset.UTC), type);
            case TIMESTAMP_TZ -> ticks((Instant) value, type);
            case INTERVAL_YEAR -> MessageWriter.of("interval_year_to_month", months((Period) value));
            case INTERVAL_DAY -> MessageWriter.of("interval_day_to_second", days((Duration) value, type));
            case INTERVAL_COMPOUND ->
                MessageWriter.of(
                        field,
                        MessageWriter.of("interval_year_to_month", months(((CompoundInterval) value).months()))
                                .set("interval_day_to_second", days(((CompoundInterval) value).time(), type)));
            case UUID -> MessageWriter.of(field, uuid((UUID) value));
            case STRUCT -> MessageWriter.of(field, fields((List<?>) value, type.children()));
            case LIST -> list((List<?>) value, type);
            case MAP -> map((Map<?, ?>) value, type);
            case FUNCTION, UNBOUND -> throw FerryException.invalid("no literal has the type " + type.label());
        };
    }

    private static MessageWriter decimal(BigDecimal value, Type type) {
        byte[] littleEndian = new byte[DECIMAL_BYTES];
        for (int i = 0; i < DECIMAL_BYTES; i++) {
            littleEndian[i] = value.unscaledValue().shiftRight(Byte.SIZE * i).byteValue();
        }
        return MessageWriter.of("value", ByteString.copyFrom(littleEndian))
                .set("precision", type.precision())
                .set("scale", type.scale());
    }

    private MessageWriter ticks(Instant instant, Type type) {
        long ticks = BigDecimal.valueOf(instant.getEpochSecond())
                .add(BigDecimal.valueOf(instant.getNano(), 9))
                .movePointRight(type.precision())
                .longValueExact();
        if (dialect.spellsOld(type)) {
            return MessageWriter.of(types.field(type), ticks);
        }
        // Before 0.52 the literal was an unsigned number with no precision, and in 0.52 it was still unsigned.
        dialect.need(ticks < 0 ? 53 : 52, "a literal of " + type.label());
        return MessageWriter.of(
                types.field(type),
                MessageWriter.of("precision", type.precision()).set("value", ticks));
    }

    private static MessageWriter months(Period period) {
        return MessageWriter.of("years", period.getYears()).set("months", period.getMonths());
    }

    private MessageWriter days(Duration duration, Type type) {
        int nanos = duration.toNanosPart();
        MessageWriter days = MessageWriter.of("days", Math.toIntExact(duration.toSeconds() / SECONDS_PER_DAY))
                .set("seconds", duration.toSeconds() % SECONDS_PER_DAY);
        // Where the two share a oneof, the precision is later on the wire and wins.
        if (!dialect.has(54) || dialect.doubles()) {
            days.set("microseconds", nanos / 1000);
        }
        if (dialect.has(54)) {
            long subseconds = BigDecimal.valueOf(nanos, 9)
                    .movePointRight(type.precision())
                    .longValueExact();
            days.set("precision", type.precision()).set("subseconds", subseconds);
        }
        return days;
    }

    private static ByteString uuid(UUID value) {
        return ByteString.copyFrom(ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(value.getMostSignificantBits())
                .putLong(value.getLeastSignificantBits())
                .array());
    }

    private MessageWriter list(List<?> items, Type type) {
        if (items.isEmpty()) {
            return MessageWriter.of("empty_list", types.body(type));
        }
        List<MessageWriter> values =
                items.stream().map(item -> literal(item, type.child(0))).toList();
        return MessageWriter.of("list", MessageWriter.of("values", values));
    }

    private MessageWriter map(Map<?, ?> entries, Type type) {
        if (entries.isEmpty()) {
            return MessageWriter.of("empty_map", types.body(type));
        }
        List<MessageWriter> pairs = entries.entrySet().stream()
                .map(entry -> MessageWriter.of("key", literal(entry.getKey(), type.child(0)))
                        .set("value", literal(entry.getValue(), type.child(1))))
                .toList();
        return MessageWriter.of("map", MessageWriter.of("key_values", pairs));
    }
}
