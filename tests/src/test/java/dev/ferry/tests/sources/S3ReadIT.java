package dev.ferry.tests.sources;

import static dev.ferry.producer.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.cli.run.SqlCommand;
import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.flight.Limits;
import dev.ferry.consumer.flight.Listener;
import dev.ferry.consumer.flight.PlanServer;
import dev.ferry.consumer.flight.QueryCompiler;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.model.Plan;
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
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Tables in S3, and how much of them is fetched. */
final class S3ReadIT extends S3Fixture {
    private static final String WIDE = "t=S3/data/wide.parquet";
    private static long wideBytes;

    @BeforeAll
    static void writeTables() throws Exception {
        wideBytes = Files.size(write(
                "data/wide.parquet",
                "SELECT i AS id, md5(i::TEXT) AS a, md5((-i)::TEXT) AS b, i % 7 AS k, [i, 1] AS l FROM range(102400) t(i)",
                "ROW_GROUP_SIZE 10240"));
        String sales = "SELECT i AS n, ['a b', 'c/d', NULL][i % 3 + 1] AS shop FROM range(30) t(i)";
        write("data/sales", sales, "FORMAT parquet, PARTITION_BY shop");
        write("data/packed.csv.gz", "SELECT i AS n, md5(i::TEXT) AS s FROM range(20000) t(i)", "HEADER");
        write("data/lines.jsonl.zst", "SELECT 7 AS n", "FORMAT json");
        put("data/sales/_SUCCESS", "");
        put("data/sales_old/0.csv", "n\n1000\n");
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void onlyTheColumnsAndRowGroupsOfTheQueryAreFetched(String engine) {
        String query = "SELECT count(*), min(a), sum(l[1]) FROM t WHERE id BETWEEN 20000 + 480 AND 30000";
        List<String> local = sql(query, "--table", "t=" + folder.resolve("data-wide.parquet"))
                .rows();
        assertThat(local.get(0)).startsWith("9521,");
        proxy.reset();
        assertThat(sql(query, "--table", WIDE, "--engine", engine).rows()).isEqualTo(local);
        assertThat(proxy.bytes()).isLessThan(wideBytes / 12);
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aDataFolderHasPartitionsAndText(String engine) {
        assertThat(sql(
                                "SELECT shop, sum(s.n), count(p.s), max(l.n) FROM sales s JOIN packed p USING (n), lines l"
                                        + " WHERE s.n < 100 GROUP BY 1 ORDER BY 1",
                                "--data",
                                "S3/data",
                                "--engine",
                                engine)
                        .rows())
                .containsExactly("a b,135,10,7", "c/d,145,10,7", ",155,10,7");
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void noRowGroupMayMatch(String engine) {
        assertThat(sql("SELECT count(a) FROM t WHERE id < 0", "--table", WIDE, "--engine", engine)
                        .rows())
                .containsExactly("0");
    }

    @Test
    void theUsersOwnSqlNamesObjectsAndGlobs() {
        assertThat(sql("SELECT sum(n) FROM 'S3/data/sales/*/*.parquet' WHERE shop = 'c/d'")
                        .rows())
                .containsExactly("145");
        assertThat(sql("SELECT sum(n) FROM read_csv('S3/data/*.csv.gz')").rows())
                .containsExactly("199990000");
        assertThat(sql("SELECT count(*) FROM 'S3/data/wide.parquet'").rows()).containsExactly("102400");
        assertThat(sql("SELECT sum(x.id), max(y.k) FROM t x JOIN t y USING (a) WHERE x.id < 3", "--table", WIDE)
                        .rows())
                .containsExactly("3,2");
        sql("FROM 'S3/data/none.parquet'").fails(ErrorKind.MISSING_INPUT, bucket + "/data/none.parquet");
        sql("FROM 's3://no-such-bucket/t.csv'").fails(ErrorKind.MISSING_INPUT, "no-such-bucket");
    }

    @Test
    void aLimitFetchesOnlyTheFirstRowGroupsThatGiveItsRows() {
        assertThat(sql("SELECT id, a, b FROM t LIMIT 2", "--table", WIDE).rows())
                .hasSize(2);
        assertThat(proxy.bytes()).isLessThan(wideBytes / 8);
        proxy.reset();
        assertThat(sql("SELECT id FROM t WHERE id % 10000 = 1 AND a <> b LIMIT 2 OFFSET 2", "--table", WIDE)
                        .rows())
                .containsExactly("20001", "30001");
        assertThat(proxy.bytes()).isLessThan(wideBytes / 2);
        assertThat(sql("SELECT id FROM t WHERE id % 100000 = 1 LIMIT 5", "--table", WIDE)
                        .rows())
                .containsExactly("1", "100001");
    }

    @Test
    void showingSqlFetchesNoRowsAndNamesTheUrl() {
        Path plan = folder.resolve("shown.proto");
        Path query = text("shown.sql", "SELECT a, b FROM t");
        assertThat(command("compile", query, "--table", WIDE, "--output", plan.toString())
                        .exit())
                .isZero();
        Ran shown = command("to-sql", plan, "--table", WIDE);
        assertThat(shown.out())
                .as(shown.err())
                .contains("'" + bucket + "/data/wide.parquet'")
                .doesNotContain(".ferry-", S3Server.SECRET);
        assertThat(proxy.bytes()).isLessThan(wideBytes / 50);
    }

    private static Path text(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void aSessionDeletesItsCopiesWithEachResult() throws IOException {
        try (Session session =
                Session.builder().table("t", bucket + "/data/wide.parquet").open()) {
            Plan plan = SqlCommand.compiler(session).compile("SELECT id FROM t");
            try (Result result = session.runAll(plan, Map.of()).get(0)) {
                assertThat(copies()).isEmpty();
                Row first = result.iterator().next();
                assertThat(first.values()).containsExactly(0L);
                assertThat(copies()).hasSize(1);
            }
            assertThat(copies()).isEmpty();
        }
    }

    @Test
    void aListingOfSeveralPagesIsWhole() {
        IntStream.range(0, 1003)
                .parallel()
                .forEach(i -> put("many/" + (i < 1000 ? "_" : "z") + i + ".csv", i < 1000 ? "" : "n\n" + i + "\n"));
        assertThat(sql("SELECT sum(n) FROM t", "--table", "t=S3/many/").rows()).containsExactly("3003");
        assertThat(proxy.requests()).anyMatch(request -> request.contains("continuation-token"));
    }

    @Test
    void aCheckComparesAPlanWithTheFootersAlone() throws IOException {
        Path fits = saved(Frame.table("t", Schema.of(new Field("id", Type.I64), new Field("a", Type.STRING))));
        Ran checked = command("check", fits, "--table", WIDE);
        assertThat(checked.exit()).as(checked.err()).isZero();
        assertThat(proxy.bytes()).isLessThan(wideBytes / 50);
        command("check", saved(Frame.table("t", Schema.of(new Field("absent", Type.I64)))), "--table", WIDE)
                .fails(ErrorKind.MISSING_INPUT, "absent", bucket + "/data/wide.parquet");
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aCheckFetchesOnlyTheColumnsThatItMustConvert(String engine) throws IOException {
        Path narrow = saved(Frame.table("t", Schema.of(new Field("id", Type.I16), new Field("a", Type.STRING))));
        command("check", narrow, "--table", WIDE, "--engine", engine)
                .fails(ErrorKind.QUERY_FAILED, "column id", bucket + "/data/wide.parquet");
        assertThat(proxy.bytes()).isLessThan(wideBytes / 4);
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aServerAnswersFromS3(String engine) throws Exception {
        List<Throwable> bugs = new ArrayList<>();
        try (Session session =
                        Session.builder().engine(engine).data(bucket + "/data").open();
                PlanServer served =
                        new PlanServer(session, Listener.local(), Limits.DEFAULT, QueryCompiler.NONE, bugs::add);
                SqlClient client = new SqlClient(served.url())) {
            Frame wide = Frame.table("wide", Schema.of(new Field("id", Type.I64), new Field("k", Type.I64)));
            assertThat(client.rows(client.execute(
                            wide.filter(col("id").eq(50_000)).toPlan().toBytes())))
                    .containsExactly("50000|6");
        }
        assertThat(bugs).isEmpty();
    }

    @Test
    void aDamagedPageIsNamedByItsUrl() throws Exception {
        byte[] bytes = Files.readAllBytes(
                write("damaged.parquet", "SELECT md5(i::TEXT) AS s FROM range(100) t(i)", "FORMAT parquet"));
        Arrays.fill(bytes, 4, 200, (byte) 0x7f);
        server.put(bucket + "/damaged.parquet", bytes);
        Ran ran = sql("SELECT max(length(s)) FROM 'S3/damaged.parquet'", "--engine", "calcite");
        ran.fails(ErrorKind.QUERY_FAILED, bucket + "/damaged.parquet");
        assertThat(ran.err()).doesNotContain(".ferry-");
    }

    @Test
    void theFilesOfALakeTableAreNotReadAsAFolder() throws Exception {
        write("lakes/t/part.parquet", "SELECT 1 AS n", "FORMAT parquet");
        put("lakes/t/_delta_log/00000000000000000000.json", "{}");
        sql("FROM 'S3/lakes/**/*.parquet'").fails(ErrorKind.UNSUPPORTED, "a Delta table");
    }
}
