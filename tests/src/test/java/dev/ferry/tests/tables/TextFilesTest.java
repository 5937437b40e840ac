package dev.ferry.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Csv;
import dev.ferry.producer.Frame;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Text that is easy to misread. In a file's text, a slash with a space on each side is a line end. */
class TextFilesTest extends OnEachEngine {
    private static final String ALL = "SELECT * FROM t";

    @ParameterizedTest
    @CsvSource(delimiter = '^', quoteCharacter = '`', textBlock = """
        csv   ^ p,c,s,f,n / +4900000000001,042.0,T,F,NO / +1000000000002,001.1,N,F,NO ^ [[+4900000000001, 042.0, T, F, NO], [+1000000000002, 001.1, N, F, NO]]
        csv   ^ d,b / 31/01/2024,1 / 01/02/2024,2                 ^ [[2024-01-31, 1], [2024-02-01, 2]]
        csv   ^ d / 1/31/2024 3:04 PM / 2/1/2024 12:00 AM         ^ [[2024-01-31T15:04], [2024-02-01T00:00]]
        csv   ^ d / 1 Feb 2024 / "March 5, 2024" / 07-APR-2024    ^ [[2024-02-01], [2024-03-05], [2024-04-07]]
        csv   ^ ts / 2024-01-01T10:00:00.123456789                ^ [[2024-01-01T10:00:00.123456789]]
        csv   ^ genres / Action|Comedy / Drama                    ^ [[Action|Comedy], [Drama]]
        csv   ^ a,b,, / 1,2,, / ,,,                               ^ [[1, 2]]
        csv   ^ ,x / 0,5 / 1,6                                    ^ [[0, 5], [1, 6]]
        csv   ^ land,2019,2020 / a,1,2                            ^ [[a, 1, 2]]
        csv   ^ Report, / name,age / Ann,3                        ^ [[Ann, 3]]
        csv   ^ Sales / a;b / 1.200;3,5 / 7;1                     ^ [[1200, 3.5], [7, 1.0]]
        csv   ^ a,b / "1,234.5",+1.5 / 2,-2                       ^ [[1234.5, 1.5], [2.0, -2.0]]
        csv   ^ x / 12345678901234567.89 / 1                      ^ [[12345678901234567.89], [1.00]]
        csv   ^ x / 1e999 / 1                                     ^ [[1e999], [1]]
        csv   ^ x / 1 /  / 2                                      ^ [[1], [null], [2]]
        tsv   ^ a\\tb / 1\\t"x""y" / 2\\t"p\\tq"                  ^ [[1, x"y], [2, p\\tq]]
        jsonl ^ {"id":12345678901234567890}                       ^ [[12345678901234567890]]
        jsonl ^ {"n":"12","d":"31/01/2024"} / {"N":"7"}           ^ [[12, 2024-01-31], [7, null]]
        jsonl ^ {"a":1,"o":{}} / {"a":"x","o":{"k":[1.5,null]}}   ^ [[1, [null]], [x, [[1.5, null]]]]
        jsonl ^ {"a":{"n":1.10}} / {"a":2}                        ^ [[{"n":1.10}], [2]]
        csv   ^ p,q / +49.301234560,+4930123456 / +1.5,-1         ^ [[+49.301234560, +4930123456], [+1.5, -1]]
        csv   ^ t / 2024-01-05 10:00:00 UTC / 2024-01-05 10:00 +0200 ^ [[2024-01-05T10:00:00Z], [2024-01-05T08:00:00Z]]
        jsonl ^ {"a":{"x":1},"b":""} / {"a":"","b":[2]}           ^ [[[1], null], [null, [2]]]
        ndjson ^ {"a":1}                                          ^ [[1]]
        json  ^ [ / {"a": 1, / "b": 2} / ]                        ^ [[1, 2]]
        """)
    void reads(String extension, String text, String rows) throws IOException {
        data.write("t." + extension, lines(text));
        assertThat(data.sql(ALL)).isEqualTo(rows.replace("\\t", "\t"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '^', quoteCharacter = '`', textBlock = """
        oak,2024-01-01,30.5 / elm,2024-01-02,25    ^ --header none
        genres / Action|Comedy / Drama|War         ^ --header LINE
        name,, / A,1,2 / B,3,4                     ^ --header
        name,, / A,x,y / B,p,q                     ^ --header
        Exported,today, / a,b,c / x,y,z            ^ --header
        name, / Bob,x / Ann,1                      ^ --header LINE
        name / Cher / Lee, Jo / Do, Li / A, B / C, D ^ --header LINE
        name;price, EUR / Ann;1,5 / Bob;2,5        ^ --delimiter
        d / 01/02/2024 / 03/04/2024                ^ may start with the day or the month
        d / 13/02/2024 / 02/13/2024                ^ which no one --date-format fits
        d / 31/01/24                               ^ whose year is unclear
        a,b / "1,200",x                            ^ --decimal-mark
        a,b / "3,5",x                              ^ --decimal-mark
        """)
    void refusesWhatIsAmbiguous(String text, String cause) throws IOException {
        data.write("t.csv", lines(text));
        assertThat(data.sql(ALL)).startsWith(Folder.REFUSED).contains(cause);
        assertThat(data.schema("t")).startsWith(Folder.REFUSED).contains(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '^', textBlock = """
        name TEXT, city TEXT           ^ name,note / Ann,x / name,city / Bob,y ^ --header LINE
        name TEXT, city TEXT, zip TEXT ^ name,note / Ann,x / city,zip / Bob,y  ^ --header LINE
        name TEXT, n INT               ^ apple, / name,3 / of,2                ^ --header LINE
        sizes TEXT, name DOUBLE        ^ sizes;name / 1,2;1.250 / 3,4;2.375    ^ --decimal-mark
        sizes TEXT, name DOUBLE        ^ sizes\\tname / 1,2\\t1.250              ^ [[1.25]]
        """)
    void doesNotMisreadWhatThePlanDeclares(String columns, String text, String outcome) throws IOException {
        data.write("t.csv", lines(text));
        assertThat(data.sql("CREATE TABLE t (" + columns + ")", "SELECT name FROM t"))
                .contains(outcome);
    }

    private static String lines(String text) {
        return text.replace(" /  / ", "\n\n").replace(" / ", "\n").replace("\\t", "\t") + "\n";
    }

    @Test
    void anAmbiguousColumnDoesNoHarmWhileItIsUnused() throws IOException {
        data.write("t.csv", "d,n\n01/02/2024,7\n");
        assertThat(data.sql("SELECT n FROM t")).isEqualTo("[[7]]");
    }

    @Test
    void goesByTheLastRowAsByTheFirst() throws IOException {
        data.write("comma.csv", "n;x\n" + "1.200;3\n".repeat(60) + "950;3,5\n");
        assertThat(data.sql("SELECT sum(n) FROM comma")).isEqualTo("[[72950]]");
        assertThat(data.sql("CREATE TABLE comma (n DOUBLE, x DOUBLE)", "SELECT sum(n) FROM comma"))
                .isEqualTo("[[72950.0]]");

        data.write("marker.csv", "id,v\n" + numbered(40_000, i -> i + "," + i) + "99999,\\N\n");
        assertThat(data.sql("SELECT max(v) FROM marker")).isEqualTo("[[39999]]");

        data.write(
                "quotes.tsv",
                "id\tv\tz\n" + numbered(20_000, i -> i + "\tname number " + i + "\t1")
                        + "99997\t\"Odd one\t1\n99998\tplain\t2\n99999\tsize 12\"\t3\n");
        assertThat(data.sql("SELECT count(*) FROM quotes WHERE id > 90000")).isEqualTo("[[3]]");

        data.write(
                "keys.jsonl",
                "{\"id\":1,\"p\":null,\"n\":1}\n".repeat(1500)
                        + "{\"id\":2,\"p\":9,\"n\":1.5}\n{\"id\":3,\"p\":10,\"n\":1,\"note\":\"late\"}\n");
        assertThat(data.sql("SELECT * FROM keys WHERE id = 3")).isEqualTo("[[3, 10, 1.0, late]]");
        assertThat(data.sql("SELECT max(p), sum(n) FROM keys")).isEqualTo("[[10, 1502.5]]");

        data.write("days.csv", "d\n" + "01/02/2024\n".repeat(50_000) + "13/01/2024\n");
        assertThat(data.sql("CREATE TABLE days (d DATE)", "SELECT max(d) FROM days"))
                .isEqualTo("[[2024-02-01]]");
    }

    private static String numbered(int rows, IntFunction<String> row) {
        return IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", "", "\n"));
    }

    @Test
    void readsLongValuesAndValuesThatLookLikeRows() throws IOException {
        String ddl = "CREATE TABLE t (id INT, v TEXT)";
        data.write("t.csv", "id,v\n" + "1,a\n".repeat(100_000) + "2," + "x".repeat(3_000_000) + "\n");
        assertThat(data.sql(ddl, "SELECT max(length(v)) FROM t")).isEqualTo("[[3000000]]");

        // More than one of the parts that Spark's tasks read.
        String rows = numbered(200, i -> i + ",fake");
        data.write("t.csv", "id,v\n" + numbered(22_000, i -> i + ",\"" + rows + "\""));
        assertThat(data.sql(ddl, "SELECT count(v), sum(id) FROM t"))
                .isEqualTo("[[22000, " + 22_000L * 21_999 / 2 + "]]");
    }

    @Test
    void keepsTheOrderOfALargeFile() throws IOException {
        data.write("t.csv", "n,s\n" + numbered(300_000, i -> i + "," + "é".repeat(i % 9)));
        try (Session session = data.open()) {
            long expected = 0;
            for (Row row : session.run(Folder.compile(session, ALL))) {
                assertThat(row.getLong(0)).isEqualTo(expected);
                assertThat(Objects.toString(row.getString(1), "")).isEqualTo("é".repeat((int) (expected++ % 9)));
            }
            assertThat(expected).isEqualTo(300_000);
        }
    }

    @Test
    void readsUnderDeclaredTypes() throws IOException {
        data.write("bytes.csv", "i,b\n1,\"\"\n2,\n");
        assertThat(data.sql("CREATE TABLE bytes (i INT, b VARBINARY)", "SELECT i FROM bytes WHERE b IS NOT NULL"))
                .isEqualTo("[[1]]");
        data.write("digits.jsonl", "{\"a\":12345678901234567.89}\n");
        assertThat(data.sql("CREATE TABLE digits (a TEXT)", "SELECT a FROM digits"))
                .isEqualTo("[[12345678901234567.89]]");
        data.write("t.csv", "a,b\n1,2\n");
        String ddl = "CREATE TABLE t (a INT, b INT, c TEXT)";
        assertThat(data.sql(ddl, "SELECT a + b FROM t")).isEqualTo("[[3]]");
        assertThat(data.sql(ddl, "SELECT a FROM t WHERE c IS NULL")).contains("has no column c");
    }

    @Test
    void comparesTheTimestampsOfJsonAsInstants() throws IOException {
        data.write(
                "t.jsonl",
                "{\"id\":1,\"ts\":\"2024-03-01T01:00:00+09:00\"}\n{\"id\":2,\"ts\":\"2024-02-29T22:00:00-05:00\"}\n");
        assertThat(data.sql("SELECT id FROM t WHERE ts >= '2024-03-01'")).isEqualTo("[[2]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "zst"})
    void readsPackedText(String extension) throws IOException {
        data.write("t.csv." + extension, Folder.packed("a,b\n1,2\n", extension));
        assertThat(data.sql(ALL)).isEqualTo("[[1, 2]]");
    }

    @Test
    void saysWhatAnotherFormatIs() throws IOException {
        data.write("t.xlsx", "PK\3\4 and so on");
        assertThat(data.sql(ALL)).contains("t.xlsx is an Excel workbook");
        data.write("u.csv", "PK\3\4 and so on");
        assertThat(data.sql("SELECT * FROM u")).contains("u.csv is a zip archive");
    }

    @Test
    void bindsThePlansOwnTextByItsHeaderWhereThatHasItsNames() throws IOException {
        Frame frame = Frame.csv("p.txt", Schema.of(new Field("a", Type.I32), new Field("b", Type.I32)), Csv.DEFAULT);
        Function<Session, Object> rows = session -> Folder.values(session, frame.toPlan());
        data.write("p.txt", "B,a\n1,2\n");
        assertThat(data.outcome(rows)).isEqualTo("[[2, 1]]");
        data.write("p.txt", "x,y\n1,2\n");
        assertThat(data.outcome(rows)).isEqualTo("[[1, 2]]");
        data.write("p.txt", "b,y\n1,2\n");
        assertThat(data.outcome(rows)).contains("the column b in another place");
    }

    @Test
    void checksOnValuesLeaveJoinsTheirKeys() throws Exception {
        for (String table : List.of("a", "b", "c")) {
            data.parquet(table + ".parquet", "SELECT 'k' || range AS k, range AS n FROM range(20000)");
        }
        String ddl =
                "CREATE TABLE a (k VARCHAR(8), n INT); CREATE TABLE b (k VARCHAR(8), n INT); CREATE TABLE c (k VARCHAR(8), n INT)";
        // As cross products, these would not end.
        assertThat(
                        data.sql(
                                ddl,
                                "SELECT count(*) FROM a, b, c WHERE a.k = c.k AND b.k = c.k AND c.n = (SELECT min(n) FROM c d WHERE d.k = a.k)"))
                .isEqualTo("[[20000]]");
    }
}
