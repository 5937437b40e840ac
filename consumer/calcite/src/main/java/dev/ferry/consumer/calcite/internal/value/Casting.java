package dev.ferry.consumer.calcite.internal.value;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.ValueText;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.CompoundInterval;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The plan's casts. */
public final class Casting {
    /** Wider than any decimal, and short enough that no exponent in a text makes a huge number. */
    private static final int MAX_DIGITS = 40;

    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,9})?");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d?-");
    private static final Pattern EXTRA_DIGITS = Pattern.compile("(\\.\\d{9})\\d+");
    private static final int NANOSECONDS = 9;

    private Casting() {}

    /** Whether every value of one type is, as it stands, a value of the other. */
    public static boolean keepsValues(Type from, Type to) {
        Kind source = from.kind();
        if (source == Kind.UNBOUND || from.matches(to)) {
            return true;
        }
        if (source.isText() && to.kind().isText()) {
            return to.is(Kind.STRING) || (source != Kind.STRING && from.length() <= to.length());
        }
        if (source.isBinary()) {
            return to.is(Kind.BINARY);
        }
        return to.is(source) && !source.isNested() && from.scale() == to.scale() && from.precision() <= to.precision();
    }

    /** Whether the cast neither fails nor rounds. */
    public static boolean isLossless(Type from, Type to) {
        Kind source = from.kind();
        Kind target = to.kind();
        if (source.isInteger() && target.isInteger()) {
            return Numbers.max(source) <= Numbers.max(target);
        }
        if ((source.isInteger() || source == Kind.DECIMAL) && target == Kind.DECIMAL) {
            int whole = source == Kind.DECIMAL
                    ? from.precision() - from.scale()
                    : Long.toString(Numbers.max(source)).length();
            return from.scale() <= to.scale() && whole <= to.precision() - to.scale();
        }
        return keepsValues(from, to)
                || (target == Kind.FP64 && (source == Kind.FP32 || (source.isInteger() && source != Kind.I64)))
                || (source == Kind.DATE && (target == Kind.TIMESTAMP || target == Kind.TIMESTAMP_TZ));
    }

    /** Casts a value that is not null. It throws IllegalArgumentException for one that the type cannot hold. */
    public static UnaryOperator<Object> of(Type from, Type to) {
        if (keepsValues(from, to)) {
            return value -> value;
        }
        UnaryOperator<Object> cast = find(from, to);
        if (cast == null) {
            throw FerryException.unsupported(
                    "the calcite engine has no cast from " + from.label() + " to " + to.label());
        }
        return value -> {
            try {
                return cast.apply(value);
            } catch (ArithmeticException | DateTimeException e) {
                throw new IllegalArgumentException(e);
            }
        };
    }

    private static @Nullable UnaryOperator<Object> find(Type from, Type to) {
        Kind source = from.kind();
        Kind target = to.kind();
        if (source.isNested() || target.isNested()) {
            return source == target && from.children().size() == to.children().size() ? nested(from, to) : null;
        }
        if (target.isText()) {
            return value -> fitted(text(value, from), to);
        }
        if (source.isText()) {
            return value -> parse((String) value, to);
        }
        if (source.isNumeric() && target.isNumeric()) {
            return value -> number((Number) value, to);
        }
        if (source == Kind.BOOLEAN && target.isNumeric()) {
            return value -> number((Boolean) value ? 1 : 0, to);
        }
        if (source.isNumeric() && target == Kind.BOOLEAN) {
            return value -> ((Number) value).doubleValue() != 0;
        }
        if (source.isBinary() && target.isBinary()) {
            return value -> fitted(value, to);
        }
        if (source.isInterval() && target.isInterval()) {
            return value -> interval(value, to);
        }
        if (source == Kind.TIME && target == Kind.TIME) {
            return value -> truncated((LocalTime) value, to);
        }
        boolean fromTimestamp = source == Kind.TIMESTAMP || source == Kind.TIMESTAMP_TZ;
        boolean toMoment = target == Kind.DATE || target == Kind.TIMESTAMP || target == Kind.TIMESTAMP_TZ;
        return (fromTimestamp && target == Kind.TIME) || (toMoment && (fromTimestamp || source == Kind.DATE))
                ? value -> moment(local(value), to)
                : null;
    }

    private static UnaryOperator<Object> nested(Type from, Type to) {
        List<UnaryOperator<Object>> parts = IntStream.range(0, to.children().size())
                .mapToObj(i -> of(from.child(i), to.child(i)))
                .toList();
        if (to.is(Kind.MAP)) {
            return value -> {
                List<@Nullable Object> entries = new ArrayList<>();
                ((Map<?, ?>) value).forEach((key, item) -> {
                    entries.add(parts.get(0).apply(key));
                    entries.add(item == null ? null : parts.get(1).apply(item));
                });
                return map(entries);
            };
        }
        return value -> {
            List<@Nullable Object> items = new ArrayList<>();
            for (Object item : (List<?>) value) {
                Checkpoint.pass();
                items.add(
                        item == null
                                ? null
                                : parts.get(to.is(Kind.LIST) ? 0 : items.size()).apply(item));
            }
            return items;
        };
    }

    /** A map of keys and values in turn. It throws IllegalArgumentException for a key that is null or repeated. */
    public static Map<Object, @Nullable Object> map(List<@Nullable Object> entries) {
        Map<Object, @Nullable Object> map = new LinkedHashMap<>();
        Set<Key> keys = new HashSet<>();
        for (int i = 0; i < entries.size(); i += 2) {
            Object key = entries.get(i);
            if (key == null || !keys.add(Key.of(key))) {
                throw new IllegalArgumentException(
                        key == null ? "a map's key is null" : "a map has the key " + key + " twice");
            }
            map.put(key, entries.get(i + 1));
        }
        return map;
    }

    private static Object number(Number value, Type to) {
        Kind kind = to.kind();
        if (kind.isFloat()) {
            Number result = kind == Kind.FP32 ? (Number) value.floatValue() : (Number) value.doubleValue();
            if (Double.isInfinite(result.doubleValue()) && Double.isFinite(value.doubleValue())) {
                throw new IllegalArgumentException();
            }
            return result;
        }
        boolean isFloat = value instanceof Double || value instanceof Float;
        BigDecimal exact = isFloat && kind.isInteger() ? new BigDecimal(value.doubleValue()) : Numbers.exact(value);
        int wholeDigits = exact.precision() - exact.scale();
        if (wholeDigits > MAX_DIGITS && exact.signum() != 0) {
            throw new IllegalArgumentException();
        }
        BigDecimal rounded =
                (wholeDigits < -MAX_DIGITS ? BigDecimal.ZERO : exact).setScale(to.scale(), RoundingMode.HALF_UP);
        if (kind == Kind.DECIMAL) {
            return fitted(rounded, to);
        }
        Number narrowed = Numbers.integer(rounded.longValueExact(), kind);
        if (narrowed.longValue() != rounded.longValue()) {
            throw new IllegalArgumentException();
        }
        return narrowed;
    }

    private static String text(Object value, Type from) {
        if (value instanceof ByteString bytes) {
            if (!bytes.isValidUtf8()) {
                throw new IllegalArgumentException();
            }
            return bytes.toStringUtf8();
        }
        String text = ValueText.of(value, from);
        // As in SQL, where results have ISO 8601.
        return from.is(Kind.TIMESTAMP) || from.is(Kind.TIMESTAMP_TZ)
                ? text.replace('T', ' ').replace("+00:00", "+00")
                : text;
    }

    private static Object parse(String given, Type to) {
        Kind kind = to.kind();
        if (kind.isBinary()) {
            return fitted(ByteString.copyFromUtf8(given), to);
        }
        String text = given.strip();
        if (kind.isInteger() || kind == Kind.DECIMAL) {
            if (!NUMBER.matcher(text).matches()) {
                throw new IllegalArgumentException();
            }
            return number(new BigDecimal(text), to);
        }
        // A file may spell a date with slashes or a longer year, but a cast reads only these forms.
        boolean isMoment = kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_TZ;
        if (isMoment && !DATE.matcher(text).lookingAt()) {
            throw new IllegalArgumentException();
        }
        Type widest = kind == Kind.DATE
                ? Type.timestamp(NANOSECONDS)
                : kind.hasSubseconds() ? Type.of(kind, NANOSECONDS) : to;
        Object value = Conversions.parse(
                kind.isFloat() ? text : EXTRA_DIGITS.matcher(text).replaceFirst("$1"), widest);
        if (value == null) {
            throw new IllegalArgumentException();
        }
        return of(widest, to).apply(value);
    }

    private static Object interval(Object value, Type to) {
        CompoundInterval both = value instanceof CompoundInterval given
                ? given
                : value instanceof Period months
                        ? new CompoundInterval(months, Duration.ZERO)
                        : new CompoundInterval(Period.ZERO, (Duration) value);
        Duration unit = Duration.ofNanos(Values.nanosPerUnit(to.precision()));
        Duration size = both.time().abs();
        Duration kept = size.minusNanos(size.toNanosPart() % unit.toNanos());
        Duration time = both.time().isNegative() ? kept.negated() : kept;
        if (to.is(Kind.INTERVAL_COMPOUND)) {
            return new CompoundInterval(both.months(), time);
        }
        if (to.is(Kind.INTERVAL_YEAR) ? !both.time().isZero() : !both.months().isZero()) {
            throw new IllegalArgumentException();
        }
        return to.is(Kind.INTERVAL_YEAR) ? both.months() : time;
    }

    /** A date, a time or a timestamp on the clock of UTC. A time falls on the first day of 1970. */
    public static LocalDateTime local(Object value) {
        if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        }
        if (value instanceof LocalTime time) {
            return time.atDate(LocalDate.EPOCH);
        }
        return value instanceof Instant instant
                ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
                : (LocalDateTime) value;
    }

    /** The reverse of {@link #local}. It drops what the type does not hold. */
    public static Object moment(LocalDateTime value, Type to) {
        return switch (to.kind()) {
            case DATE -> value.toLocalDate();
            case TIME -> truncated(value.toLocalTime(), to);
            case TIMESTAMP -> truncated(value, to);
            default -> truncated(value.toInstant(ZoneOffset.UTC), to);
        };
    }

    public static Temporal truncated(Temporal value, Type to) {
        int nanos = value.get(ChronoField.NANO_OF_SECOND);
        return value.with(ChronoField.NANO_OF_SECOND, nanos - nanos % Values.nanosPerUnit(to.precision()));
    }

    private static Object fitted(Object value, Type to) {
        if (!Values.fits(value, to)) {
            throw new IllegalArgumentException();
        }
        return value;
    }
}
