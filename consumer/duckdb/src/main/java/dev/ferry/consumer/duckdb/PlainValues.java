package dev.ferry.consumer.duckdb;

import dev.ferry.plans.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * The spellings of a type's values that DuckDB's reader neither rounds nor cuts.
 *
 * @param wholeDigits of an exact number, or else {@link #DATE}, {@link #TIMESTAMP} or {@link #FLOAT}
 */
record PlainValues(int wholeDigits, int fractionDigits) {
    private static final int DATE = -1;
    private static final int TIMESTAMP = -2;
    private static final int FLOAT = -3;
    private static final String MOMENT = "0000-00-00 00:00:00";
    private static final int DATE_LENGTH = 10;

    /** Null for a type whose values are always checked in SQL. */
    static @Nullable PlainValues of(Type type) {
        return switch (type.kind()) {
            case I8 -> new PlainValues(3, 0);
            case I16 -> new PlainValues(5, 0);
            case I32 -> new PlainValues(10, 0);
            case I64 -> new PlainValues(19, 0);
            case DECIMAL -> new PlainValues(Math.max(1, type.precision() - type.scale()), type.scale());
            case FP32, FP64 -> new PlainValues(FLOAT, 0);
            case DATE -> new PlainValues(DATE, 0);
            case TIMESTAMP -> Moments.inNanos(type) ? null : new PlainValues(TIMESTAMP, type.precision());
            default -> null;
        };
    }

    /** A value that passes may still be out of range, which the reader does report. */
    boolean has(byte[] bytes, int from, int to) {
        if (from == to) {
            return false;
        }
        if (wholeDigits == FLOAT) {
            return hasFloat(bytes, from, to);
        }
        if (wholeDigits < 0) {
            return hasMoment(bytes, from, to);
        }
        int start = bytes[from] == '-' ? from + 1 : from;
        int point = afterDigits(bytes, start, to);
        return point > start && point - start <= wholeDigits && hasFraction(bytes, point, to);
    }

    /** The reader would take +-2 and 1_2 for numbers. */
    private static boolean hasFloat(byte[] bytes, int from, int to) {
        for (int at = afterDigits(bytes, from, to); at < to; at = afterDigits(bytes, at + 1, to)) {
            byte b = bytes[at];
            if (b != '.' && b != '-' && b != 'e' && b != 'E' && (b != '+' || at == from)) {
                return false;
            }
        }
        return bytes[to - 1] >= '0' && bytes[to - 1] <= '9';
    }

    private boolean hasMoment(byte[] bytes, int from, int to) {
        int length = wholeDigits == DATE ? DATE_LENGTH : MOMENT.length();
        if (to - from < length) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            byte b = bytes[from + i];
            char expected = MOMENT.charAt(i);
            if (expected == '0' ? b < '0' || b > '9' : b != expected && !(expected == ' ' && b == 'T')) {
                return false;
            }
        }
        return hasFraction(bytes, from + length, to);
    }

    private boolean hasFraction(byte[] bytes, int point, int to) {
        return point == to
                || (bytes[point] == '.'
                        && point + 1 < to
                        && to - point - 1 <= fractionDigits
                        && afterDigits(bytes, point + 1, to) == to);
    }

    private static int afterDigits(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at;
    }
}
