package dev.ferry.consumer.delta.internal;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A value's place in Ferry's order of numbers, of moments or of text, whatever its exact type. */
final class Point {
    private static final byte[] NO_TEXT = {};

    private final BigDecimal number;
    private final byte[] text;

    private Point(BigDecimal number, byte[] text) {
        this.number = number;
        this.text = text;
    }

    /** None for null, NaN, an infinity or a value of another kind. */
    static @Nullable Point of(@Nullable Object value) {
        if (value instanceof String text) {
            return new Point(BigDecimal.ZERO, text.getBytes(StandardCharsets.UTF_8));
        } else if (value instanceof BigDecimal number) {
            return new Point(number, NO_TEXT);
        } else if (value instanceof Double || value instanceof Float) {
            double real = ((Number) value).doubleValue();
            return Double.isFinite(real) ? of(new BigDecimal(real)) : null;
        } else if (value instanceof Number integer) {
            return of(BigDecimal.valueOf(integer.longValue()));
        } else if (value instanceof LocalDate date) {
            return of(date.atStartOfDay());
        } else if (value instanceof LocalDateTime time) {
            return of(time.toInstant(ZoneOffset.UTC));
        }
        return value instanceof Instant instant
                ? of(BigDecimal.valueOf(instant.getEpochSecond()).add(BigDecimal.valueOf(instant.getNano(), 9)))
                : null;
    }

    static Point pastAllThatStartWith(String prefix) {
        byte[] start = prefix.getBytes(StandardCharsets.UTF_8);
        byte[] past = Arrays.copyOf(start, start.length + 1);
        past[start.length] = (byte) 0xFF; // No UTF-8 has it.
        return new Point(BigDecimal.ZERO, past);
    }

    int compare(Point other) {
        int byNumber = number.compareTo(other.number);
        return byNumber != 0 ? byNumber : Arrays.compareUnsigned(text, other.text);
    }
}
