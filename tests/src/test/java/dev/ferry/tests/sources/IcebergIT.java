package dev.ferry.tests.sources;

import static dev.ferry.producer.Functions.col;
import static dev.ferry.tests.sources.LakeFolder.fails;
import static dev.ferry.tests.sources.LakeFolder.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.consumer.flight.Limits;
import dev.ferry.consumer.flight.Listener;
import dev.ferry.consumer.flight.PlanServer;
import dev.ferry.consumer.flight.QueryCompiler;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import dev.ferry.tests.code.Runs;
import dev.ferry.tests.flight.SqlClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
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
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Iceberg tables that pyiceberg and Spark wrote, against the rows that those tools have for them. */
class IcebergIT {
    private static final Set<String> ALSO_ON_SPARK =
            Set.of("deleted@now", "keyed@now", "evolved@now", "migrated@now", "repeated@now");
    private static final Schema THOUSAND = Schema.of(new Field("id", Type.I64), new Field("p", Type.I64));

    private static LakeFolder python;
    private static Map<String, LakeFolder> writers;
    private static List<Instant> appends;

    @BeforeAll
    static void write(@TempDir Path one, @TempDir Path other) throws Exception {
        python = new LakeFolder(Files.createDirectory(one.toRealPath().resolve("tables")));
        appends = Python.run("iceberg_tables.py", python.path(), "tests")
                .lines()
                .map(millis -> Instant.ofEpochMilli(Long.parseLong(millis)))
                .toList();
        writers = Map.of("pyiceberg", python, "spark", LakeFolder.unpacked("iceberg-by-spark.tar.gz", other));
        // Whatever opened another partition's file would now fail.
        python.delete("thousand", "data/p=(?!417/).*");
    }

    static Stream<Arguments> states() throws IOException {
        List<Arguments> states = new ArrayList<>();
        for (String writer : List.of("pyiceberg", "spark")) {
            for (String state : writers.get(writer).states()) {
                Runs.engines().stream()
                        .filter(engine -> !engine.equals("spark") || ALSO_ON_SPARK.contains(state))
                        .forEach(engine -> states.add(Arguments.of(writer, state, engine)));
            }
        }
        return states.stream();
    }

    @ParameterizedTest
    @MethodSource("states")
    void aSnapshotHasItsWritersColumnsAndRows(String writer, String state, String engine) {
        writers.get(writer).checkRows(engine, state);
    }

