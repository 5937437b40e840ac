package dev.ferry.consumer.delta.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a file's statistics prove of a column. Writers round them and cut them short, so each bound is moved outward
 * by as much as that can hide. What is missing or cannot be read proves nothing.
 */
final class FileStatistics {
    private static final ObjectReader JSON =
            new ObjectMapper().reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    private static final int DOUBLE_DIGITS = 14;
    private static final int LAST_ASCII = 0x7F;

    /** Until then some zones' offsets had seconds, which a writer may leave out. */
    private static final Instant WHOLE_MINUTES = Instant.parse("1973-01-01T00:00:00Z");

    private final @Nullable String text;
    private @Nullable JsonNode parsed;

    FileStatistics(@Nullable String text) {
        this.text = text;
    }

    private JsonNode root() {
        if (parsed == null) {
            try {
                parsed = JSON.readTree(Objects.requireNonNullElse(text, "{}"));
            } catch (JsonProcessingException provesNothing) {
                parsed = MissingNode.getInstance();
            }
        }
        return parsed;
    }

    boolean mayHaveNulls(DeltaColumn column) {
        return count(root().path("nullCount").path(column.physicalName())) != 0;
    }

    boolean mayHaveValues(DeltaColumn column) {
        long rows = count(root().path("numRecords"));
        return rows < 0 || count(root().path("nullCount").path(column.physicalName())) != rows;
    }

    private static long count(JsonNode node) {
        return node.isIntegralNumber() ? node.longValue() : -1;
    }

    /** No value is less than this. */
    @Nullable
    Point least(DeltaColumn column) {
        return bound(root().path("minValues").path(column.physicalName()), column.type(), false);
    }

    /** No value but NaN is greater than this. */
    @Nullable
    Point greatest(DeltaColumn column) {
        return bound(root().path("maxValues").path(column.physicalName()), column.type(), true);
    }

    private static @Nullable Point bound(JsonNode node, Type type, boolean upper) {
        if (type.kind().isNumeric()) {
            return node.isNumber() ? number(node.decimalValue(), type, upper) : null;
        }
        if (!node.isTextual()) {
            return null;
        }
        String text = node.textValue();
        return type.kind().isText()
                ? (upper ? Point.pastAllThatStartWith(prefix(text)) : Point.of(text))
                : moment(text, type, upper);
    }

    private static @Nullable Point number(BigDecimal value, Type type, boolean upper) {
        if (type.kind().isFloat()) {
            // A double may have been a float when its statistics were written.
            return Point.of(upper ? Math.nextUp(value.floatValue()) : Math.nextDown(value.floatValue()));
        }
        if (!type.is(Kind.DECIMAL)) {
            return Point.of(value);
        }
        // deltalake writes a decimal as a double or a long, so the last long may stand for more.
        if (value.compareTo(BigDecimal.valueOf(upper ? Long.MAX_VALUE : Long.MIN_VALUE)) == 0) {
            return null;
        }
        BigDecimal error = value.abs().scaleByPowerOfTen(-DOUBLE_DIGITS);
        return Point.of(upper ? value.add(error) : value.subtract(error));
    }

    /** A writer may put a high character after a prefix, and not every one is high enough. */
    private static String prefix(String text) {
        return !text.isEmpty() && text.codePointBefore(text.length()) >= LAST_ASCII
                ? text.substring(0, text.offsetByCodePoints(text.length(), -1))
                : text;
    }

    private static @Nullable Point moment(String text, Type type, boolean upper) {
        if (text.isBlank() || (type.is(Kind.TIMESTAMP_TZ) && !WallClocks.hasOffset(text))) {
            return null;
        }
        try {
            Instant instant = (Instant) Objects.requireNonNull(Conversions.parse(text, Type.timestampTz(9)));
            Duration error = type.is(Kind.DATE)
                    ? Duration.ZERO
                    : instant.isBefore(WHOLE_MINUTES) ? Duration.ofMinutes(1) : Duration.ofMillis(1);
            return Point.of(upper ? instant.plus(error) : instant.minus(error));
        } catch (IllegalArgumentException provesNothing) {
            return null;
        }
    }
}
