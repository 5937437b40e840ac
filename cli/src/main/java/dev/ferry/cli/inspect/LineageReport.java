package dev.ferry.cli.inspect;

import dev.ferry.plans.internal.Heap;
import dev.ferry.plans.internal.analysis.ColumnLineage.Column;
import dev.ferry.plans.internal.analysis.ColumnLineage.Origin;
import dev.ferry.plans.internal.analysis.ColumnLineage.Output;
import dev.ferry.plans.internal.analysis.ColumnLineage.Role;
import dev.ferry.plans.internal.explain.Margin;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code ferry explain --lineage} prints. */
final class LineageReport {
    private static final int CHARACTERS_OF_JSON_FOR_AN_ORIGIN = 15;

    private LineageReport() {}

    static String text(List<Output> outputs, Margin margin) {
        List<String> lines = new ArrayList<>();
        List<String> headings = headings(outputs);
        for (int i = 0; i < outputs.size(); i++) {
            Output output = outputs.get(i);
            lines.addAll(i == 0 ? List.of() : List.of(""));
            lines.addAll(margin.lines("", "  ", headings.get(i) + ":"));
            for (Column column : output.columns()) {
                lines.addAll(margin.lines("  ", "    ", column.field().toString()));
                lines.addAll(
                        column.origins().containsKey(Role.VALUE) ? List.of() : List.of("    computed from no table"));
                addRoles(column.origins(), output.rows(), margin, lines);
            }
            if (!output.rows().isEmpty()) {
                lines.add("  The rows, and so all the columns, are");
                addRoles(output.rows(), Map.of(), margin, lines);
            }
        }
        return String.join("\n", lines) + "\n";
    }

    /** What each is called. Results are numbered if there are several. */
    static List<String> headings(List<Output> outputs) {
        boolean several =
                outputs.stream().filter(output -> output.table() == null).count() > 1;
        List<String> headings = new ArrayList<>();
        int results = 0;
        for (Output output : outputs) {
            results += output.table() == null ? 1 : 0;
            headings.add(
                    output.table() != null ? "Change to " + name(output) : several ? "Result " + results : "Result");
        }
        return headings;
    }

    private static String name(Output change) {
        return String.valueOf(change.table());
    }

    /** Leaves out what is said once for all the columns. */
    private static void addRoles(
            Map<Role, Set<Origin>> own, Map<Role, Set<Origin>> common, Margin margin, List<String> lines) {
        own.forEach((role, origins) -> {
            String list = origins.stream()
                    .filter(origin -> !common.getOrDefault(role, Set.of()).contains(origin))
                    .map(origin -> role == Role.ROWS && origin.column() == null ? origin.table() : origin.toString())
                    .collect(Collectors.joining(", "));
            lines.addAll(list.isEmpty() ? List.of() : margin.lines("    ", "      ", words(role) + " " + list));
        });
    }

    private static String words(Role role) {
        return switch (role) {
            case VALUE -> "computed from";
            case ROWS -> "drawn from";
            case JOIN -> "joined on";
            case FILTER -> "filtered by";
            case GROUP -> "grouped by";
            case WINDOW -> "in a window by";
            case SORT -> "sorted by";
        };
    }

    private record JsonInfluence(String table, @Nullable String column, List<String> roles) {}

    private record JsonColumn(String name, String type, Set<Origin> computedFrom, List<JsonInfluence> influencedBy) {}

    private record JsonOutput(
            String kind, @Nullable String table, List<JsonColumn> columns, List<JsonInfluence> rows) {}

    static String json(List<Output> outputs) {
        long repeated = outputs.stream()
                .mapToLong(output -> (long) output.columns().size()
                        * influences(List.of(output.rows()), Set.of()).size())
                .sum();
        Heap.requireText(repeated * CHARACTERS_OF_JSON_FOR_AN_ORIGIN, "the plan's lineage");
        return JsonLine.of(
                Map.of("outputs", outputs.stream().map(LineageReport::json).toList()));
    }

    private static JsonOutput json(Output output) {
        List<JsonColumn> columns = new ArrayList<>();
        for (Column column : output.columns()) {
            Set<Origin> values = column.origins().getOrDefault(Role.VALUE, Set.of());
            columns.add(new JsonColumn(
                    column.field().name(),
                    column.field().type().toString(),
                    values,
                    influences(List.of(column.origins(), output.rows()), values)));
        }
        return new JsonOutput(
                output.table() == null ? "result" : "change",
                output.table() == null ? null : name(output),
                columns,
                influences(List.of(output.rows()), Set.of()));
    }

    private static List<JsonInfluence> influences(List<Map<Role, Set<Origin>>> all, Set<Origin> values) {
        Map<Origin, Set<Role>> roles = new TreeMap<>();
        all.forEach(byRole -> byRole.forEach((role, origins) ->
                origins.forEach(origin -> roles.computeIfAbsent(origin, unused -> EnumSet.noneOf(Role.class))
                        .add(role))));
        values.forEach(roles::remove);
        return roles.entrySet().stream()
                .map(entry -> new JsonInfluence(
                        entry.getKey().table(),
                        entry.getKey().column(),
                        entry.getValue().stream()
                                .map(role -> role.name().toLowerCase(Locale.ROOT))
                                .toList()))
                .toList();
    }
}
