package dev.ferry.consumer.duckdb;

import static dev.ferry.consumer.duckdb.Fixtures.failure;
import static dev.ferry.consumer.duckdb.Fixtures.parquet;
import static dev.ferry.consumer.duckdb.Fixtures.read;
import static dev.ferry.consumer.duckdb.Fixtures.rows;
import static dev.ferry.consumer.duckdb.Fixtures.schema;
import static dev.ferry.consumer.duckdb.Fixtures.table;
import static dev.ferry.consumer.duckdb.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Session;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileTablesTest {
    private static final Rel TABLE = read("t", "code string; n i32");

    @TempDir
    Path data;

    private Session session;

    @BeforeEach
    void open() {
        session = Session.builder().data(data).open();
    }

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "code,n\n007,1\nb,\n",
                "\uFEFFcode,n\r\n007,1\r\nb,\r\n",
                "code,n\r007,1\rb,\r",
                "N;extra; CODE\n1;x,y;007\n;;b",
                "Report, \"May\"\n\ncode,n\n\n007,1\n,\nb,\n\n",
                "sep=|\ncode|n\n007|1\nb|\n",
                "\"code\",\"two\nlines\",\"n\"\n\"007\",\"\",\"1\"\n\"b\",\"\",\"\"\n",
                "007,1\nb,\n",
                "code,n\r\n007,1\nb,\r\n",
                "code,n\n007,1\r\n  \nb,\n ",
                "code\tn\n007\t1\nb\t\\N\n"
            })
    void readsFilesAsPeopleSaveThem(String text) throws IOException {
        write(data.resolve("T.csv"), text);
        assertThat(rows(session, TABLE)).isEqualTo("[[007, 1], [b, null]]");
    }

    @Test
    void readsADumpWithUnbalancedQuotesFromGzip() throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(data.resolve("t.tsv.gz")))) {
            out.write("code\tn\n\"Open\t1\n\"Both\"\t\\N\nShut\"\t3\n".getBytes(StandardCharsets.UTF_8));
        }
        assertThat(rows(session, TABLE)).isEqualTo("[[\"Open, 1], [\"Both\", null], [Shut\", 3]]");
    }

    @Test
    void readsHeaderlessLinesWithNoOption() throws IOException {
        Path file = write(data.resolve("measurements.txt"), "Washington, D.C.;12.5\nZürich;-3.0\n");
        try (Session given = Session.builder().table("m", file).open()) {
            assertThat(rows(given, read("m", "station string; temperature fp64")))
                    .isEqualTo("[[Washington, D.C., 12.5], [Zürich, -3.0]]");
        }
    }

    @Test
    void namesAMissingColumnInsteadOfBindingByPosition() throws IOException {
        write(data.resolve("t.csv"), "name,count\na,1\n");
        failure(ErrorKind.MISSING_INPUT, () -> rows(session, TABLE)).contains("no column code", "name, count");
        failure(ErrorKind.MISSING_INPUT, () -> rows(session, read("t", "a string; b string")))
                .contains("no column a");
        failure(ErrorKind.MISSING_INPUT, () -> rows(session, read("t", "name string; n i32")))
                .contains("no column n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | a,1,2 | the row has 3 fields where 2
            1 | a,1, | the row has 3 fields where 2
            100000 | a | the row has 1 field where 2
            100000 | a,1, | the row has 3 fields where 2
            100000 | a,1,2 | the row has 3 fields where 2
            100000 | "a,1 | a quoted value is not closed
            """)
    void givesTheLineOfAMalformedRow(int rowsBefore, String row, String cause) throws IOException {
        write(data.resolve("t.csv"), "code,n\n\"two\nlines\",0\n" + "ok,1\n".repeat(rowsBefore) + row + "\nok,2\n");
        failure(ErrorKind.QUERY_FAILED, () -> rows(session, TABLE))
                .contains("t.csv, line " + (rowsBefore + 4) + ": " + cause);
    }

    @Test
    void keepsQuotedValuesAndFindsBadRowsAmongMixedLineEnds() throws IOException {
        String text = "code,n\r\n\"a\n\"\"b\"\",\",1\r\n\"\",2\n5\" disk,3\r\n";
        write(data.resolve("t.csv"), text);
        assertThat(rows(session, TABLE)).isEqualTo("[[a\n\"b\",, 1], [, 2], [5\" disk, 3]]");
        write(data.resolve("t.csv"), text + "ok,1\n".repeat(100_000) + "short\n");
        failure(ErrorKind.QUERY_FAILED, () -> rows(session, TABLE)).contains("line 100006");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            i32 | 1 | 1.5
            i32 | 1 | 15e-1
            i32 | 1 | 3000000000
            i8 | 1 | 200
            decimal<5,2> | 1.25 | 1.255
            decimal<2,2> | 0.25 | 1.25
            date | 2024-01-01 | 2024-01-01 10:00:00
            date | 2024-01-01 | 2023-02-29
            precision_timestamp<3> | 2024-01-01T10:00:00.123 | 2024-01-01T10:00:00.1234
            precision_timestamp<3> | 2024-01-01 10:00:00 | 2024-01-01 25:00:00
            """)
    void findsOneLateValueThatWouldBeRounded(String type, String good, String bad) throws IOException {
        String clean = "x,y\r\n" + (good + ",\"a,b\"\r\n").repeat(50_000);
        Rel read = read("t", "x " + type);
        write(data.resolve("t.csv"), clean + good + ",z");
        assertThat(session.count(() -> Plan.of(read))).isEqualTo(50_001);
        write(data.resolve("t.csv"), clean + bad + ",z");
        failure(ErrorKind.QUERY_FAILED, () -> rows(session, read))
                .contains("column x of table t", type, "'" + bad + "'");
    }

    /** The file is read in chunks of 256 KB, and the faulty row starts just before, at and after the second. */
    @ParameterizedTest
    @ValueSource(ints = {-4, -1, 0, 1, 2})
    void missesNoRowBetweenChunks(int shift) throws IOException {
        String row = "x".repeat(1021) + ",1\n";
        String start = "code,n\n" + row.repeat(255) + "x".repeat(1021 + shift) + ",1\n";
        write(data.resolve("t.csv"), start + "a,1.5\n" + row);
        failure(ErrorKind.QUERY_FAILED, () -> rows(session, read("t", "n i32"))).contains("'1.5' on line 258");
    }

    @Test
    void namesAFloatThatIsNone() throws IOException {
        write(data.resolve("t.csv"), "x;y\n1.5;a\n2,5;b\n");
        failure(ErrorKind.QUERY_FAILED, () -> rows(session, read("t", "x fp64")))
                .contains("column x of table t", "fp64", "'2,5'");
    }

    @Test
    void namesAnotherEncoding() throws IOException {
        Files.writeString(data.resolve("t.csv"), "code,n\nok,1\né,2\n", StandardCharsets.ISO_8859_1);
        failure(ErrorKind.QUERY_FAILED, () -> rows(session, TABLE)).contains("line 3", "UTF-8");
    }

    @Test
    void bindsEachFileOfAFolderByName() throws Exception {
        parquet(data.resolve("t/a.parquet"), "SELECT 'a' AS code, 1 AS n");
        parquet(data.resolve("t/n=9/b.parquet"), "SELECT 2::BIGINT AS N, 'b' AS code");
        write(data.resolve("t/n=9/c.csv"), "n,code\n3,c\n");
        write(data.resolve("t/o.jsonl"), "{\"n\":4,\"code\":\"d\"}\n");
        write(data.resolve("t/_SUCCESS"), "");
        assertThat(rows(session, TABLE)).isEqualTo("[[a, 1], [b, 2], [c, 3], [d, 4]]");
        parquet(data.resolve("t/p.parquet"), "SELECT 'e' AS code, 1.5 AS n");
        failure(ErrorKind.QUERY_FAILED, () -> rows(session, TABLE)).contains("p.parquet", "1.5");
    }

    @Test
    void takesAnOddFileNameLiterally() throws Exception {
        Path folder = data.resolve("it's [a] *;");
        parquet(folder.resolve("p[12]?.parquet"), "SELECT 'odd' AS code, 1 AS n");
        parquet(folder.resolve("p1x.parquet"), "SELECT 'plain' AS code, 2 AS n");
        try (Session given = Session.builder()
                .table("t", folder.resolve("p[12]?.parquet"))
                .table("all", folder.resolve("**/p*"))
                .open()) {
            assertThat(rows(given, TABLE)).isEqualTo("[[odd, 1]]");
            assertThat(rows(given, read("all", "n i32"))).isEqualTo("[[2], [1]]");
        }
    }

    @Test
    void tellsColumnsThatDifferInCase() throws IOException {
        write(data.resolve("t.csv"), "ab,AB\n1,2\n");
        assertThat(rows(session, read("t", "AB i32"))).isEqualTo("[[2]]");
        failure(ErrorKind.QUERY_FAILED, () -> rows(session, read("t", "Ab i32")))
                .contains("ab, AB");
    }

    @Test
    void refusesToChooseBetweenTwoFiles() throws IOException {
        write(data.resolve("t.csv"), "code,n\n");
        write(data.resolve("t.jsonl"), "");
        failure(ErrorKind.MISSING_INPUT, () -> rows(session, TABLE)).contains("t.csv", "t.jsonl", "--table");
    }

    @Test
    void readsJsonLinesExactly() throws IOException {
        write(data.resolve("t.jsonl"), "\uFEFF" + """
                {"a/b":12345678901234567890.123456789,"s":"1 \\" 2","o":{"X":[1,null],"m":{"1":true}}}

                {"s":null,"o":null}
                """);
        Rel read = read("t", "a/b decimal<30,9>; S string; o struct<x:list<i8>,m:map<i32,boolean>>");
        assertThat(rows(session, read))
                .isEqualTo("[[12345678901234567890.123456789, 1 \" 2, [[1, null], {1=true}]], [null, null, null]]");
        failure(ErrorKind.QUERY_FAILED, () -> rows(session, read("t", "s list<i32>")))
                .contains("column s");
        failure(ErrorKind.MISSING_INPUT, () -> rows(session, read("t", "z i32")))
                .contains("no column z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[1]", "{\"n\":", "{\"n\":1} 2"})
    void givesTheLineOfMalformedJson(String line) throws IOException {
        write(data.resolve("t.jsonl"), "{\"n\":1}\n".repeat(5000) + line + "\n");
        failure(ErrorKind.QUERY_FAILED, () -> rows(session, read("t", "n i32"))).contains("t.jsonl, line 5001");
    }

    @Test
    void givesTheSchemaOfEachKindOfFile() throws Exception {
        write(data.resolve("c.csv"), "Title\n\na;b;c\n1;x;2024-01-01\n2;y;\n");
        write(data.resolve("j.jsonl"), "{\"a\":1,\"b\":[true]}\n{\"a\":1.5}\n");
        parquet(data.resolve("p.parquet"), "SELECT 1.5 AS a, 2 AS a_1");
        assertThat(session.schema(table("c"))).isEqualTo(schema("a i64; b string; c date"));
        assertThat(session.schema(table("j"))).isEqualTo(schema("a fp64; b list<boolean>"));
        assertThat(session.schema(table("p"))).isEqualTo(schema("a decimal<2,1>; a_1 i32"));
    }

    @Test
    void aDamagedParquetFileIsTheDatasFault() throws IOException {
        write(data.resolve("t.parquet"), "PAR1 and no more");
        failure(ErrorKind.QUERY_FAILED, () -> rows(session, TABLE)).contains("t.parquet");
    }

    @Test
    void aLengthMustCoverItsFile() throws IOException {
        write(data.resolve("rows.txt"), "a,1\nb,2\n");
        assertThat(rows(session, firstBytes(8))).isEqualTo("[[a, 1], [b, 2]]");
        failure(ErrorKind.UNSUPPORTED, () -> rows(session, firstBytes(4))).contains("first 4 bytes");
    }

    private static Rel firstBytes(long length) {
        Source.Text format = new Source.Text(",", "", "", 0, null);
        return new Rel.Read(
                new Source.LocalFiles(List.of(new Source.FileItem("rows.txt", Source.PathKind.FILE, format, length))),
                TABLE.schema());
    }

    @Test
    void readsTextAsThePlanDeclaresIt() throws IOException {
        write(data.resolve("a b.txt"), "skipped\n'x|\\'y'|1\n|NA\n");
        Source.FileItem item = new Source.FileItem(
                data.resolve("a b.txt").toUri().toString(),
                Source.PathKind.FILE,
                new Source.Text("|", "'", "\\", 1, "NA"));
        assertThat(rows(session, new Rel.Read(new Source.LocalFiles(List.of(item)), TABLE.schema())))
                .isEqualTo("[[x|'y, 1], [, null]]");
        Source.FileItem noNulls =
                new Source.FileItem(item.uri(), item.kind(), new Source.Text("|", "'", "\\", 1, null));
        assertThat(rows(session, new Rel.Read(new Source.LocalFiles(List.of(noNulls)), schema("a string; b string"))))
                .isEqualTo("[[x|'y, 1], [, NA]]");
    }
}
