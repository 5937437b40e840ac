package dev.ferry.tests.runtime;

import static dev.ferry.producer.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.validate.Validation;
import dev.ferry.plans.model.Partitioning;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Column;
import dev.ferry.producer.Frame;
import dev.ferry.producer.Functions;
import dev.ferry.tests.flight.FerryProcess;
import dev.ferry.tests.sql.PlainDuckDb;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Results that a heap of 64 MB cannot hold: each has some 100 MB of text. */
@Timeout(180)
class LargeResultsTest {
    private static final int ROWS = 100_000;
    private static final int PARTITIONS = 1000;

    @TempDir
    Path folder;

    @TempDir
    Path temporary;

    @Test
    void areValidatedAndPartitioned() throws Exception {
        List<String> command = new ArrayList<>(FerryProcess.java());
        command.addAll(
                List.of("-Xmx64m", "-XX:+ExitOnOutOfMemoryError", LargeResultsTest.class.getName(), folder.toString()));
        try (FerryProcess process = new FerryProcess(command, Map.of("TMPDIR", temporary.toString()))) {
            FerryProcess.Ended ended = process.end();
            assertThat(ended.out().lines())
                    .as(ended.err())
                    .containsExactly(
                            "duckdb and calcite agree on 100000 rows",
                            "1 of duckdb's 100000 rows and 1 of calcite's 100000 rows are not in the other's result",
                            "duckdb and calcite agree on 100000 rows, but for the order of rows that tie");
        }
        assertThat(Workloads.contents(temporary)).isEmpty();
        try (PlainDuckDb duckDb = new PlainDuckDb()) {
            assertThat(
                            duckDb.rows(
                                    "SELECT count(DISTINCT id), count(DISTINCT filename), count(*) FILTER (id % "
                                            + PARTITIONS + " = k AND length(text) = 1000)"
                                            + " FROM read_csv('" + folder
                                            + "/t/*/*.tsv', columns = {id: 'BIGINT', share: 'DOUBLE', text: 'TEXT'}, delim = '\t', header = true,"
                                            + " auto_detect = false, hive_partitioning = true, hive_types = {k: 'BIGINT'}, filename = true)"))
                    .containsExactly(List.of((long) ROWS, (long) PARTITIONS, (long) ROWS));
        }
    }

    /** The engines disagree as their tables do, each of which is one row that says how to make the rest. */
    public static void main(String[] arguments) {
        Schema recipe =
                Schema.of(new Field("step", Type.I64), new Field("noise", Type.FP64), new Field("odd", Type.I64));
        Frame rows = Frame.range(ROWS)
                .select(col("id").as("place"))
                .crossJoin(Frame.table("recipe", recipe))
                .withColumn("id", col("place").times(col("step")).mod(ROWS))
                .select(
                        col("id"),
                        Functions.when(col("id").eq(col("odd")), -1.0)
                                .otherwise(col("id").cast(Type.FP64).times(col("noise")))
                                .as("share"),
                        col("id").mod(PARTITIONS).as("k"));
        Column text = col("id").cast(Type.STRING).padRight(1000, "x");
        Frame wide = rows.withColumn("text", text);
        try (Session first = open("duckdb", recipe, 1L, 1.0, -1L);
                Session shuffled = open("calcite", recipe, 7L, 1 + 1e-12, -1L);
                Session faulty = open("calcite", recipe, 7L, 1.0, ROWS - 1L)) {
            try (Validation unordered = validate(wide, first, shuffled)) {
                unordered.results().get(0).writeTo(Path.of(arguments[0], "t"), Format.TSV, Partitioning.by("k"));
            }
            validate(wide, first, faulty).close();
            validate(rows.orderBy("k").withColumn("text", text), first, shuffled)
                    .close();
        }
    }

    private static Session open(String engine, Schema recipe, Object... values) {
        return Session.builder()
                .engine(engine)
                .table("recipe", recipe, List.of(List.of(values)))
                .open();
    }

    private static Validation validate(Frame query, Session first, Session second) {
        Validation validation = Validation.run(query.toPlan(), Map.of(), first, second);
        System.out.println(validation.verdicts().get(0).summary());
        return validation;
    }
}
