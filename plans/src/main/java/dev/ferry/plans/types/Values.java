package dev.ferry.plans.types;

import com.google.protobuf.ByteString;
import dev.ferry.plans.FerryException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Whether a Java value belongs to a type. */
public final class Values {
    private Values() {}

    /** Throws {@code invalid plan} unless the value has the type's Java class and fits its parameters. */
    public static void check(@Nullable Object value, Type type) {
        if (!fits(value, type)) {
            throw FerryException.invalid("the value " + shown(value) + " does not fit the type " + type
                    + (value instanceof String text && !isUnicode(text) ? ": it holds half of a surrogate pair" : ""));
        }
    }

    /** For a message. Bytes have no text of their own. */
    public static String shown(@Nullable Object value) {
        return value instanceof ByteString bytes ? "of " + bytes.size() + " bytes" : String.valueOf(value);
    }

    public static boolean fits(@Nullable Object value, Type type) {
        if (value == null) {
            return type.nullable();
        }
        if (!type.kind().valueClass().isInstance(value)) {
            return false;
        }
        return switch (type.kind()) {
            case DECIMAL ->
                value instanceof BigDecimal number
                        && number.scale() == type.scale()
                        && number.precision() <= type.precision();
            case STRING -> isUnicode((String) value);
            case VARCHAR, FIXED_CHAR -> isUnicode((String) value) && characters(value) <= type.length();
            case FIXED_BINARY -> ((ByteString) value).size() == type.length();
            case TIME, TIMESTAMP, TIMESTAMP_TZ ->
                fitsSubseconds(((TemporalAccessor) value).get(ChronoField.NANO_OF_SECOND), type);
            case INTERVAL_YEAR ->
                value.equals(Period.ofMonths(Math.toIntExact(((Period) value).toTotalMonths()))
                        .normalized());
            case INTERVAL_DAY -> fitsSubseconds(((Duration) value).toNanosPart(), type);
            case INTERVAL_COMPOUND ->
                fitsSubseconds(((CompoundInterval) value).time().toNanosPart(), type);
            case LIST -> ((List<?>) value).stream().allMatch(element -> fits(element, type.child(0)));
            case STRUCT ->
                value instanceof List<?> fields
                        && fields.size() == type.children().size()
                        && IntStream.range(0, fields.size()).allMatch(i -> fits(fields.get(i), type.child(i)));
            case MAP ->
                ((Map<?, ?>) value)
                        .entrySet().stream()
                                .allMatch(entry ->
                                        fits(entry.getKey(), type.child(0).required())
                                                && fits(entry.getValue(), type.child(1)));
            default -> true;
        };
    }

    /** Whether UTF-8 can hold the text. Encoders put a question mark for half of a surrogate pair. */
    public static boolean isUnicode(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isSurrogate(c) && (++i == text.length() || !Character.isSurrogatePair(c, text.charAt(i)))) {
                return false;
            }
        }
        return true;
    }

    /** How many nanoseconds one unit of a precision is; 1 for precisions finer than that. */
    public static int nanosPerUnit(int precision) {
        int nanos = 1;
        for (int digits = precision; digits < 9; digits++) {
            nanos *= 10;
        }
        return nanos;
    }

    /** The value of IEEE 754's binary16: a sign, five bits of exponent and ten of fraction. */
    public static float halfFloat(short bits) {
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        float size = exponent == 0x1F
                ? (fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN)
                : Math.scalb((float) (exponent == 0 ? fraction : fraction | 0x400), Math.max(exponent, 1) - 25);
        return bits < 0 ? -size : size;
    }

    private static boolean fitsSubseconds(int nanos, Type type) {
        return nanos % nanosPerUnit(type.precision()) == 0;
    }

    private static int characters(Object text) {
        return ((String) text).codePointCount(0, ((String) text).length());
    }
}
