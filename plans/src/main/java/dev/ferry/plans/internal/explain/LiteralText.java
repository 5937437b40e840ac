package dev.ferry.plans.internal.explain;

import com.google.protobuf.ByteString;
import dev.ferry.plans.types.CompoundInterval;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes constants much as SQL does. */
public final class LiteralText {
    private LiteralText() {}

    public static String of(@Nullable Object value, Type type) {
        if (value == null) {
            return "NULL";
        }
        return switch (type.kind()) {
            case STRING, VARCHAR, FIXED_CHAR -> "'" + value.toString().replace("'", "''") + "'";
            case DECIMAL -> ((BigDecimal) value).toPlainString();
            case BINARY, FIXED_BINARY -> "X'" + HexFormat.of().formatHex(((ByteString) value).toByteArray()) + "'";
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, UUID -> type.kind() + " '" + value + "'";
            case INTERVAL_YEAR -> "INTERVAL '" + value + "'";
            case INTERVAL_DAY -> "INTERVAL '" + days((Duration) value) + "'";
            case INTERVAL_COMPOUND ->
                "INTERVAL '" + ((CompoundInterval) value).months() + " " + days(((CompoundInterval) value).time())
                        + "'";
            case LIST ->
                ((List<?>) value)
                        .stream().map(item -> of(item, type.child(0))).collect(Collectors.joining(", ", "[", "]"));
            case STRUCT ->
                IntStream.range(0, type.children().size())
                        .mapToObj(i -> of(((List<?>) value).get(i), type.child(i)))
                        .collect(Collectors.joining(", ", "struct(", ")"));
            case MAP ->
                ((Map<?, ?>) value)
                        .entrySet().stream()
                                .map(entry ->
                                        of(entry.getKey(), type.child(0)) + ": " + of(entry.getValue(), type.child(1)))
                                .collect(Collectors.joining(", ", "{", "}"));
            default -> value.toString();
        };
    }

    private static String days(Duration time) {
        Duration rest = time.minusDays(time.toDays());
        return time.toDays() == 0
                ? time.toString()
                : "P" + time.toDays() + "D"
                        + (rest.isZero() ? "" : rest.toString().substring(1));
    }
}
