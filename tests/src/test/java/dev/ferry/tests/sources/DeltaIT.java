package dev.ferry.tests.sources;

import static dev.ferry.producer.Functions.col;
import static dev.ferry.tests.sources.LakeFolder.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.consumer.flight.Limits;
import dev.ferry.consumer.flight.Listener;
import dev.ferry.consumer.flight.PlanServer;
import dev.ferry.consumer.flight.QueryCompiler;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import dev.ferry.tests.code.Runs;
import dev.ferry.tests.flight.SqlClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Delta tables that deltalake and Spark wrote, against the rows that those tools have for them. */
class DeltaIT {
    private static final Set<String> ALSO_ON_SPARK = Set.of("vectors@2", "by_id@10", "widened@14", "partitions@1");
    private static final Frame THOUSAND =
            Frame.table("thousand", Schema.of(new Field("id", Type.I64), new Field("p", Type.I64)));

    private static Map<String, LakeFolder> writers;
    private static LakeFolder deltalake;

    @BeforeAll
    static void write(@TempDir Path one, @TempDir Path other) throws Exception {
        Python.run("delta_tables.py", one);
        deltalake = new LakeFolder(one);
        LakeFolder spark = SparkDeltas.unpacked(other);
        writers = Map.of("deltalake", deltalake, "spark", spark);
        for (String table : List.of("v2_json", "v2_parquet", "multi_part")) {
            spark.delete(table, "_delta_log/0+[01]\\.json|.*\\.crc");
        }
        // Whatever opened another partition's file would now fail.
        deltalake.delete("thousand", "p=(?!417/).*");
    }

    static Stream<Arguments> versions() throws IOException {
        List<Arguments> versions = new ArrayList<>();
        for (String writer : List.of("deltalake", "spark")) {
            for (String version : writers.get(writer).states()) {
                Runs.engines().stream()
                        .filter(engine -> !engine.equals("spark") || ALSO_ON_SPARK.contains(version))
                        .forEach(engine -> versions.add(Arguments.of(writer, version, engine)));
            }
        }
        return versions.stream();
    }

    @ParameterizedTest
    @MethodSource("versions")
    void aVersionHasItsWritersColumnsAndRowsInAnyZone(String writer, String version, String engine) {
        if (version.startsWith("clone")) {
            LakeFolder folder = writers.get(writer);
            assertThat(rows(folder.on(engine), "FROM clone"))
                    .containsExactlyInAnyOrderElementsOf(
                            rows(Session.builder().table("t", folder.expected(version)), "FROM t"));
        } else {
            writers.get(writer).checkRows(engine, version);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"deltalake statistics@0", "spark statistics@1", "spark widened@14", "spark by_name@10"})
    void noComparisonWithAValueOfTheTableLosesARow(String table) {
        String[] writerAndVersion = table.split(" ", -1);
        writers.get(writerAndVersion[0]).checkComparisons(writerAndVersion[1]);
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aFilterOnOneOfAThousandPartitionsOpensOnlyThatOnesFile(String engine) {
        assertThat(rows(deltalake.on(engine), "SELECT id FROM thousand WHERE p = 417"))
                .containsExactly(List.of(834L));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id = 834",
                "id IN (834, 5000)",
                "id > 832 AND id < 836",
                "id BETWEEN 833 AND 835 OR id IS NULL",
                "NOT (id <= 832 OR id >= 835.5)",
                "p * 2 + 1 = 835"
            })
    void statisticsAndAnyFunctionOfAPartitionSkipFiles(String filter) {
        assertThat(rows(deltalake.on("duckdb"), "SELECT id FROM thousand WHERE " + filter))
                .containsExactly(List.of(834L));
    }

    @Test
    void filtersMeanWhatTheyDoInThePlansOwnTypes() {
        Frame asText = Frame.table("statistics", Schema.of(new Field("l", Type.STRING), new Field("p", Type.STRING)));
        Frame narrow = Frame.table("thousand", Schema.of(new Field("ID", Type.I16), new Field("P", Type.STRING)));
        try (Session session = deltalake.on("duckdb").open()) {
            assertThat(session.values(asText.filter(col("l").lt("6")).select("l")))
                    .containsExactlyInAnyOrder("-9223372036854775808", "0", "5");
            assertThat(session.values(asText.filter(col("p").lt("10")).select("p")))
                    .containsExactly("1", "1");
            assertThat(session.values(narrow.filter(col("P").eq("417")).select("ID")))
                    .containsExactly((short) 834);
            assertThat(session.values(narrow.filter(col("ID").eq(834)).select("P")))
                    .containsExactly("417");
        }
    }

    @Test
    void aVacuumedVersionSaysSoAndTheLatestStillOpens() {
        assertThat(rows(deltalake.on("duckdb"), "SELECT id FROM vacuumed")).containsExactly(List.of(2L));
        SessionBuilder older = deltalake.on("duckdb").asOf("vacuumed", 0);
        assertThatThrownBy(() -> rows(older, "SELECT id FROM vacuumed"))
                .hasMessageContainingAll("version 0 of table vacuumed", "VACUUM", ".parquet");
    }

    @Test
    void theCommandLineReadsAnOlderVersion(@TempDir Path scratch) throws IOException {
        Path plan = Files.write(
                scratch.resolve("count.proto"),
                Frame.table("t", Schema.of(new Field("id", Type.I64)))
                        .aggregate(col("id").count().as("n"))
                        .toPlan()
                        .toBytes());
        String table = "t=" + deltalake.table("changed");
        assertThat(csv("run", plan.toString(), "--table", table)).isEqualTo("n\n0\n");
        assertThat(csv("run", plan.toString(), "--table", table, "--as-of", "t=2"))
                .isEqualTo("n\n90\n");
        String query = "SELECT count(*) AS n FROM changed";
        assertThat(csv("sql", query, "--data", deltalake.path().toString(), "--as-of", "CHANGED=0"))
                .isEqualTo("n\n100\n");
    }

    private static String csv(String... arguments) {
        return LakeFolder.ferry(Stream.concat(Stream.of(arguments), Stream.of("--format", "csv"))
                .toArray());
    }

    @Test
    void aServerAnswersFromATable() throws Exception {
        List<Throwable> bugs = new ArrayList<>();
        try (Session session = deltalake.on("duckdb").open();
                PlanServer server =
                        new PlanServer(session, Listener.local(), Limits.DEFAULT, QueryCompiler.NONE, bugs::add);
                SqlClient client = new SqlClient(server.url())) {
            byte[] plan = THOUSAND.filter(col("p").eq(417)).toPlan().toBytes();
            assertThat(client.rows(client.execute(plan))).containsExactly("834|417");
        }
        assertThat(bugs).isEmpty();
    }
}
