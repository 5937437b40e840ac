package dev.ferry.consumer.jdbc;

import dev.ferry.plans.types.Type;

/** The rules that hold for the columns of every database. */
final class Stored {
    /** For a number that declares more digits than a decimal has, or none. A value that needs others is refused. */
    private static final int OPEN_SCALE = 18;

    private Stored() {}

    /** The precision is 0 if none is declared. The scale may be negative, or above the precision. */
    static Type decimal(int precision, int scale) {
        if (precision <= 0) {
            return Type.decimal(Type.MAX_DECIMAL_PRECISION, OPEN_SCALE);
        }
        int fraction = Math.max(scale, 0);
        int digits = Math.max(precision - scale, 0) + fraction;
        return digits <= Type.MAX_DECIMAL_PRECISION
                ? Type.decimal(digits, fraction)
                : Type.decimal(Type.MAX_DECIMAL_PRECISION, Math.min(fraction, OPEN_SCALE));
    }

    /** Ferry's text is never padded. */
    static String unpadded(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }
}
