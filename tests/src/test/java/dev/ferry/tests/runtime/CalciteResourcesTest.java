package dev.ferry.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.consumer.api.spi.Profile;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.model.Plan;
import dev.ferry.tests.sql.Answer;
import dev.ferry.tests.sql.PlainDuckDb;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads and a memory limit change nothing of what the Calcite engine answers, on tables of many row groups. */
class CalciteResourcesTest {
    private static final int ROWS = 20_000;
    private static final int GROUP_ROWS = 2048;
    private static final long TINY = 64 << 10;

    @TempDir
    static Path folder;

    private static PlainDuckDb duckDb;
    private static Session alone;
    private static Session parallel;
    private static Session spilling;

    @BeforeAll
    static void writeTables() throws Exception {
        try (PlainDuckDb writer = new PlainDuckDb()) {
            writer.execute("CREATE MACRO pick(i, seed, n) AS (hash(i, seed) % n)::BIGINT");
            writer.execute("""
                    CREATE TABLE a AS SELECT i AS id, nullif(pick(i, 1, 6000), 7) AS k, pick(i, 2, 5)::INTEGER AS g,
                      nullif('s' || pick(i, 3, 3000), 's9') AS s, (pick(i, 4, 100000) / 100)::DECIMAL(12, 2) AS d,
                      pick(i, 5, 1000000) / 7.0 * 10 ** pick(i, 6, 9) AS f, DATE '2020-01-01' + pick(i, 7, 400)::INTEGER AS day,
                      pick(i, 8, 2) = 0 AS flag, [i, i % 3] AS items, 9000000000000000000 - i AS huge
                    FROM range(ROWS) t(i)""".replace("ROWS", Integer.toString(ROWS)));
            writer.execute("CREATE TABLE b AS SELECT i AS id, nullif(pick(i, 11, 9000), 3) AS k,"
                    + " 's' || pick(i, 12, 4000) AS s FROM range(7000) t(i)");
            for (String table : List.of("a", "b")) {
                writer.execute("COPY " + table + " TO '" + folder.resolve(table + ".parquet") + "' (ROW_GROUP_SIZE "
                        + GROUP_ROWS + ")");
            }
            writer.execute("COPY (SELECT id, k, s, f, repeat('x', 60) AS pad FROM a) TO '" + folder.resolve("lines.csv")
                    + "'");
        }
        duckDb = new PlainDuckDb(folder);
        duckDb.execute("CREATE OR REPLACE VIEW lines AS FROM '" + folder.resolve("lines.csv") + "'");
        alone = builder().threads(1).open();
        parallel = builder().threads(4).open();
        spilling = builder().threads(3).memoryLimit(TINY).open();
    }

    @AfterAll
    static void close() throws Exception {
        List.of(alone, parallel, spilling).forEach(Session::close);
        duckDb.close();
    }

    private static SessionBuilder builder() {
        return Session.builder().engine("calcite").data(folder);
    }

    private static Plan plan(String sql) {
        return SqlCompiler.of(alone::schema).compile(sql);
    }

    private static List<List<Object>> rows(Session session, Plan plan) {
        return session.run(plan).toList().stream().map(Row::values).toList();
    }

