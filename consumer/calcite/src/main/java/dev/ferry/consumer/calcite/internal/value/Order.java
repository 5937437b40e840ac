package dev.ferry.consumer.calcite.internal.value;

import com.google.protobuf.ByteString;
import dev.ferry.plans.types.CompoundInterval;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The one order and equality of values. NaN equals itself and is above every number, the zeros are equal, text goes by
 * code point, and null is above all else.
 */
public final class Order {
    private Order() {}

    public static int compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left == null, right == null);
        }
        if (left instanceof Long number) {
            return number.compareTo((Long) right);
        }
        if (left instanceof Integer number) {
            return number.compareTo((Integer) right);
        }
        if (left instanceof BigDecimal number) {
            return number.compareTo((BigDecimal) right);
        }
        if (left instanceof LocalDate date) {
            return date.compareTo((LocalDate) right);
        }
        if (left instanceof String text) {
            return compareText(text, (String) right);
        }
        if (left instanceof Number number) {
            return Double.compare(number.doubleValue() + 0.0, ((Number) right).doubleValue() + 0.0);
        }
        return compareRare(left, right);
    }

    private static int compareRare(Object left, Object right) {
        if (left instanceof Boolean truth) {
            return truth.compareTo((Boolean) right);
        }
        if (left instanceof LocalDateTime time) {
            return time.compareTo((LocalDateTime) right);
        }
        if (left instanceof Instant time) {
            return time.compareTo((Instant) right);
        }
        if (left instanceof LocalTime time) {
            return time.compareTo((LocalTime) right);
        }
        if (left instanceof Duration length) {
            return length.compareTo((Duration) right);
        }
        if (left instanceof Period months) {
            return Long.compare(months.toTotalMonths(), ((Period) right).toTotalMonths());
        }
        if (left instanceof ByteString bytes) {
            return ByteString.unsignedLexicographicalComparator().compare(bytes, (ByteString) right);
        }
        if (left instanceof UUID) {
            return left.toString().compareTo(right.toString());
        }
        List<?> these = parts(left);
        List<?> those = parts(right);
        for (int i = 0; i < Math.min(these.size(), those.size()); i++) {
            int order = compare(these.get(i), those.get(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(these.size(), those.size());
    }

    private static List<?> parts(Object nested) {
        if (nested instanceof CompoundInterval interval) {
            return List.of(interval.months(), interval.time());
        }
        if (nested instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
                    .toList();
        }
        return (List<?>) nested;
    }

    private static int compareText(String left, String right) {
        for (int i = 0; i < Math.min(left.length(), right.length()); i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }

    public static boolean equal(@Nullable Object left, @Nullable Object right) {
        return left instanceof String ? left.equals(right) : compare(left, right) == 0;
    }

    /** Whether two rows are equal in the columns from one to before another. */
    public static boolean equal(@Nullable Object[] left, @Nullable Object[] right, int from, int to) {
        return Arrays.equals(left, from, to, right, from, to, Order::compare);
    }

    /** Equal values of one type have one hash. */
    public static int hash(@Nullable Object value) {
        if (value instanceof Long || value instanceof Integer || value instanceof String) {
            return value.hashCode();
        }
        if (value instanceof Double || value instanceof Float) {
            return Double.hashCode(((Number) value).doubleValue() + 0.0);
        }
        if (value instanceof Period months) {
            return Long.hashCode(months.toTotalMonths());
        }
        if (value instanceof List<?> || value instanceof Map<?, ?> || value instanceof CompoundInterval) {
            return hashAll(parts(value).toArray());
        }
        return Objects.hashCode(value);
    }

    public static int hashAll(@Nullable Object[] values) {
        int hash = 0;
        for (Object value : values) {
            hash = combine(hash, value);
        }
        return hash;
    }

    /** The multiplier is large, or pairs of small integers would collide. */
    private static int combine(int hash, @Nullable Object value) {
        return hash * 0x9E3779B1 + hash(value);
    }

    public static Comparator<@Nullable Object> of(boolean descending, boolean nullsFirst) {
        return (left, right) -> {
            if (left == null || right == null) {
                return nullsFirst ? compare(right, left) : compare(left, right);
            }
            return descending ? compare(right, left) : compare(left, right);
        };
    }

    /** Orders rows by the given columns, each under its own order. */
    public static Comparator<@Nullable Object[]> ofRows(int[] columns, List<Comparator<@Nullable Object>> orders) {
        return (left, right) -> {
            for (int i = 0; i < columns.length; i++) {
                int order = orders.get(i).compare(left[columns[i]], right[columns[i]]);
                if (order != 0) {
                    return order;
                }
            }
            return 0;
        };
    }
}
