package dev.ferry.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A folder is all of its data. */
class FoldersTest extends OnEachEngine {
    private static final String ALL = "SELECT * FROM t ORDER BY 1";

    @Test
    void anEmptyPartHasNoRowsAndNotesAreNoRows() throws IOException {
        data.write("t/1.csv", "a\n1\n");
        data.write("t/2.csv", "");
        data.write("t/3.csv.gz", Folder.packed("", "gz"));
        assertThat(data.sql(ALL)).isEqualTo("[[1]]");
        data.write("t/schema.json", "{\"fields\":[\"a\"]}");
        assertThat(data.sql("CREATE TABLE t (a INT)", ALL)).contains(Folder.REFUSED, "schema.json");
    }

    @Test
    void readsWhatItInfersOfFoldersNamesAndMixedFormats() throws IOException {
        data.write("t/d=1%2C200/day=20240113/1.jsonl", "{\"a\":1.234,\"b\":1}\n");
        data.write("t/d=5.5/day=20240114/1.csv", "a;b\n2;1,5\n");
        assertThat(data.sql("SELECT a, b, d FROM t ORDER BY 1")).isEqualTo("[[1.234, 1.0, 1,200], [2.0, 1.5, 5.5]]");
        assertThat(data.sql("CREATE TABLE t (a DOUBLE, \"day\" DATE)", "SELECT min(\"day\") FROM t"))
                .isEqualTo("[[2024-01-13]]");
        data.write("t/d=caf%E9/1.csv", "a;b\n2;1,5\n");
        assertThat(data.sql(ALL)).contains("caf%E9 are not UTF-8");
    }

