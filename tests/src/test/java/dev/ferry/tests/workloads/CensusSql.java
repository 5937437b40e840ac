package dev.ferry.tests.workloads;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The census job as someone would write it in SQL, with the columns' names and types spelled out. */
public final class CensusSql {
    private CensusSql() {}

    /** For DuckDB. */
    public static String query(Path data) throws IOException {
        List<String> tables = new ArrayList<>();
        for (Path file : files(data)) {
            tables.add("read_csv('" + file + "', auto_detect = false, header = true, columns = {"
                    + columns(file, "'%s': '%s'") + "}) t" + tables.size());
        }
        return joined(tables);
    }

    /** For Spark: a view of each file, and last the query. It joins them in pairs, as Spark is slow on one long chain. */
    public static List<String> sparkScript(Path data) throws IOException {
        List<String> tables = new ArrayList<>();
        List<String> script = new ArrayList<>();
        for (Path file : files(data)) {
            String name = "t" + tables.size();
            tables.add(name);
            script.add("CREATE TEMP VIEW " + name + " (" + columns(file, "`%s` %s") + ") USING csv OPTIONS (path '"
                    + file + "', header true)");
        }
        script.add(inPairs(tables));
        return script;
    }

    private static String inPairs(List<String> tables) {
        int half = tables.size() / 2;
        return half == 0
                ? joined(tables)
                : joined(List.of(
                        "(" + inPairs(tables.subList(0, half)) + ")",
                        "(" + inPairs(tables.subList(half, tables.size())) + ")"));
    }

    private static List<Path> files(Path data) throws IOException {
        try (Stream<Path> files = Files.list(data)) {
            return files.sorted().toList();
        }
    }

    private static String joined(List<String> tables) {
        return "SELECT * FROM " + tables.get(0)
                + tables.stream()
                        .skip(1)
                        .map(table -> " FULL JOIN " + table + " USING (date, geography, geography_code)")
                        .collect(Collectors.joining());
    }

    private static String columns(Path file, String nameAndType) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            return Stream.of(lines.findFirst().orElseThrow().replace("\"", "").split(","))
                    .map(name -> nameAndType.formatted(
                            name.toLowerCase(Locale.ROOT).replaceAll("\\W+", "_"),
                            name.startsWith("geography") ? "STRING" : name.endsWith("Percent") ? "DOUBLE" : "BIGINT"))
                    .collect(Collectors.joining(", "));
        }
    }
}