    @ParameterizedTest
    @CsvSource({
        "pyiceberg, types@now",
        "pyiceberg, identities@now",
        "pyiceberg, transforms@now",
        "spark, floats@now",
        "spark, repartitioned@now",
        "spark, keyed@now",
        "spark, (evolved|migrated)@.*"
    })
    void noComparisonWithAValueOfTheTableLosesARow(String writer, String states) throws IOException {
        LakeFolder folder = writers.get(writer);
        assertThat(folder.states().stream().filter(state -> state.matches(states)))
                .isNotEmpty()
                .allSatisfy(folder::checkComparisons);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "i > -2147483648",
                "i < 3000000000 AND i > -0.5",
                "i IN (7, 7.5, -1)",
                "l <> 0",
                "n > 0.000000009",
                "f >= 0.1::DOUBLE OR f <= -0.0",
                "f < 1e300",
                "d >= 'NaN'::DOUBLE",
                "NOT (d < 1)",
                "s LIKE 'xxxxxxxxxxxxxxxxxxxx_'",
                "s LIKE '%d'",
                "s NOT LIKE 'x%'",
                "day > TIMESTAMP '1969-12-31 00:00:01'",
                "wall::DATE = DATE '1969-12-31'",
                "wall < DATE '1970-01-01'",
                "NOT b"
            })
    void aFilterInAnotherTypeThanItsColumnLosesNoRow(String filter) {
        try (Session session =
                python.on("duckdb").table("plain", python.expected("types@now")).open()) {
            List<List<Object>> expected = rows(session, "SELECT id FROM plain WHERE " + filter);
            assertThat(expected).isNotEmpty();
            for (String table : List.of("types", "identities", "transforms")) {
                assertThat(rows(session, "SELECT id FROM " + table + " WHERE " + filter))
                        .as(table)
                        .containsExactlyInAnyOrderElementsOf(expected);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aFilterOnOneOfAThousandPartitionsOpensOnlyThatOnesFile(String engine) {
        assertThat(rows(python.on(engine), "SELECT id FROM thousand WHERE p = 417"))
                .containsExactly(List.of(834L));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id IN (834, 5000)",
                "id > 832 AND id < 836 OR id IS NULL",
                "NOT (id <= 832 OR id >= 835.5)",
                "p * 2 + 1 = 835",
                "day = DATE '1971-01-22' + INTERVAL 1 MONTH"
            })
    void statisticsAndAnyFunctionOfAPartitionSkipFiles(String filter) {
        assertThat(rows(python.on("duckdb"), "SELECT id FROM thousand WHERE " + filter))
                .containsExactly(List.of(834L));
    }

    @Test
    void filtersMeanWhatTheyDoInThePlansOwnTypes() {
        Frame asText = Frame.table("types", Schema.of(new Field("l", Type.STRING)));
        Frame narrow = Frame.table("thousand", Schema.of(new Field("ID", Type.I16), new Field("P", Type.STRING)));
        try (Session session = python.on("duckdb").open()) {
            assertThat(session.values(asText.filter(col("l").lt("6"))))
                    .containsExactlyInAnyOrder("-9223372036854775808", "0", "5", "10");
            assertThat(session.values(narrow.filter(col("P").eq("417")).select("ID")))
                    .containsExactly((short) 834);
            assertThat(session.values(narrow.filter(col("ID").eq(834)).select("P")))
                    .containsExactly("417");
        }
    }

    @Test
    void aTableWithNoSnapshotHasColumnsAndNoRows() {
        assertThat(rows(python.on("duckdb"), "SELECT count(id) FROM empty")).containsExactly(List.of(0L));
        assertThat(rows(python.on("duckdb"), "SELECT 1 FROM thousand WHERE p < 0"))
                .isEmpty();
    }

    @Test
    void aTimeWhoseSnapshotHasExpiredDoesNotGiveAnOlderOne() {
        String count = "SELECT count(*) FROM expired";
        Map.of(appends.get(0), 1L, appends.get(2).plusMillis(1), 3L, appends.get(3), 4L)
                .forEach((time, rows) -> assertThat(rows(python.on("duckdb").asOf("expired", time), count))
                        .containsExactly(List.of(rows)));
        fails(python.on("duckdb").asOf("expired", appends.get(1)), count, ErrorKind.MISSING_INPUT, "has expired");
    }

    @Test
    void aPartitionOfFixedBytesIsRefused() {
        fails(python.on("duckdb"), "FROM by_fixed", ErrorKind.UNSUPPORTED, "partitioned by code", "fixed[2]");
    }

    @Test
    void aFileOutsideTheTableNeedsPermission() {
        SessionBuilder builder = Session.builder().table("t", python.table("reaching"));
        fails(builder, "SELECT * FROM t", ErrorKind.NOT_ALLOWED, "outside its own place", "--allow-read");
        assertThat(rows(builder.allowRead(python.path().resolveSibling("outside")), "SELECT sum(id) FROM t"))
                .hasToString("[[3]]");
    }

    @Test
    void aFolderThatTwoTablesHaveUsedIsNotGuessedAt() {
        fails(python.on("duckdb"), "SELECT * FROM recreated", ErrorKind.MISSING_INPUT, "00000-", "00001-", "--table");
    }

    @Test
    void aTableInS3IsReadWhetherItWasWrittenOrCopiedThere() throws Exception {
        S3Server server = S3Server.get();
        String bucket = server.newBucket();
        String metadata = Python.run(
                "iceberg_tables.py",
                python.path(),
                "s3",
                bucket + "/t",
                server.endpoint(),
                S3Server.KEY,
                S3Server.SECRET);
        LakeFolder spark = writers.get("spark");
        server.put(bucket + "/copy", spark.table("deleted"));
        String sums = "SELECT count(*), sum(id) FROM t";
        Frame named = Frame.iceberg(metadata, Schema.of(new Field("id", Type.I64), new Field("p", Type.STRING)));
        for (String engine : Runs.engines()) {
            SessionBuilder builder = Session.builder().engine(engine);
            assertThat(rows(builder.table("t", Locations.path(bucket + "/copy")), sums))
                    .isEqualTo(rows(Session.builder().table("t", spark.expected("deleted@now")), sums));
            try (Session session =
                    builder.allowRead(Locations.path(bucket + "/t")).open()) {
                assertThat(session.values(named.filter(col("p").eq("c/d")).select("id")))
                        .containsExactlyInAnyOrder(1L, 5L, 7L, 9L);
            }
        }
    }

    @Test
    void aServerAnswersFromItsTablesAlone() throws Exception {
        List<Throwable> bugs = new ArrayList<>();
        String metadata = python.files("thousand", "metadata/00002-.*").get(0).toString();
        Path other = python.files("changed", "metadata/00002-.*").get(0);
        try (Session session = Session.builder()
                        .table("t", python.table("thousand"))
                        .allowRead(python.path())
                        .open();
                PlanServer server =
                        new PlanServer(session, Listener.local(), Limits.DEFAULT, QueryCompiler.NONE, bugs::add);
                SqlClient client = new SqlClient(server.url())) {
            for (Frame table : List.of(Frame.table("t", THOUSAND), Frame.iceberg(metadata, THOUSAND))) {
                byte[] plan = table.filter(col("p").eq(417)).toPlan().toBytes();
                assertThat(client.rows(client.execute(plan))).containsExactly("834|417");
            }
            for (Frame unserved : List.of(
                    Frame.iceberg(other.toString(), THOUSAND),
                    Frame.parquet(python.files("thousand", "data/.*").get(0).toString(), THOUSAND),
                    Frame.parquet(metadata, THOUSAND))) {
                assertThatThrownBy(() -> client.execute(unserved.toPlan().toBytes()))
                        .hasMessageContaining("not one of the server's tables");
            }
        }
        assertThat(bugs).isEmpty();
    }
}