    private static void assertSameEverywhere(String sql) throws Exception {
        Plan plan = plan(sql);
        // Rows in one order are much quicker to match.
        String ordered = sql.matches(".* ORDER BY [^)]*") ? sql : "SELECT * FROM (" + sql + ") ORDER BY ALL";
        assertThat(new Answer(duckDb, ordered).difference(Answer.rows(alone, plan(ordered))))
                .isEmpty();
        List<List<Object>> expected = rows(alone, plan);
        assertThat(expected).isNotEmpty();
        assertThat(rows(parallel, plan).equals(expected)).as("on four threads").isTrue();
        assertThat(rows(spilling, plan).equals(expected)).as("in little memory").isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, s, d * d, items FROM a WHERE flag AND (k < 900 OR s LIKE 's1%7')",
                "SELECT id, s FROM a WHERE id BETWEEN 5000 AND 5100 OR id > 19990",
                "SELECT id, s, f FROM lines WHERE k < 500",
                "SELECT g, sum(f), avg(f), stddev_samp(f) FROM a GROUP BY g",
                "SELECT sum(f) FROM lines",
                "SELECT g, sum(huge::DECIMAL(30, 0)), sum(d * d), min(s), max(day), count(k) FROM a GROUP BY g",
                "SELECT id, regexp_replace(s, g::VARCHAR, '-'), list_transform(items, lambda x: x + g) FROM a WHERE k < 600",
                "SELECT id, CASE WHEN g <> 0 THEN id // g WHEN flag THEN -1 END FROM a WHERE k < 900"
            })
    void threadsChangeNothing(String sql) throws Exception {
        assertSameEverywhere(sql);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, s, items FROM a ORDER BY s DESC NULLS FIRST, day, id",
                "SELECT id FROM a ORDER BY f DESC, id LIMIT 3000 OFFSET 10",
                "SELECT k, count(*), sum(d), min(s) FROM a GROUP BY k",
                "SELECT s, sum(f), count(DISTINCT g), sum(DISTINCT d) FILTER (flag) FROM a GROUP BY s",
                "SELECT k, median(f), string_agg(s, ',' ORDER BY id) FROM a GROUP BY k",
                "SELECT g, s, count(*) FROM a GROUP BY ROLLUP (g, s)",
                "SELECT a.id, b.id, b.s FROM a JOIN b ON a.k = b.k AND a.s < b.s",
                "SELECT a.id, b.id FROM a FULL JOIN b ON a.k = b.k AND a.id > b.id",
                "SELECT a.id, b.id FROM b LEFT JOIN a ON a.s = b.s AND a.flag AND a.g = 1",
                "SELECT id FROM a ANTI JOIN b ON a.k = b.k AND a.id > b.id",
                "SELECT id, k IN (SELECT k FROM b) FROM a",
                "SELECT id, (SELECT max(d) FROM a WHERE a.k = b.k) FROM b WHERE id < 2000",
                "SELECT k FROM a UNION SELECT k FROM b",
                "SELECT s FROM a EXCEPT ALL SELECT s FROM b",
                "SELECT k FROM a INTERSECT SELECT k FROM b",
                "SELECT id, sum(d) OVER (PARTITION BY s ORDER BY id) FROM a",
                "SELECT a.id, b.id FROM a ASOF JOIN b ON a.s = b.s AND a.id >= b.id",
                "WITH t AS MATERIALIZED (SELECT id, k FROM a) SELECT count(*), sum(x.id) FROM t x JOIN t y ON x.id = y.k"
            })
    void spillingChangesNothing(String sql) throws Exception {
        assertSameEverywhere(sql);
        assertThat(spilling.run(plan(sql)).profile().details()).containsKey("spilled bytes");
    }

    @Test
    void theErrorIsThatOfTheFirstRowToHaveOne() {
        Plan plan = plan("SELECT CAST(CASE WHEN id > 9000 THEN 'row ' || id ELSE '1' END AS INTEGER) FROM a");
        for (Session session : List.of(alone, parallel)) {
            List<Row> before = new ArrayList<>();
            assertThatThrownBy(() -> session.run(plan).forEach(before::add)).hasMessageContaining("'row 9001'");
            assertThat(before).hasSize(9001);
        }
    }

    @Test
    void aLimitEndsTheQueryBeforeLaterRowsAndTheirErrors() {
        assertThat(rows(
                        parallel,
                        plan("SELECT CAST(CASE WHEN id >= 9000 THEN 'x' ELSE '1' END AS INTEGER) FROM a LIMIT 9000")))
                .hasSize(9000);
        assertThat(rows(parallel, plan("SELECT * FROM range(1000000000000000) t(i) WHERE i % 100000 = 1 LIMIT 3")))
                .containsExactly(List.of(1L), List.of(100_001L), List.of(200_001L));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM range(1000000000000000) t(i) WHERE i % 7 = 1",
                "SELECT list_reduce(range(1000000000 + i), lambda a, b: a + b) FROM range(1) t(i)",
                "SELECT list_contains(range(1000000000 + i), -1) FROM range(1) t(i)"
            })
    void aTimeLimitStopsEveryThread(String sql) throws InterruptedException {
        Plan endless = plan(sql);
        try (Session session =
                builder().threads(4).timeout(Duration.ofMillis(200)).open()) {
            assertThatThrownBy(() -> rows(session, endless)).hasMessageContaining("time limit");
        }
        // One that is inside a function is interrupted only as the query fails.
        for (int tries = 0; tries < 100 && isComputing(); tries++) {
            Thread.sleep(20);
        }
        assertThat(isComputing()).isFalse();
    }

    private static boolean isComputing() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getClassName().endsWith(".Expressions"));
    }

    @Test
    void whatCannotSpillFailsItsOwnQueryAndFreesItsMemory() {
        Plan hungry = plan("SELECT median(i::DOUBLE) FROM range(1000000000000) t(i)");
        Plan modest = plan("SELECT median(i::DOUBLE) FROM range(100001) t(i)");
        try (Session session = builder().memoryLimit(24 << 20).open();
                Result neighbour = session.run(plan("SELECT id FROM a ORDER BY id DESC"))) {
            Iterator<Row> waiting = neighbour.iterator();
            assertThat(waiting.next().values()).containsExactly(ROWS - 1L);
            assertThatThrownBy(() -> rows(session, hungry))
                    .hasMessageContainingAll("out of memory", "one group", "24 MB", "--memory-limit");
            assertThat(waiting.next().values()).containsExactly(ROWS - 2L);
            assertThat(rows(session, modest)).containsExactly(List.of(50_000.0));
        }
    }

    @Test
    void rowGroupsThatStatisticsRuleOutAreNotScanned() {
        Profile scan = alone.run(plan("SELECT s FROM a WHERE id = 5000")).profile();
        assertThat(scan.rows()).isOne();
        while (!scan.inputs().isEmpty()) {
            scan = scan.inputs().get(0);
        }
        assertThat(scan.rows()).isEqualTo(GROUP_ROWS);
    }
}
