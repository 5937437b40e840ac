package dev.ferry.tests.bench;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.tests.sql.Answer;
import dev.ferry.tests.sql.PlainDuckDb;
import dev.ferry.tests.sql.TpchQueries;
import io.trino.tpch.TpchTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

/** Plans against the SQL that they were made from, both on DuckDB over the same Parquet files. */
final class QueriesSection {
    private record Query(String name, String sql, Path plan) {}

    private QueriesSection() {}

    /** Prints the ratios, and tells whether every answer agreed. */
    static boolean tpch(List<Integer> numbers, Path data, int repeats, int warmUps) throws Exception {
        List<Query> queries = numbers.stream()
                .map(number -> new Query("q" + number, TpchQueries.sql(number), TpchQueries.planFile(number)))
                .toList();
        try (Session session = open(data)) {
            return race(queries, session, data, repeats, warmUps);
        }
    }

    /** The plans are compiled from DDL with INTEGER keys and, for the second table, lengths on all text. */
    static boolean declared(List<Integer> numbers, Path data, int repeats, int warmUps) throws Exception {
        boolean agreed = true;
        for (boolean lengths : List.of(false, true)) {
            System.out.printf("%n%s%n%n", lengths ? "INTEGER keys and VARCHAR(N):" : "INTEGER keys:");
            try (Session session = open(data);
                    Scratch plans = Scratch.temporary()) {
                SqlCompiler compiler = SqlCompiler.ofDdl(ddl(lengths));
                List<Query> queries = new ArrayList<>();
                for (int number : numbers) {
                    Query query = new Query(
                            "q" + number,
                            TpchQueries.sql(number),
                            plans.folder().resolve(number + ".proto"));
                    compiler.compile(query.sql()).write(query.plan());
                    queries.add(query);
                }
                agreed &= race(queries, session, data, repeats, warmUps);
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

    static boolean tpcds(List<Path> sqlFiles, Path data, int repeats, int warmUps) throws Exception {
        try (Session session = open(data);
                Scratch plans = Scratch.temporary()) {
            List<Query> queries = new ArrayList<>();
            for (Path file : sqlFiles) {
                String name = file.getFileName().toString();
                Query query =
                        new Query(name, Files.readString(file), plans.folder().resolve(name + ".proto"));
                SqlCompiler.of(session::schema).compile(query.sql()).write(query.plan());
                queries.add(query);
            }
            return race(queries, session, data, repeats, warmUps);
        }
    }

    private static Session open(Path data) {
        return Session.builder().engine("duckdb").data(data).open();
    }

    private static boolean race(List<Query> queries, Session session, Path data, int repeats, int warmUps)
            throws Exception {
        // Or the first queries would be timed while Java still interprets and compiles Ferry.
        for (int i = 0; i < warmUps && !queries.isEmpty(); i++) {
            session.toSql(PlanReader.read(queries.get(i % queries.size()).plan()), Map.of());
        }
        try (PlainDuckDb duckDb = new PlainDuckDb(data)) {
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
                Callable<List<List<Object>>> plan = () -> Answer.rows(session, PlanReader.read(query.plan()));
                if (answer.difference(plan.call()).isPresent()) {
                    System.out.println("| " + query.name() + " | the answers differ | | |");
                    agreed = false;
                    continue;
                }
                Race race = Race.of(repeats, plan, () -> duckDb.rows(query.sql()));
                race.print(query.name());
                ratios.add(race.ratio());
            }
            if (!ratios.isEmpty()) {
                System.out.printf(
                        Locale.ROOT,
                        "%nGeometric mean of %d ratios: %.3f. The worst: %.2f%n",
                        ratios.size(),
                        Race.geometricMean(ratios),
                        Collections.max(ratios));
            }
            return agreed && !ratios.isEmpty();
        }
    }
}
