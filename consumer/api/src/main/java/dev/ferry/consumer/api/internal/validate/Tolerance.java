package dev.ferry.consumer.api.internal.validate;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** When two engines' values count as the same. Floats may differ, since engines add them up in different orders. */
final class Tolerance {
    private static final double FP64 = 1e-9;
    private static final double FP32 = 1e-5;

    /** Below this size the tolerance stops shrinking, or a sum that cancels to about zero would never agree. */
    private static final double SMALL = 1e-3;

    private Tolerance() {}

    static boolean sameRow(@Nullable Object[] a, @Nullable Object[] b) {
        for (int i = 0; i < a.length; i++) {
            if (!same(a[i], b[i])) {
                return false;
            }
        }
        return true;
    }

    static boolean same(@Nullable Object a, @Nullable Object b) {
        if (a instanceof Double x && b instanceof Double y) {
            return near(x, y, FP64);
        }
        if (a instanceof Float x && b instanceof Float y) {
            return near(x, y, FP32);
        }
        if (a instanceof List<?> x && b instanceof List<?> y) {
            return x.size() == y.size() && IntStream.range(0, x.size()).allMatch(i -> same(x.get(i), y.get(i)));
        }
        if (a instanceof Map<?, ?> x && b instanceof Map<?, ?> y) {
            return x.keySet().equals(y.keySet()) && x.keySet().stream().allMatch(key -> same(x.get(key), y.get(key)));
        }
        return Objects.equals(a, b);
    }

    private static boolean near(double a, double b, double tolerance) {
        if (!Double.isFinite(a) || !Double.isFinite(b)) {
            return Double.compare(a, b) == 0;
        }
        return Math.abs(a - b) <= tolerance * Math.max(SMALL, Math.max(Math.abs(a), Math.abs(b)));
    }
}
