package dev.ferry.tests.bench;

import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.tests.spark.PlainSpark;
import dev.ferry.tests.sql.Answer;
import dev.ferry.tests.sql.PlainDuckDb;
import dev.ferry.tests.workloads.CensusSql;
import dev.ferry.tests.workloads.Example;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/**
 * The billion-row and census examples on embedded Spark, against their SQL in another session of the same Spark. Each side
 * runs once untimed, which also gives the answers that are compared.
 */
final class SparkExamplesSection {
    private SparkExamplesSection() {}

    static boolean billionRows(long rows, int repeats) throws Exception {
        Path file = BillionRowsSection.measurements(rows);
        try (Session session = Session.builder()
                        .engine("spark")
                        .table("measurements", file)
                        .open();
                PlainDuckDb duckDb = new PlainDuckDb()) {
            PlainSpark spark = new PlainSpark(session);
            spark.rows("CREATE TEMP VIEW measurements (station STRING, temperature DOUBLE) USING csv OPTIONS (path '"
                    + file + "', sep ';')");
            Callable<List<List<Object>>> plan =
                    () -> Answer.rows(session, PlanReader.read(new Example("1brc").file("1brc.proto")));
            Callable<List<List<Object>>> sql = () -> spark.rows(BillionRowsSection.query("measurements"));
            Answer answer = new Answer(duckDb, BillionRowsSection.sql(file));
            boolean agree = answer.difference(plan.call()).isEmpty()
                    && answer.difference(sql.call()).isEmpty();
            return race(agree, String.format(Locale.ROOT, "%,d rows", rows), repeats, plan, sql);
        }
    }

    /** Both sides write one Parquet file, and both go without generated code, as Ferry does for so wide a plan. */
    static boolean census(int repeats) throws Exception {
        Path data = CensusSection.data();
        try (Scratch scratch = Scratch.temporary();
                Session session = Session.builder().engine("spark").data(data).open();
                PlainDuckDb duckDb = new PlainDuckDb()) {
            PlainSpark spark = new PlainSpark(session);
            spark.rows("SET spark.sql.codegen.wholeStage = false");
            spark.rows("SET spark.sql.codegen.factoryMode = NO_CODEGEN");
            List<String> script = CensusSql.sparkScript(data);
            for (String view : script.subList(0, script.size() - 1)) {
                spark.rows(view);
            }
            Path ours = scratch.folder().resolve("ferry.parquet");
            Path theirs = scratch.folder().resolve("sql");
            Callable<Path> plan = () -> {
                session.run(new Example("census").file("census.proto")).writeTo(ours, Format.PARQUET);
                return ours;
            };
            String write = "INSERT OVERWRITE DIRECTORY '" + theirs + "' USING parquet "
                    + script.get(script.size() - 1).replaceFirst("SELECT", "SELECT /*+ COALESCE(1) */");
            Callable<?> sql = () -> spark.rows(write);
            Race first = Race.of(1, plan, sql);
            System.out.printf(
                    Locale.ROOT, "The first runs took %.0f ms and %.0f ms.%n%n", first.ferry(), first.baseline());
            return race(
                    CensusSection.haveSameRows(duckDb, ours, theirs.resolve("*.parquet")),
                    "7,000 regions",
                    repeats,
                    plan,
                    sql);
        }
    }

    private static boolean race(boolean agree, String work, int repeats, Callable<?> plan, Callable<?> sql)
            throws Exception {
        if (agree) {
            Race.printHeader("SQL");
            Race.of(repeats, plan, sql).print(work);
        } else {
            System.out.println("The answers differ.");
        }
        return agree;
    }
}
