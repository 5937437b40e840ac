package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Packing;
import dev.ferry.consumer.calcite.internal.value.Numbers;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Sums, differences, products and casts of packed numbers, where the result is exact or a float of the usual rounding. */
public final class BulkNumbers {
    private static final int LONG_DIGITS = 18;
    private static final long EXACT_IN_DOUBLE = 1L << 52;
    private static final long[] TENS =
            LongStream.iterate(1, ten -> ten * 10).limit(LONG_DIGITS + 1).toArray();

    enum Operation {
        ADD,
        SUBTRACT,
        MULTIPLY
    }

    private BulkNumbers() {}

    static Bulk arithmetic(Operation operation, Type result) {
        return (arguments, size) -> {
            Column left = arguments[0];
            Column right = arguments[1];
            if (result.kind().isFloat()) {
                return result.is(Kind.FP64) && left.packing() == Packing.FP64 && right.packing() == Packing.FP64
                        ? real(operation, left, right, size)
                        : null;
            }
            try {
                return exact(operation, left, right, size, result);
            } catch (ArithmeticException beyondLong) {
                return null;
            }
        };
    }

    private static Column real(Operation operation, Column left, Column right, int size) {
        long[] results = new long[size];
        for (int row = 0; row < size; row++) {
            double x = Double.longBitsToDouble(left.numbers()[row]);
            double y = Double.longBitsToDouble(right.numbers()[row]);
            results[row] = Double.doubleToRawLongBits(
                    operation == Operation.ADD ? x + y : operation == Operation.SUBTRACT ? x - y : x * y);
        }
        return new Column(Packing.FP64, results, Bulk.nulls(left, right, size));
    }

    private static @Nullable Column exact(Operation operation, Column left, Column right, int size, Type result) {
        Packing first = left.packing();
        Packing second = right.packing();
        if (first == null || second == null || !first.isExact() || !second.isExact()) {
            return null;
        }
        boolean multiplies = operation == Operation.MULTIPLY;
        int scale = multiplies ? first.scale() + second.scale() : Math.max(first.scale(), second.scale());
        long[] these = scaled(left.numbers(), size, multiplies ? 0 : scale - first.scale());
        long[] those = scaled(right.numbers(), size, multiplies ? 0 : scale - second.scale());
        long[] results = new long[size];
        if (multiplies) {
            for (int row = 0; row < size; row++) {
                results[row] = Math.multiplyExact(these[row], those[row]);
            }
        } else if (operation == Operation.ADD) {
            for (int row = 0; row < size; row++) {
                results[row] = Math.addExact(these[row], those[row]);
            }
        } else {
            for (int row = 0; row < size; row++) {
                results[row] = Math.subtractExact(these[row], those[row]);
            }
        }
        return fitted(results, Bulk.nulls(left, right, size), size, scale, result);
    }

    private static long[] scaled(long[] numbers, int size, int zeros) {
        if (zeros == 0) {
            return numbers;
        }
        if (zeros < 0 || zeros > LONG_DIGITS) {
            throw new ArithmeticException();
        }
        long[] results = new long[size];
        for (int row = 0; row < size; row++) {
            results[row] = Math.multiplyExact(numbers[row], TENS[zeros]);
        }
        return results;
    }

    private static @Nullable Column fitted(long[] digits, boolean @Nullable [] nulls, int size, int scale, Type type) {
        long[] numbers = scaled(digits, size, type.scale() - scale);
        long most = type.is(Kind.DECIMAL) && type.precision() <= LONG_DIGITS
                ? TENS[type.precision()] - 1
                : Numbers.max(type.kind());
        for (int row = 0; most < Long.MAX_VALUE && row < size; row++) {
            if (numbers[row] > most || numbers[row] < -most) {
                return null;
            }
        }
        return new Column(Objects.requireNonNull(Packing.of(type)), numbers, nulls);
    }

    /** Integers or decimals in another numeric type, or null if that takes more than adding zeros or one division. */
    public static @Nullable Column cast(Column column, int size, Type to) {
        Packing from = column.packing();
        if (from == null || !from.isExact()) {
            return null;
        }
        if (to.is(Kind.FP64)) {
            return from.scale() <= LONG_DIGITS ? toDoubles(column, size, TENS[from.scale()]) : null;
        }
        try {
            return to.is(Kind.DECIMAL) || to.kind().isInteger()
                    ? fitted(column.numbers(), column.nulls(), size, from.scale(), to)
                    : null;
        } catch (ArithmeticException roundsOrOverflows) {
            return null;
        }
    }

    /** Where both are exact as doubles, their quotient is the nearest. */
    private static @Nullable Column toDoubles(Column column, int size, long unit) {
        long[] results = new long[size];
        for (int row = 0; row < size; row++) {
            long digits = column.numbers()[row];
            if (digits >= EXACT_IN_DOUBLE || digits <= -EXACT_IN_DOUBLE) {
                return null;
            }
            results[row] = Double.doubleToRawLongBits((double) digits / (double) unit);
        }
        return new Column(Packing.FP64, results, column.nulls());
    }
}
