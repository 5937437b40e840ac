package dev.ferry.consumer.spark.internal.dialect;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.types.CompoundInterval;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes constants and names. Whatever they hold stays text. */
public final class Literals {
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9]*_[A-Za-z0-9_]*");

    private Literals() {}

    /** No reserved word has an underscore, but those that start with {@code current} or end with {@code user}. */
    static String identifier(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return PLAIN_NAME.matcher(name).matches() && !lower.startsWith("current_") && !lower.endsWith("_user")
                ? name
                : "`" + name.replace("`", "``") + "`";
    }

    /** A brace after a dollar sign is escaped too, or Spark would put a setting or a variable in its place. */
    static String text(String value) {
        StringBuilder text = new StringBuilder("'");
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c == '\\' || c == '\'') {
                text.append('\\').append(c);
            } else if (c < ' ' || (c == '{' && i > 0 && value.charAt(i - 1) == '$')) {
                text.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                text.append(c);
            }
        }
        return text.append('\'').toString();
    }

    static Sql of(@Nullable Object value, Type type) {
        SqlTypes.of(type);
        if (value == null) {
            return Snippets.cast(Snippets.NULL, type);
        }
        if (SqlTypes.isSeconds(type)) {
            return decimal(seconds(value), SqlTypes.SECONDS);
        }
        return switch (type.kind()) {
            case BOOLEAN -> Sql.atom(value.equals(true) ? "TRUE" : "FALSE");
            case I8 -> signed(value + "Y");
            case I16 -> signed(value + "S");
            case I32 -> signed(value.toString());
            case I64 -> signed(value + "L");
            case FP32, FP64 -> Snippets.cast(Sql.atom(text(value.toString())), type);
            case DECIMAL -> decimal((BigDecimal) value, SqlTypes.of(type));
            case BINARY, FIXED_BINARY ->
                Sql.atom("X'" + HexFormat.of().formatHex(((ByteString) value).toByteArray()) + "'");
            case DATE -> Sql.atom("DATE " + text(value.toString()));
            case TIMESTAMP -> Sql.atom("TIMESTAMP_NTZ " + text(value.toString()));
            case TIMESTAMP_TZ -> Sql.atom("TIMESTAMP_LTZ " + text(value.toString()));
            case INTERVAL_YEAR -> Snippets.cast(Sql.number(((Period) value).toTotalMonths()), type);
            case INTERVAL_DAY -> Seconds.to(decimal(seconds(value), SqlTypes.SECONDS), type);
            case INTERVAL_COMPOUND ->
                Casting.compound(
                        Sql.number(((CompoundInterval) value).months().toTotalMonths()),
                        decimal(seconds(((CompoundInterval) value).time()), SqlTypes.SECONDS));
            case LIST, STRUCT, MAP -> nested(value, type);
            default -> Sql.atom(text(value.toString()));
        };
    }

    /** A time, a timestamp or a duration as {@link SqlTypes#isSeconds} counts it. */
    public static BigDecimal seconds(Object value) {
        Duration length;
        if (value instanceof LocalTime time) {
            length = Duration.of(time.toNanoOfDay(), ChronoUnit.NANOS);
        } else if (value instanceof Duration duration) {
            length = duration;
        } else {
            Instant instant = value instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) value;
            length = Duration.ofSeconds(instant.getEpochSecond(), instant.getNano());
        }
        return BigDecimal.valueOf(length.toSeconds())
                .add(BigDecimal.valueOf(length.toNanosPart(), SqlTypes.NANO_DIGITS));
    }

    private static Sql signed(String number) {
        return Sql.atom(number.startsWith("-") ? "(" + number + ")" : number);
    }

    private static Sql decimal(BigDecimal value, String type) {
        return Snippets.cast(Sql.atom(value.toPlainString() + "BD"), type);
    }

    private static Sql nested(Object value, Type type) {
        List<Sql> parts = new ArrayList<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, item) -> parts.addAll(List.of(of(key, type.child(0)), of(item, type.child(1)))));
        } else {
            ((List<?>) value).forEach(item -> parts.add(of(item, type.child(type.is(Kind.LIST) ? 0 : parts.size()))));
        }
        return NestedValues.build(parts, type);
    }
}
