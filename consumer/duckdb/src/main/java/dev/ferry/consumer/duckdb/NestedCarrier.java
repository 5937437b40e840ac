package dev.ferry.consumer.duckdb;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.ferry.plans.types.CompoundInterval;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Period;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Carries nested values and intervals into DuckDB as JSON, since the driver's vectors cannot hold them. */
final class NestedCarrier {
    private static final Type INTERVAL_PARTS = Type.struct(List.of(Type.I32, Type.decimal(28, 9)));

    private NestedCarrier() {}

    static String text(Object value, Type type) {
        return json(value, type).toString();
    }

    private static JsonElement json(@Nullable Object value, Type type) {
        if (value == null) {
            return com.google.gson.JsonNull.INSTANCE;
        }
        JsonArray items = new JsonArray();
        switch (type.kind()) {
            case LIST -> ((List<?>) value).forEach(item -> items.add(json(item, type.child(0))));
            case MAP ->
                ((Map<?, ?>) value).forEach((key, item) -> items.add(json(Arrays.asList(key, item), entry(type))));
            case STRUCT -> {
                JsonObject fields = new JsonObject();
                ((List<?>) value)
                        .forEach(field -> fields.add("f" + fields.size(), json(field, type.child(fields.size()))));
                return fields;
            }
            case INTERVAL_YEAR, INTERVAL_DAY, INTERVAL_COMPOUND -> {
                return json(parts(value), INTERVAL_PARTS);
            }
            default -> {
                return new com.google.gson.JsonPrimitive(Vectors.carriedText(value, type));
            }
        }
        return items;
    }

    private static List<Object> parts(Object value) {
        CompoundInterval interval = value instanceof CompoundInterval both
                ? both
                : value instanceof Period months
                        ? new CompoundInterval(months, Duration.ZERO)
                        : new CompoundInterval(Period.ZERO, (Duration) value);
        return List.of(
                (int) interval.months().toTotalMonths(),
                BigDecimal.valueOf(interval.time().toSeconds())
                        .add(BigDecimal.valueOf(interval.time().toNanosPart(), 9)));
    }

    private static Type entry(Type map) {
        return Type.struct(map.children());
    }

    /** SQL for the value that the text carries. */
    static String value(String text, Type type) {
        return Sql.cast(rebuilt("from_json(" + text + ", " + Sql.text(shape(type)) + ")", type), type);
    }

    private static String shape(Type type) {
        return switch (type.kind()) {
            case LIST -> "[" + shape(type.child(0)) + "]";
            case MAP -> "[" + shape(entry(type)) + "]";
            case STRUCT ->
                "{"
                        + Sql.join(
                                Math.max(1, type.children().size()),
                                i -> "\"f" + i + "\": "
                                        + shape(type.children().isEmpty() ? Type.STRING : type.child(i)))
                        + "}";
            default -> type.kind().isInterval() ? shape(INTERVAL_PARTS) : "\"VARCHAR\"";
        };
    }

    private static String rebuilt(String json, Type type) {
        IntFunction<String> part = i -> rebuilt(Nesting.field(json, i), INTERVAL_PARTS.child(i));
        return switch (type.kind()) {
            case LIST -> Nesting.list(json, item -> rebuilt(item, type.child(0)));
            case MAP -> "map_from_entries(" + rebuilt(json, Type.list(entry(type))) + ")";
            case STRUCT ->
                Nesting.struct(json, type.children().size(), i -> rebuilt(Nesting.field(json, i), type.child(i)));
            case INTERVAL_YEAR, INTERVAL_DAY, INTERVAL_COMPOUND ->
                Intervals.of(part.apply(0), part.apply(1), type, "NULL");
            case DATE -> "(DATE '1970-01-01' + CAST(" + json + " AS INTEGER))";
            default -> Vectors.fromCarrier(Sql.cast(json, Vectors.carrier(type)), type);
        };
    }
}
