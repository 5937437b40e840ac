package dev.ferry.consumer.api.spi;

import com.google.protobuf.ByteString;
import dev.ferry.plans.types.CompoundInterval;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spellings of values in text files and parameters. None depends on a locale, and none is ambiguous. */
final class ValueParser {
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,4})?");
    private static final Pattern FLOAT = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
    private static final Pattern MOMENT = Pattern.compile("(\\d{4}|[+-]\\d{4,6})[-/](\\d\\d?)[-/](\\d\\d?)"
            + "(?:[T ](\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?)(Z|[+-]\\d\\d(?::?\\d\\d)?)?)?");
    private static final Pattern INTERVAL = Pattern.compile("P(?=.)((?:-?\\d+Y)?(?:-?\\d+M)?)((?:-?\\d+D)?(?:T.+)?)");
    private static final int UUID_LENGTH = 36;

    private ValueParser() {}

    static Object parse(String text, Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> bool(text);
            case I8 -> number(text).byteValueExact();
            case I16 -> number(text).shortValueExact();
            case I32 -> number(text).intValueExact();
            case I64 -> number(text).longValueExact();
            case DECIMAL -> number(text).setScale(type.scale(), RoundingMode.UNNECESSARY);
            case FP32 -> inRange(Float.valueOf(floatText(text)), text);
            case FP64 -> inRange(Double.valueOf(floatText(text)), text);
            case BINARY, FIXED_BINARY -> ByteString.copyFrom(Base64.getDecoder().decode(text));
            case DATE -> date(text);
            case TIME -> time(text);
            case TIMESTAMP -> moment(text).withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
            case TIMESTAMP_TZ -> moment(text).toInstant();
            case INTERVAL_YEAR, INTERVAL_DAY, INTERVAL_COMPOUND -> interval(text, type.kind());
            case UUID -> UUID.fromString(require(text.length() == UUID_LENGTH, text));
            default -> throw new IllegalArgumentException("text is never " + type);
        };
    }

    private static boolean bool(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> throw new IllegalArgumentException(text);
        };
    }

    private static BigDecimal number(String text) {
        return new BigDecimal(require(NUMBER.matcher(text).matches(), text));
    }

    /** A number past a float's range would become infinity or zero. */
    private static Number inRange(Number value, String text) {
        double size = Math.abs(value.doubleValue());
        require((size != 0 && size != Double.POSITIVE_INFINITY) || !text.matches("[+-]?[0.]*[1-9].*"), text);
        return value;
    }

    private static String floatText(String text) {
        if (FLOAT.matcher(text).matches()) {
            return text;
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan", "+nan", "-nan" -> "NaN";
            case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
            case "-inf", "-infinity" -> "-Infinity";
            default -> throw new IllegalArgumentException(text);
        };
    }

    private static LocalDate date(String text) {
        LocalDateTime moment =
                moment(text).withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
        require(moment.toLocalTime().equals(LocalTime.MIDNIGHT), text);
        return moment.toLocalDate();
    }

    private static LocalTime time(String text) {
        return LocalTime.parse(text.indexOf(':') == 1 ? "0" + text : text);
    }

    private static OffsetDateTime moment(String text) {
        Matcher parts = MOMENT.matcher(text);
        require(parts.matches(), text);
        return OffsetDateTime.of(
                LocalDate.of(
                        Integer.parseInt(parts.group(1)),
                        Integer.parseInt(parts.group(2)),
                        Integer.parseInt(parts.group(3))),
                parts.group(4) == null ? LocalTime.MIDNIGHT : time(parts.group(4)),
                parts.group(5) == null ? ZoneOffset.UTC : ZoneOffset.of(parts.group(5)));
    }

    private static Object interval(String text, Kind kind) {
        Matcher parts = INTERVAL.matcher(text);
        require(parts.matches(), text);
        Period months = parts.group(1).isEmpty()
                ? Period.ZERO
                : Period.parse("P" + parts.group(1)).normalized();
        Duration time = parts.group(2).isEmpty() ? Duration.ZERO : Duration.parse("P" + parts.group(2));
        if (kind == Kind.INTERVAL_COMPOUND) {
            return new CompoundInterval(months, time);
        }
        require(kind == Kind.INTERVAL_YEAR ? time.isZero() : months.isZero(), text);
        return kind == Kind.INTERVAL_YEAR ? months : time;
    }

    private static String require(boolean holds, String text) {
        if (!holds) {
            throw new IllegalArgumentException(text);
        }
        return text;
    }
}
