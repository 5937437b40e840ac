package dev.ferry.consumer.api.internal.validate;

import com.google.protobuf.ByteString;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Orders that bring equal values of one column together. They mean nothing else. */
final class RowOrder {
    private RowOrder() {}

    /** Zero only for equal values. */
    @SuppressWarnings("unchecked") // The values of a column have one class.
    static int exactly(@Nullable Object a, @Nullable Object b) {
        if (a == null || b == null) {
            return Boolean.compare(a != null, b != null);
        }
        if (a instanceof Comparable<?> comparable) {
            return ((Comparable<Object>) comparable).compareTo(b);
        }
        if (a instanceof ByteString x && b instanceof ByteString y) {
            return ByteString.unsignedLexicographicalComparator().compare(x, y);
        }
        return a instanceof List<?> || a instanceof Map<?, ?>
                ? byItems(a, b, RowOrder::exactly)
                : a.toString().compareTo(b.toString());
    }

    /** With floats at single precision, at which most of the engines' differences vanish. */
    static int byFloats(@Nullable Object a, @Nullable Object b) {
        if (a == null || b == null) {
            return exactly(a, b);
        }
        if (a instanceof Double || a instanceof Float) {
            // Adding zero makes the two zeros one.
            return Float.compare(((Number) a).floatValue() + 0f, ((Number) b).floatValue() + 0f);
        }
        return a instanceof List<?> || a instanceof Map<?, ?> ? byItems(a, b, RowOrder::byFloats) : exactly(a, b);
    }

    private static int byItems(Object a, Object b, Comparator<@Nullable Object> items) {
        List<?> x = items(a);
        List<?> y = items(b);
        int order = Integer.compare(x.size(), y.size());
        for (int i = 0; order == 0 && i < x.size(); i++) {
            order = items.compare(x.get(i), y.get(i));
        }
        return order;
    }

    private static List<?> items(Object value) {
        return value instanceof Map<?, ?> map
                ? map.entrySet().stream()
                        .sorted((left, right) -> exactly(left.getKey(), right.getKey()))
                        .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
                        .toList()
                : (List<?>) value;
    }
}
