package dev.ferry.tests.bench;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.output.Scratch;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.tests.sql.Answer;
import dev.ferry.tests.sql.PlainDuckDb;
import dev.ferry.tests.sql.TpchQueries;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;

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
