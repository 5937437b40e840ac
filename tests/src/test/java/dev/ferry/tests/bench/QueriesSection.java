package dev.ferry.tests.bench;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.consumer.duckdb.internal.settings.CommonSettings;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.tests.Project;
import dev.ferry.tests.sql.Answer;
import dev.ferry.tests.sql.PlainDuckDb;
import dev.ferry.tests.sql.Tpcds;
import dev.ferry.tests.sql.TpchQueries;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans against the SQL that they were made from, both on DuckDB with the same settings, over the same Parquet files.
 * Each set of plans gets a new JVM, so that Java has compiled no more of Ferry than it has for a user.
 */
final class QueriesSection {
    private enum Plans {
        OWN,
        PRODUCERS,
        COMPILED
    }

    /** Without {@code agree}, the plan's rows must be the SQL's, in their types too. */
    record Query(
            String name, String sql, Path plan, @Nullable BiPredicate<List<List<Object>>, List<List<Object>>> agree) {}

    private QueriesSection() {}

    /** Prints the ratios, and tells whether every answer agreed. */
    static boolean tpch(List<Integer> numbers, Path data, int repeats, @Nullable Path producers) throws Exception {
        System.out.printf("Ferry's plans:%n%n");
        boolean agreed = inNewJvm(Plans.OWN, numbers, data, repeats, "");
        System.out.printf("%nDuckDB's and Isthmus's plans:%n%n");
        if (producers == null) {
            System.out.println("Left out: name their folder with --producers.");
            return agreed;
        }
        return inNewJvm(Plans.PRODUCERS, numbers, data, repeats, producers) && agreed;
    }

    /** The plans are compiled from DDL with INTEGER keys and, for the second table, lengths on all text. */
    static boolean declared(List<Integer> numbers, Path data, int repeats) throws Exception {
        boolean agreed = true;
        for (boolean lengths : List.of(false, true)) {
            System.out.printf("%n%s%n%n", lengths ? "INTEGER keys and VARCHAR(N):" : "INTEGER keys:");
            try (Scratch plans = Scratch.temporary()) {
                SqlCompiler compiler = SqlCompiler.ofDdl(ddl(lengths));
                for (int number : numbers) {
                    save(compiler, "q%02d".formatted(number), TpchQueries.sql(number), plans.folder());
                }
                agreed &= inNewJvm(Plans.COMPILED, numbers, data, repeats, plans.folder());
            }
        }
        return agreed;
    }

    private static String ddl(boolean lengths) {
        StringBuilder ddl = new StringBuilder();
        for (TpchTable<?> table : TpchTable.getTables()) {
            ddl.append(table.getColumns().stream()
                    .map(column -> column.getColumnName() + " "
                            + switch (column.getType().getBase()) {
                                case IDENTIFIER, INTEGER -> "INTEGER";
                                case DOUBLE -> "DECIMAL(15,2)";
                                case DATE -> "DATE";
                                case VARCHAR ->
                                    lengths
                                            ? "VARCHAR("
                                                    + column.getType()
                                                            .getPrecision()
                                                            .orElseThrow() + ")"
                                            : "VARCHAR";
                            })
                    .collect(Collectors.joining(", ", "CREATE TABLE " + table.getTableName() + " (", ");\n")));
        }
        return ddl.toString();
    }

    static boolean tpcds(List<Path> sqlFiles, Path data, int repeats) throws Exception {
        try (Scratch plans = Scratch.temporary()) {
            try (Session session = open(data)) {
                for (Path file : sqlFiles) {
                    String name = file.getFileName().toString().replace(".sql", "");
                    save(SqlCompiler.of(session::schema), name, Files.readString(file), plans.folder());
                }
            }
            return inNewJvm(Plans.COMPILED, List.of(0), data, repeats, plans.folder());
        }
    }

    private static void save(SqlCompiler compiler, String name, String sql, Path folder) throws IOException {
        Files.writeString(folder.resolve(name + ".sql"), sql);
        compiler.compile(sql).write(folder.resolve(name + ".proto"));
    }

    private static List<Query> saved(Path folder) throws IOException {
        List<Query> queries = new ArrayList<>();
        for (Path file : Tpcds.files(folder, Tpcds.SQL_FILES)) {
            String name = file.getFileName().toString().replace(".sql", "");
            queries.add(new Query(name, Files.readString(file), folder.resolve(name + ".proto"), null));
        }
        return queries;
    }

    private static boolean inNewJvm(Plans plans, List<Integer> numbers, Path data, int repeats, Object folder)
            throws IOException, InterruptedException {
        String only = numbers.stream().map(String::valueOf).collect(Collectors.joining(","));
        ProcessBuilder java = new ProcessBuilder(
                Project.java(),
                "-Dferry.root=" + Project.root(),
                "-cp",
                System.getProperty("java.class.path"),
                QueriesSection.class.getName(),
                plans.name(),
                only,
                data.toString(),
                String.valueOf(repeats),
                folder.toString());
        return java.inheritIO().start().waitFor() == 0;
    }

    /** Takes what {@link #inNewJvm} gives it. */
    public static void main(String[] arguments) throws Exception {
        List<Integer> numbers =
                Stream.of(arguments[1].split(",", -1)).map(Integer::valueOf).toList();
        List<Query> queries =
                switch (Plans.valueOf(arguments[0])) {
                    case OWN ->
                        numbers.stream()
                                .map(n -> new Query("q" + n, TpchQueries.sql(n), TpchQueries.planFile(n), null))
                                .toList();
                    case PRODUCERS -> ProducersQueries.of(Path.of(arguments[4]), numbers);
                    case COMPILED -> saved(Path.of(arguments[4]));
                };
        System.exit(race(queries, Path.of(arguments[2]), Integer.parseInt(arguments[3])) ? 0 : 1);
    }

    private static Session open(Path data) {
        return Session.builder().engine("duckdb").data(data).open();
    }

    private static boolean race(List<Query> queries, Path data, int repeats) throws Exception {
        try (Session session = open(data);
                PlainDuckDb duckDb = new PlainDuckDb(data, CommonSettings.create())) {
            Race.printHeader("SQL");
            List<Double> ratios = new ArrayList<>();
            boolean agreed = true;
            for (Query query : queries) {
                Answer answer;
                try {
                    answer = new Answer(duckDb, query.sql());
                } catch (SQLException e) {
                    System.out.println("| " + query.name() + " | the SQL itself fails | | |");
                    continue;
                }
                Callable<List<List<Object>>> plan =
                        () -> Answer.rows(session, session.read(PlanReader.bytes(query.plan())));
                List<List<Object>> rows = plan.call();
                if (query.agree() == null
                        ? answer.difference(rows).isPresent()
                        : !query.agree().test(rows, answer.rows())) {
                    System.out.println("| " + query.name() + " | the answers differ | | |");
                    agreed = false;
                    continue;
                }
                Race race = Race.of(repeats, plan, () -> duckDb.rows(query.sql()));
                race.print(query.name());
                ratios.add(race.ratio());
            }
            if (!ratios.isEmpty()) {
                Race.printSummary(ratios);
            }
            return agreed && !ratios.isEmpty();
        }
    }
}
