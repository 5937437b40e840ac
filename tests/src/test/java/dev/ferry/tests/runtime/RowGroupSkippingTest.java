package dev.ferry.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.spi.Profile;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.model.Plan;
import dev.ferry.tests.sql.Answer;
import dev.ferry.tests.sql.PlainDuckDb;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The Calcite engine leaves out the row groups that statistics rule out, and no others. The answers come from a table in
 * DuckDB's memory, which has no Parquet statistics to be misled by.
 */
class RowGroupSkippingTest {
    private static final int GROUP_ROWS = 2048;

    @TempDir
    static Path folder;

    private static PlainDuckDb duckDb;
    private static Session session;

    @BeforeAll
    static void writeFourGroups() throws Exception {
        duckDb = new PlainDuckDb();
        duckDb.execute("""
                CREATE TABLE t AS SELECT i AS id, (i // 2048)::INTEGER AS part, i >= 6144 AS flag,
                  CASE WHEN i < 2048 OR i = 5000 THEN NULL ELSE i END AS gaps,
                  CASE i WHEN 100 THEN 'NaN'::DOUBLE WHEN 2048 THEN -0.0::DOUBLE ELSE i END AS real,
                  (i * 524288)::UINTEGER AS u32, i::UBIGINT * 2251799813685248::UBIGINT AS u64,
                  ((i - 4096) / 100)::DECIMAL(9, 2) AS narrow, (i - 4096)::DECIMAL(30, 4) AS wide,
                  ['a', 'é', 'ｚ', '😀'][i // 2048 + 1] || i AS word, repeat('x', 300) || (10000 + i) AS lengthy,
                  DATE '1960-01-01' + i::INTEGER AS day,
                  (TIMESTAMP '1969-12-31 23:00:00' + to_seconds(i))::TIMESTAMP_MS AS millis,
                  make_timestamp_ns(i) AS nanos
                FROM range(8192) r(i)""");
        duckDb.execute("COPY t TO '" + folder.resolve("t.parquet") + "' (ROW_GROUP_SIZE " + GROUP_ROWS + ")");
        session = Session.builder().engine("calcite").data(folder).open();
    }

    @AfterAll
    static void close() throws Exception {
        session.close();
        duckDb.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1 | t WHERE id = 5000
            0 | t WHERE id > 8191
            2 | t WHERE id BETWEEN 2047 AND 2048
            2 | t WHERE id < 1 OR id >= 8191
            2 | t WHERE NOT (id > 2048)
            4 | t WHERE id < 1 OR id % 3000 = 0
            2 | t WHERE part NOT IN (0, 2)
            1 | t WHERE flag
            2 | t WHERE gaps IS NULL
            3 | t WHERE gaps IS NOT NULL
            4 | t WHERE gaps IS DISTINCT FROM 3000
            4 | t WHERE real > 9000
            4 | t WHERE NOT (real < 9000)
            2 | t WHERE real = 0
            2 | t WHERE u32 >= 2147483648
            2 | t WHERE u64 >= 9223372036854775808
            2 | t WHERE narrow < 0
            1 | t WHERE wide <= -2049
            1 | t WHERE wide > 4094.99995
            2 | t WHERE word > 'ｚ'
            1 | t WHERE word LIKE 'é%'
            4 | t WHERE lengthy = repeat('x', 300) || '15000'
            2 | t WHERE day < DATE '1970-01-01'
            1 | t WHERE day < DATE '1960-01-01' + INTERVAL 1 YEAR
            2 | t WHERE millis < TIMESTAMP '1970-01-01 00:00:00'
            1 | t WHERE nanos <= TIMESTAMP '1970-01-01 00:00:00.000002'
            4 | (SELECT id, row_number() OVER (ORDER BY id) AS n FROM t) WHERE id > 8000 AND n > 8100
            4 | (SELECT id FROM t ORDER BY id LIMIT 10) WHERE id > 5000
            4 | t LEFT JOIN (VALUES (1)) v(n) ON id = n AND id < 5
            """)
    void readsJustTheGroupsThatMayMatch(int groups, String source) throws Exception {
        String sql = "SELECT count(*), sum(id) FROM " + source;
        Plan plan = SqlCompiler.of(session::schema).compile(sql);
        assertThat(new Answer(duckDb, sql).difference(Answer.rows(session, plan)))
                .isEmpty();
        assertThat(scanned(session.run(plan).profile())).isEqualTo((long) groups * GROUP_ROWS);
    }

    private static long scanned(Profile operator) {
        return operator.details().containsKey("table")
                ? operator.rows()
                : operator.inputs().stream()
                        .mapToLong(RowGroupSkippingTest::scanned)
                        .sum();
    }
}
