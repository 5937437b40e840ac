package dev.ferry.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A cast does not fail on a row that the plan has dropped by then. */
class DroppedRowsTest extends OnEachEngine {
    @BeforeEach
    void writeTables() throws IOException {
        data.write("t.csv", "k,v,n\na,1,1\nz,20,20\nm,abc,1000\n");
        data.write("u.csv", "k\na\nz\n");
        data.write("w.csv", "x\n20\n21\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT x FROM (SELECT CAST(v AS INT) AS x FROM t WHERE k <> 'm') s WHERE x > 5",
                "SELECT x FROM (SELECT CAST(v AS INT) AS x FROM t JOIN u USING (k)) s WHERE x > 5",
                "SELECT n FROM (SELECT * FROM t WHERE k NOT LIKE 'm%') s WHERE CAST(v AS DOUBLE) > 5",
                "SELECT n FROM t JOIN u USING (k) WHERE CAST(n AS TINYINT) > 5",
                "SELECT n FROM (SELECT * FROM t WHERE k IN (SELECT k FROM u)) s WHERE CAST(v AS INT) = 20",
                "SELECT x FROM (SELECT v FROM t JOIN u USING (k)) s JOIN w ON CAST(v AS INT) = x WHERE x > 5",
                "SELECT x FROM w JOIN (SELECT CAST(v AS INT) AS y FROM t JOIN u USING (k)) s ON y = x WHERE x > 5",
                "SELECT x FROM w, (SELECT CAST(v AS INT) AS y FROM t JOIN u USING (k)) s WHERE y = x AND x > 5",
                "SELECT t.n FROM t JOIN u USING (k) WHERE CAST(v AS INT) = n AND n > 5",
                "SELECT x FROM u, w, (SELECT v FROM t JOIN u USING (k)) s WHERE CAST(v AS INT) = x AND u.k = 'a'",
                "SELECT y FROM (SELECT CAST(v AS INT) AS y FROM t JOIN u USING (k) UNION ALL SELECT 0) s WHERE y > 5",
                "SELECT y FROM (SELECT CAST(v AS INT) AS y FROM t JOIN u USING (k) GROUP BY 1) s WHERE y > 5",
                "SELECT y FROM (SELECT CAST(v AS INT) AS y FROM t JOIN u USING (k)) s WHERE y IN (SELECT x FROM w)",
                "SELECT x FROM w WHERE EXISTS (SELECT 1 FROM (SELECT CAST(v AS INT) AS y FROM t JOIN u USING (k)) s WHERE y = x)"
            })
    void givesTheRowsThatAreLeft(String query) {
        assertGives(query, "[[20]]");
    }

    /** The sizes decide in which order DuckDB would join. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM p JOIN q ON p.id = q.id WHERE CAST(v AS INT) = m AND m = 20",
                "SELECT count(*) FROM p JOIN q ON p.id = q.id WHERE CAST(v AS INT) = p.id AND m IN (20, 21)",
                "SELECT count(*) FROM p JOIN q ON p.id = q.id WHERE CAST(v AS INT) IN (SELECT x FROM w)",
                "SELECT count(*) FROM (SELECT * FROM p WHERE id IN (SELECT id FROM q)) s WHERE CAST(v AS INT) IN (SELECT x FROM w)",
                "SELECT count(*) FROM w WHERE EXISTS (SELECT 1 FROM (SELECT v FROM p JOIN q USING (id)) s WHERE CAST(v AS INT) = x)"
            })
    void holdsForLargerTables(String query) throws Exception {
        data.parquet("p.parquet", "SELECT range AS id, if(range % 2 = 0, range::TEXT, 'abc') AS v FROM range(5000)");
        data.parquet("q.parquet", "SELECT 2 * range AS id, 2 * range AS m FROM range(5000)");
        assertGives(query, "[[1]]");
    }

    private void assertGives(String query, String rows) {
        String outcome = data.sql(query);
        // Spark orders conditions as it likes, so there the query may fail.
        if (!engine.equals("spark") || !outcome.startsWith(Folder.REFUSED)) {
            assertThat(outcome).isEqualTo(rows);
        }
    }

    @Test
    void stillFailsOnARowThatIsKept() {
        assertThat(data.sql("SELECT n FROM (SELECT * FROM t WHERE k <> 'a') s WHERE CAST(v AS INT) > 5"))
                .contains(Folder.REFUSED, "abc");
    }
}
