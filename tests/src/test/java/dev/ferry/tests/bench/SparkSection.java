package dev.ferry.tests.bench;

import dev.ferry.consumer.api.Session;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.tests.spark.PlainSpark;
import dev.ferry.tests.sql.Answer;
import dev.ferry.tests.sql.PlainDuckDb;
import dev.ferry.tests.sql.TpchQueries;
import io.trino.tpch.TpchTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/** The shipped plans on embedded Spark, against their SQL in a session of the same Spark that Ferry has not set up. */
final class SparkSection {
    private SparkSection() {}

    /** Prints the ratios, and tells whether every answer agreed with DuckDB's. */
    static boolean run(List<Integer> queries, Path data, int repeats) throws Exception {
        try (Session session = Session.builder().engine("spark").data(data).open();
                PlainDuckDb duckDb = new PlainDuckDb(data)) {
            PlainSpark plain = new PlainSpark(session);
            for (TpchTable<?> table : TpchTable.getTables()) {
                Path file = data.resolve(table.getTableName() + ".parquet").toAbsolutePath();
                plain.rows("CREATE TEMP VIEW " + table.getTableName() + " USING parquet OPTIONS (path '" + file + "')");
            }
            // Both sides of all are run before any is timed, or the first would be timed while Java is still compiling.
            List<Integer> agreed = new ArrayList<>();
            for (int query : queries) {
                List<List<Object>> rows = plan(session, query).call();
                if (new Answer(duckDb, TpchQueries.sql(query)).difference(rows).isEmpty()
                        && sql(plain, query).call().size() == rows.size()) {
                    agreed.add(query);
                }
            }
            Race.printHeader("SQL");
            List<Double> ratios = new ArrayList<>();
            for (int query : queries) {
                if (agreed.contains(query)) {
                    Race race = Race.of(repeats, plan(session, query), sql(plain, query));
                    race.print("q" + query);
                    ratios.add(race.ratio());
                } else {
                    System.out.println("| q" + query + " | the answers differ | | |");
                }
            }
            System.out.printf(
                    Locale.ROOT, "%nGeometric mean of %d ratios: %.3f%n", ratios.size(), Race.geometricMean(ratios));
            return !queries.isEmpty() && ratios.size() == queries.size();
        }
    }

    private static Callable<List<List<Object>>> plan(Session session, int query) {
        return () -> Answer.rows(session, PlanReader.read(TpchQueries.planFile(query)));
    }

    /** Spark spells decimals and quoted names in its own way. */
    private static Callable<List<?>> sql(PlainSpark spark, int query) {
        String text = TpchQueries.withPlainDecimals(query).replace('"', '`');
        return () -> spark.rows(text);
    }
}
