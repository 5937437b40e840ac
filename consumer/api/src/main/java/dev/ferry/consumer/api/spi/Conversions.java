package dev.ferry.consumer.api.spi;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a source's value into the plan's type where that loses nothing. Every engine gives these answers. */
public final class Conversions {
    private Conversions() {}

    /** Whether some values of one type convert to the other. Nested types are compared at the top only. */
    public static boolean possible(Type from, Type to) {
        Kind source = from.kind();
        Kind target = to.kind();
        return source == target
                || source == Kind.UNBOUND
                || (source.isText() && !target.isNested())
                || (target.isText() && !source.isNested() && !source.isBinary() && !source.isInterval())
                || (source.isNumeric() && target.isNumeric())
                || (source.isBinary() && target.isBinary())
                || (source.isInterval() && target.isInterval())
                || (isMoment(source) && isMoment(target));
    }

    /**
     * Reads text as a value of a type that is not nested. Unless the type is text, white space around the value is
     * ignored, and blank text is null or else no bytes.
     *
     * @throws IllegalArgumentException if the text is no value of that type, or would have to be rounded
     */
    public static @Nullable Object parse(String text, Type type) {
        if (!type.kind().isText() && !type.is(Kind.BINARY) && text.isBlank()) {
            return null;
        }
        try {
            return fitted(type.kind().isText() ? text : ValueParser.parse(text.strip(), type), type);
        } catch (ArithmeticException | DateTimeException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /**
     * Converts a value between types that are {@link #possible}. A float counts as the shortest decimal that prints
     * it, and a decimal becomes the nearest float.
     *
     * @throws IllegalArgumentException if that would lose something
     */
    public static @Nullable Object convert(@Nullable Object value, Type from, Type to) {
        return convert(value, from, to, false);
    }

    /** The same. With {@code mayLackFields}, a struct's field that the source lacks is null. */
    public static @Nullable Object convert(@Nullable Object value, Type from, Type to, boolean mayLackFields) {
        if (value == null || (from.matches(to) && !to.kind().isNested())) {
            return value;
        }
        if (!possible(from, to)) {
            throw new IllegalArgumentException(from + " is never " + to);
        }
        if (from.kind().isText()) {
            return parse((String) value, to);
        }
        if (to.kind().isNested()) {
            return nested(value, from, to, mayLackFields);
        }
        if (to.kind().isText()) {
            return parse(ValueText.of(value, from), to);
        }
        if (to.kind().isFloat()) {
            return toFloat((Number) value, from, to);
        }
        return to.kind().isBinary() ? fitted(value, to) : parse(ValueText.of(value, from), to);
    }

    /** The number as a numeric type, or null unless that holds it exactly. */
    public static @Nullable Object exactly(Number value, Type type) {
        try {
            BigDecimal exact = value instanceof Double || value instanceof Float
                    ? new BigDecimal(value.doubleValue())
                    : new BigDecimal(value.toString());
            Object number = parse(exact.stripTrailingZeros().toString(), type);
            boolean rounded = type.kind().isFloat()
                    && number instanceof Number real
                    && new BigDecimal(real.doubleValue()).compareTo(exact) != 0;
            return rounded ? null : number;
        } catch (IllegalArgumentException inexact) {
            return null;
        }
    }

    private static Number toFloat(Number value, Type from, Type to) {
        Number result = to.is(Kind.FP32) ? (Number) value.floatValue() : (Number) value.doubleValue();
        boolean exact = from.kind().isInteger()
                ? new BigDecimal(result.doubleValue()).compareTo(BigDecimal.valueOf(value.longValue())) == 0
                : from.is(Kind.DECIMAL) || Double.compare(result.doubleValue(), value.doubleValue()) == 0;
        if (!exact) {
            throw new IllegalArgumentException(value + " is not " + to);
        }
        return result;
    }

    private static Object nested(Object value, Type from, Type to, boolean mayLackFields) {
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            map.forEach((key, item) -> entries.put(
                    convert(key, from.child(0), to.child(0)),
                    convert(item, from.child(1), to.child(1), mayLackFields)));
            if (entries.size() != map.size()) {
                throw new IllegalArgumentException("two keys became one");
            }
            return entries;
        }
        List<?> items = (List<?>) value;
        List<@Nullable Object> converted = new ArrayList<>();
        if (to.is(Kind.LIST)) {
            items.forEach(item -> converted.add(convert(item, from.child(0), to.child(0), mayLackFields)));
        } else {
            for (int position : fieldPositions("a struct", from, to, mayLackFields)) {
                converted.add(
                        position == Columns.ABSENT
                                ? null
                                : convert(
                                        items.get(position),
                                        from.child(position),
                                        to.child(converted.size()),
                                        mayLackFields));
            }
        }
        return converted;
    }

    /** For each field of the wanted struct, its position in the source's: by name, unless either has no names. */
    public static List<Integer> fieldPositions(String label, Type from, Type to, boolean mayLackFields) {
        if (!from.fieldNames().isEmpty() && !to.fieldNames().isEmpty()) {
            return mayLackFields
                    ? Columns.match(label, to.fieldNames(), from.fieldNames())
                    : Columns.bind(label, to.fieldNames(), from.fieldNames());
        }
        if (from.children().size() != to.children().size()) {
            throw FerryException.queryFailed(
                    label + " is " + from.label() + ", but the plan reads it as " + to.label());
        }
        return IntStream.range(0, to.children().size()).boxed().toList();
    }

    private static Object fitted(Object value, Type type) {
        if (!Values.fits(value, type)) {
            throw new IllegalArgumentException(value + " is not " + type);
        }
        return value;
    }

    private static boolean isMoment(Kind kind) {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_TZ;
    }
}