    @Test
    void unitesColumnsByName() throws Exception {
        data.parquet("t/1.parquet", "SELECT 1 AS a, {'x': 1} AS s");
        data.parquet("t/2.parquet", "SELECT 2.5 AS A, {'x': 2, 'y': 'z'} AS s, 'x' AS b");
        assertThat(data.sql(ALL)).isEqualTo("[[1.0, [1, null], null], [2.5, [2, z], x]]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ''    | 10/9   | a i64    | [[9], [10]]
        10001 | 02134  | a string | [[02134], [10001]]
        10/9  | 1.5    | a fp64   | [[1.5], [9.0], [10.0]]
        2024-01-01 | 2024-01-02 03:04 | a precision_timestamp<6> | [[2024-01-01T00:00], [2024-01-02T03:04]]
        """)
    void widensWithoutLoss(String first, String second, String schema, String rows) throws IOException {
        data.write("t/1.csv", "a\n" + first.replace('/', '\n'));
        data.write("t/2.csv", "a\n" + second.replace('/', '\n'));
        assertThat(data.schema("t")).isEqualTo(schema);
        assertThat(data.sql(ALL)).isEqualTo(rows);
    }

    @Test
    void keepsWholeNumbersThatAFloatWouldRound() throws Exception {
        data.parquet("t/1.parquet", "SELECT 9007199254740993 AS a");
        data.parquet("t/2.parquet", "SELECT 0.5::DOUBLE AS a");
        assertThat(data.sql(ALL)).isEqualTo("[[0.5], [9007199254740993]]");
        data.parquet("t/2.parquet", "SELECT [1] AS a");
        assertThat(data.sql(ALL)).contains("no type holds both");
    }

    @Test
    void passesOverNoDataFile() throws IOException {
        data.write("t/1.csv", "a\n1\n");
        data.write("t/2.csv.zst", Folder.packed("a\n2\n", "zst"));
        data.write("t/3.json", "{\"a\": 3}\n");
        data.write("t/README.md", "About these");
        data.write("t/_SUCCESS", "");
        assertThat(data.sql(ALL)).isEqualTo("[[1], [2], [3]]");
        for (String name : List.of("4.xlsx", "4.txt", "4.parquet", "4.orc", "part-00004")) {
            Path file = data.write("t/" + name, "a\n4\n");
            assertThat(data.sql(ALL)).startsWith(Folder.REFUSED).contains(name);
            Files.delete(file);
        }
    }

    @ParameterizedTest
    @CsvSource({"_delta_log/00000000000000000000.json, Delta", "metadata/v1.metadata.json, Iceberg"})
    void refusesALakeTableByName(String marker, String format) throws Exception {
        data.parquet("t/data/part-0.parquet", "SELECT 1 AS a");
        data.write("t/" + marker, "{}");
        assertThat(data.sql(ALL)).startsWith(Folder.REFUSED).contains(format);
        Frame named = Frame.parquet("t/data/*.parquet", Schema.of(new Field("a", Type.I32)));
        assertThat(data.outcome(session -> session.count(named))).contains(format);
    }

    @Test
    void takesColumnsFromTheNamesOfFolders() throws Exception {
        data.parquet("t/year=2023/city=a%2Fb+c/p.parquet", "SELECT 1 AS v");
        data.parquet("t/year=2024/city=__HIVE_DEFAULT_PARTITION__/p.parquet", "SELECT 2 AS v");
        data.write("t/year=2024/city=100%/p.csv", "v\n3\n");
        data.write("t/year=2025/city=S%C3%A3o/p.jsonl", "{\"v\": 4}\n");
        assertThat(data.schema("t")).isEqualTo("v i64, year i64, city string");
        assertThat(data.sql(ALL)).isEqualTo("[[1, 2023, a/b+c], [2, 2024, null], [3, 2024, 100%], [4, 2025, São]]");
    }

    @Test
    void aFilesOwnColumnGoesBeforeItsFolders() throws Exception {
        data.parquet("t/n=9/p.parquet", "SELECT 1 AS v, 2 AS n");
        assertThat(data.sql("SELECT v FROM t WHERE n = 2")).isEqualTo("[[1]]");
    }

    /** The folder for 0 holds a damaged file, so a query gives rows only if it skips that. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SELECT v FROM t WHERE p = 1                                       | [[10]]
        SELECT v FROM t WHERE p % 2 = 1 OR p IS NULL                      | [[10]]
        SELECT v FROM t WHERE p > 5                                       | []
        SELECT v FROM u JOIN t ON k = v WHERE p IN (1, 2)                 | [[10]]
        SELECT v FROM u LEFT JOIN t ON k = v AND p = 2                    | [[null]]
        SELECT s FROM (SELECT p, sum(v) AS s FROM t GROUP BY p) WHERE p = 2 | [[20]]
        SELECT v FROM t WHERE p = 1 OR v = 20                             | refused
        SELECT k FROM u LEFT JOIN t ON k = v WHERE p IS NULL              | refused
        SELECT v FROM (SELECT * FROM t ORDER BY v LIMIT 1) WHERE p = 1    | refused
        SELECT r FROM (SELECT p, rank() OVER (ORDER BY v) AS r FROM t) WHERE p = 1 | refused
        """)
    void skipsJustTheFilesThatAFilterRulesOut(String query, String rows) throws Exception {
        data.write("t/p=0/x.parquet", "damaged");
        data.parquet("t/p=1/x.parquet", "SELECT 10 AS v");
        data.parquet("t/p=2/x.parquet", "SELECT 20 AS v");
        data.write("u.csv", "k\n10\n");
        assertThat(data.sql("CREATE TABLE t (v INT, p INT); CREATE TABLE u (k INT)", query))
                .startsWith(rows);
    }

    /** The rows are known in advance, and each file has some of them with some of the columns. */
    @Test
    void aFolderIsAllOfItsData() throws Exception {
        Random random = new Random(5);
        for (int round = 0; round < rounds(15); round++) {
            Folder folder = data.sub("round" + round);
            List<List<Object>> expected = new ArrayList<>();
            for (long id = 0; id < 5; id++) {
                long part = random.nextInt(3);
                String text = id == 0 || random.nextBoolean() ? "w" + random.nextInt(9) : null;
                double number = id == 1 ? 0.5 : random.nextInt(9);
                String spelled = id == 1 ? "0.5" : String.valueOf((int) number);
                String name = "t/p=" + part + "/" + random.nextInt(1000) + "-" + id;
                switch (random.nextInt(3)) {
                    case 0 ->
                        folder.write(
                                name + ".csv",
                                text == null
                                        ? "x,id\n" + spelled + "," + id
                                        : "id,s,x\n" + id + "," + text + "," + spelled);
                    case 1 ->
                        folder.write(
                                name + ".jsonl",
                                "{\"id\":" + id + ",\"x\":" + spelled
                                        + (text == null ? "}" : ",\"s\":\"" + text + "\"}"));
                    default ->
                        folder.parquet(
                                name + ".parquet",
                                "SELECT " + id + " AS id, " + spelled + (id == 1 ? "::DOUBLE" : "") + " AS x"
                                        + (text == null ? "" : ", '" + text + "' AS s"));
                }
                expected.add(Arrays.asList(id, number, text, part));
            }
            long least = random.nextInt(3);
            expected.removeIf(row -> (Long) row.get(3) < least);
            assertThat(folder.sql("SELECT id, x, s, p FROM t WHERE p >= " + least + " ORDER BY id"))
                    .isEqualTo(expected.toString());
        }
    }
}
