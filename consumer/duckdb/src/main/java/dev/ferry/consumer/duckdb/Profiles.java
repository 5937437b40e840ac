package dev.ferry.consumer.duckdb;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ferry.consumer.api.spi.Profile;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the JSON of EXPLAIN ANALYZE. */
final class Profiles {
    private static final Set<String> WRAPPERS = Set.of("RESULT_COLLECTOR", "EXPLAIN_ANALYZE");
    private static final double NANOS_PER_SECOND = 1e9;

    private Profiles() {}

    static Optional<Profile> parse(String json) {
        JsonArray operators = JsonParser.parseString(json).getAsJsonObject().getAsJsonArray("operator");
        if (operators == null || operators.isEmpty()) {
            return Optional.empty();
        }
        Profile top = operator(operators.get(0).getAsJsonObject());
        while (WRAPPERS.contains(top.operator()) && top.inputs().size() == 1) {
            top = top.inputs().get(0);
        }
        return Optional.of(top);
    }

    private static Profile operator(JsonObject json) {
        Map<String, String> details = new LinkedHashMap<>();
        json.getAsJsonObject("extra_info").asMap().forEach((key, value) -> details.put(key, text(value)));
        List<JsonElement> children =
                json.has("children") ? json.getAsJsonArray("children").asList() : List.of();
        return new Profile(
                json.get("type").getAsString(),
                details,
                json.get("intermediate_rows").getAsLong(),
                Duration.ofNanos(Math.round(json.get("timing").getAsDouble() * NANOS_PER_SECOND)),
                children.stream()
                        .map(child -> operator(child.getAsJsonObject()))
                        .toList());
    }

    private static String text(JsonElement value) {
        if (value.isJsonArray()) {
            return value.getAsJsonArray().asList().stream().map(Profiles::text).collect(Collectors.joining(", "));
        }
        return value.isJsonPrimitive() ? value.getAsString() : value.toString();
    }
}
