package dev.ferry.consumer.calcite.internal.value;

import dev.ferry.consumer.api.spi.ValueText;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;

/** Moves numbers between the classes that hold them. */
public final class Numbers {
    private Numbers() {}

    /** The number as a decimal. A float must be finite, and counts as the shortest decimal that prints it. */
    public static BigDecimal exact(Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        if (number instanceof Double || number instanceof Float) {
            return new BigDecimal(ValueText.of(number, number instanceof Double ? Type.FP64 : Type.FP32));
        }
        return BigDecimal.valueOf(number.longValue());
    }

    /** The low bits of the value, in the class of an integer kind. */
    public static Number integer(long value, Kind kind) {
        return switch (kind) {
            case I8 -> (byte) value;
            case I16 -> (short) value;
            case I32 -> (int) value;
            default -> value;
        };
    }

    /** The nearest value in the class of a float kind. */
    public static Number real(double value, Kind kind) {
        if (kind == Kind.FP32) {
            return (float) value;
        }
        return value;
    }

    public static long max(Kind kind) {
        return switch (kind) {
            case I8 -> Byte.MAX_VALUE;
            case I16 -> Short.MAX_VALUE;
            case I32 -> Integer.MAX_VALUE;
            default -> Long.MAX_VALUE;
        };
    }
}
