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
        if (BatchFunction.NAME.equalsIgnoreCase(details.get("Function")) && details.containsKey("Projections")) {
            details.remove("Function");
            details.put("Table", details.get("Projections").replaceFirst("(?s)\\W*(\\w*).*", "$1"));
        }
        List<JsonElement> children =
                json.has("children") ? json.getAsJsonArray("children").asList() : List.of();
        List<Profile> inputs = children.stream()
                .map(child -> operator(child.getAsJsonObject()))
                .toList();
        String type = json.get("type").getAsString();
        // DuckDB counts no rows for these two. A CTE stores its first input, and gives the rows of its last.
        long rows =
                switch (type) {
                    case "UNION" -> inputs.stream().mapToLong(Profile::rows).sum();
                    case "CTE" -> inputs.get(inputs.size() - 1).rows();
                    default -> json.get("intermediate_rows").getAsLong();
                };
        return new Profile(
                type,
                details,
                rows,
                Duration.ofNanos(Math.round(json.get("timing").getAsDouble() * NANOS_PER_SECOND)),
                inputs);
    }

    private static String text(JsonElement value) {
        if (value.isJsonArray()) {
            return value.getAsJsonArray().asList().stream().map(Profiles::text).collect(Collectors.joining(", "));
        }
        return value.isJsonPrimitive() ? value.getAsString() : value.toString();
    }
}
