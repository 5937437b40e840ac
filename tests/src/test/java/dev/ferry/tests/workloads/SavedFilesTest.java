package dev.ferry.tests.workloads;

import static dev.ferry.producer.Functions.col;
import static dev.ferry.producer.Functions.count;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.TextOptions;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import dev.ferry.tests.code.Runs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Delimited text as people save it gives the clean file's rows, or a message that says what to do. */
@ParameterizedClass
@MethodSource(Runs.ENGINES)
class SavedFilesTest {
    private static final TextOptions NONE = TextOptions.NONE;
    private static final Frame SALES = Frame.table(
            "t",
            Schema.of(
                    new Field("shop", Type.STRING),
                    new Field("day", Type.DATE),
                    new Field("total", Type.decimal(8, 2))));
    private static final String ROWS = "[[Zürich €, 2024-02-01, 1234.50], [Oban, 2024-12-31, null]]";
    private static final String CLEAN = "shop,day,total\nZürich €,2024-02-01,1234.5\nOban,2024-12-31,\n";
    private static final Frame READINGS =
            Frame.table("t", Schema.of(new Field("station", Type.STRING), new Field("degrees", Type.FP64)));
    private static final String MANY = "Hull;1.5\n".repeat(70_000);

    private final String engine;

    @TempDir
    Path data;

    SavedFilesTest(String engine) {
        this.engine = engine;
    }

    @Test
    void readsOtherEncodings() throws IOException {
        Charset windows = Charset.forName("windows-1252");
        assertThat(read(SALES, CLEAN.getBytes(windows), NONE)).contains("t.csv, line 2", "--encoding");
        assertThat(read(SALES, CLEAN.getBytes(windows), NONE.withEncoding(windows)))
                .isEqualTo(ROWS);
        assertThat(read(SALES, ("\uFEFF" + CLEAN.replace(',', '\t')).getBytes(StandardCharsets.UTF_16LE), NONE))
                .isEqualTo(ROWS);
        assertThat(read(SALES, gzip(CLEAN.getBytes(windows)), NONE.withEncoding(windows)))
                .isEqualTo(ROWS);
    }

    @Test
    void readsDatesAndNumbersThatOneReadingFitsOrThatAreDeclared() throws IOException {
        String german = "shop;day;total\nZürich €;01.02.2024;1.234,5\nOban;31.12.2024;k.A.\n";
        assertThat(read(SALES.select("day"), german, NONE)).isEqualTo("[[2024-02-01], [2024-12-31]]");
        assertThat(read(SALES.select("day"), german.replace("31.12", "11.12"), NONE))
                .contains("'01.02.2024'", "--date-format");
        assertThat(read(SALES, german.replace("k.A.", ""), NONE)).isEqualTo(ROWS);
        TextOptions dates = NONE.withDateFormat("d.M.yyyy");
        assertThat(read(SALES, german, dates)).contains("t.csv", "'k.A.'", "--null-text");
        assertThat(read(SALES, german, dates.withDecimalMark(','))).contains("'k.A.' on line 3", "--null-text");
        assertThat(read(SALES, german, dates.withDecimalMark(',').withNullText("k.A.")))
                .isEqualTo(ROWS);
        assertThat(read(
                        SALES,
                        "shop,day,total\nZürich €,1 FEB 2024,\"1,234.50\"\nOban,31 Dec 2024,\n",
                        NONE.withDateFormat("d MMM yyyy").withDecimalMark('.')))
                .isEqualTo(ROWS);
        assertThat(read(
                        SALES,
                        german.replace("31.12", "31.11"),
                        dates.withDecimalMark(',').withNullText("k.A.")))
                .contains("'31.11.2024' on line 3");
    }

    @Test
    void keepsTheTimeOfDay() throws IOException {
        Frame times = Frame.table("t", Schema.of(new Field("at", Type.timestamp(6))));
        assertThat(read(times, "at\n2/1/2024 3:04 PM\n", NONE.withDateFormat("M/d/yyyy h:mm a")))
                .isEqualTo("[[2024-02-01T15:04]]");
        assertThat(read(times, "at\n2/1/2024 15:04:05\n", NONE.withDateFormat("d/M/yyyy")))
                .isEqualTo("[[2024-01-02T15:04:05]]");
        for (String pattern : List.of("DD/MM/YYYY", "dd/mm/yyyy", "d/M/yyyy hh:mm", "%d/%m/%Y", "yyyy-dd-MM")) {
            assertThatThrownBy(() -> NONE.withDateFormat(pattern)).hasMessageContaining("no date format");
        }
    }

    @Test
    void takesTheLayoutThatItIsGiven() throws IOException {
        assertThat(read(SALES, CLEAN.replace(",", ", "), NONE)).isEqualTo(ROWS);
        assertThat(read(SALES, "day, shop, total\n2024-02-01,\"Zürich €\", 1234.5\n2024-12-31, \"Oban\", \n", NONE))
                .isEqualTo(ROWS);
        assertThat(read(SALES, CLEAN.replace("31,", "31,\\N"), NONE)).isEqualTo(ROWS);
        assertThat(read(READINGS, "sep=;\nHull;1.5;\nOban;2;\n", NONE)).isEqualTo("[[Hull, 1.5], [Oban, 2.0]]");
        assertThat(read(SALES, CLEAN.replace(',', '~'), NONE)).contains("--delimiter");
        assertThat(read(SALES, CLEAN.replace(',', '~'), NONE.withDelimiter("~")))
                .isEqualTo(ROWS);
        assertThat(read(SALES, "note\n".repeat(40) + CLEAN, NONE.withHeaderAt(41)))
                .isEqualTo(ROWS);
        assertThat(read(SALES, CLEAN.replace("Oban", "'Oban'"), NONE.withQuote("'")))
                .isEqualTo(ROWS);
        Frame names = Frame.table("t", Schema.of(new Field("a", Type.STRING), new Field("b", Type.STRING)));
        assertThat(read(names, "x,y\n", NONE)).contains("--header none");
        assertThat(read(names, "x,y\nNA,\"NA\"\nNA,NA\n", NONE.withoutHeader().withNullText("NA")))
                .isEqualTo("[[x, y], [null, NA], [null, null]]");
        assertThat(read(READINGS, "Hull;12,5\nOban;3,0\n", NONE)).contains("',' or ';'", "--delimiter");
        assertThat(read(READINGS, "Hull;12,5\nOban;3,0\n", NONE.withDecimalMark(',')))
                .isEqualTo("[[Hull, 12.5], [Oban, 3.0]]");
    }

    @Test
    void readsImdbsLayoutWhereverItsFirstQuoteIs() throws IOException {
        Frame titles = Frame.table("t", Schema.of(new Field("title", Type.STRING), new Field("year", Type.I32)));
        String dump = "title\tyear\n" + "Plain\t\\N\n".repeat(40_000) + "\"Open\t1\n\"Both\"\t2\nShut\"\t3\n";
        assertThat(read(titles.filter(col("year").isNotNull()), gzip(dump.getBytes(StandardCharsets.UTF_8)), NONE))
                .isEqualTo("[[\"Open, 1], [\"Both\", 2], [Shut\", 3]]");
    }

    @Test
    void findsAnExtraOrAMissingFieldLateInAFile() throws IOException {
        for (String row : List.of("Oban;2.5;", "Oban;2.5;;", "Oban;2.5;x", "Oban")) {
            for (Frame query : List.of(
                    READINGS.aggregate(count()),
                    READINGS.offset(70_000).limit(1),
                    READINGS.filter(col("degrees").gt(2)))) {
                assertThat(read(query, MANY + row + "\nHull;1\n", NONE))
                        .as(row)
                        .contains("t.csv, line 70001: the row has");
            }
        }
    }

    @Test
    void readsNullsAndEmptyRowsLateInAFile() throws IOException {
        Frame counts = READINGS.aggregate(
                count(), col("station").count().as("s"), col("degrees").count().as("d"));
        assertThat(read(counts, MANY + "Oban;\n", NONE)).isEqualTo("[[70001, 70001, 70000]]");
        assertThat(read(counts, MANY + ";2\n", NONE)).isEqualTo("[[70001, 70000, 70001]]");
        assertThat(read(counts, MANY + "\"\";2\r\n  \nOban;\"\"\n", NONE)).isEqualTo("[[70002, 70002, 70001]]");
        assertThat(read(READINGS.aggregate(count()), MANY + ";\n", NONE)).isEqualTo("[[70000]]");
        assertThat(read(READINGS.filter(col("station").isNull()).aggregate(count()), MANY + ";2\n", NONE))
                .isEqualTo("[[1]]");
        assertThat(read(counts, MANY + "Oban;warm\n", NONE)).contains("'warm' on line 70001");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        name,town/Ann,Hull,/Bob,Oban,/Cy,York,/          | --header
        name,town/Ann,Hull/Cy,York,UK/Di,Bath,UK/Ed,Ely,UK/ | --header
        id,name,town/Ann,Hull/Bob,Oban/Cy,York/          | --header
        1,2/3,4/                                         | --header none
        id;qty;price;rate/1;1.200;1,50;2.5/              | --decimal-mark
        """)
    void refusesToGuessASchemaThatCouldLoseRowsOrDigits(String lines, String option) throws IOException {
        Files.writeString(data.resolve("t.csv"), lines.replace('/', '\n'));
        try (Session session = Session.builder().engine(engine).data(data).open()) {
            assertThatThrownBy(() -> session.schema(new Source.Table(List.of("t"))))
                    .hasMessageContaining(option);
        }
    }

    @Test
    void neverDropsAQuoteThatFollowsALoneSpace() throws IOException {
        String row = " \"c\";3\n";
        for (String before : List.of("a;1\n", MANY, "a;1\r\n" + MANY, MANY + "  \n", MANY + "\"a\" ;1\n")) {
            assertThat(read(READINGS.orderBy(col("station")).limit(1), before + row, NONE))
                    .isEqualTo("[[ \"c\", 3.0]]");
        }
        assertThat(read(READINGS.offset(70_000).limit(1), MANY + row, NONE)).isEqualTo("[[ \"c\", 3.0]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"+-2", "2024_01", "nan(1)"})
    void refusesWhatOnlyLooksLikeAFloat(String text) throws IOException {
        for (String before : List.of("a;1\n", MANY)) {
            assertThat(read(READINGS.aggregate(col("degrees").sum()), before + "b;" + text + "\n", NONE))
                    .contains("cannot hold the value '" + text + "'");
        }
    }

    @Test
    void keepsAnEmptyTextAmongMixedLineEnds() throws IOException {
        assertThat(read(READINGS, "a;1\r\n\"\";\n ;\n", NONE)).isEqualTo("[[a, 1.0], [, null], [ , null]]");
    }

    @ParameterizedTest
    @CsvSource({"t.csv, 3, 0", "t.csv, 2, 1", "t.tsv, 3, 1", "t.tsv, 2, 0", "t.csv, 2, 12000"})
    void readsBackItsOwnRowsOfNulls(String name, int width, int rowsBefore) {
        Schema texts = Schema.of(List.of("a a", "b", "c").subList(0, width), Collections.nCopies(width, Type.STRING))
                .nullable();
        List<@Nullable Object> nulls = Collections.nCopies(width, null);
        List<List<@Nullable Object>> rows =
                new ArrayList<>(Collections.nCopies(rowsBefore, Collections.nCopies(width, "x".repeat(100))));
        rows.addAll(List.of(nulls, Collections.nCopies(width, ""), nulls, nulls));
        try (Session session = Session.builder()
                .engine(engine)
                .data(data)
                .table("source", texts, rows)
                .open()) {
            session.write(Frame.table("source", texts), data.resolve(name));
            Frame written = Frame.table("t", session.schema("t"));
            assertThat(session.run(written).toList().stream().map(Row::values).toList())
                    .isEqualTo(rows);
            assertThat(session.count(written)).isEqualTo(rows.size());
        }
    }

    @Test
    void skipsTheEmptyRowsThatASpreadsheetLeaves() throws IOException {
        assertThat(read(SALES, CLEAN + ",,\n,,\n", NONE)).isEqualTo(ROWS);
        assertThat(read(SALES, CLEAN.replace("shop,day,total", "\"shop\",\"day\",\"total\"") + ",,\n", NONE))
                .isEqualTo(ROWS);
    }

    @Test
    void aQuotedNameInTheHeaderSaysNothingOfEmptyRows() throws IOException {
        assertThat(read(SALES, CLEAN.replace("shop,", "\"shop\",") + ",,\n", NONE))
                .isEqualTo(ROWS);
    }

    @Test
    void readsBackTheTextThatLooksLikeNull() throws IOException {
        try (Session session = Session.builder().engine(engine).data(data).open()) {
            session.write(Frame.values(READINGS.schema(), List.of(List.of("\\N", 1.0))), data.resolve("t.csv"));
            assertThat(session.run(READINGS).toList().get(0).getString(0)).isEqualTo("\\N");
        }
    }

    @Test
    void refusesOptionsForATableThatIsNotThere() throws IOException {
        Files.writeString(data.resolve("t.csv"), CLEAN);
        try (Session session = Session.builder()
                .engine(engine)
                .data(data)
                .text("tt", NONE.withNullText("Oban"))
                .open()) {
            assertThatThrownBy(() -> session.run(SALES)).hasMessageContaining("no table tt");
        }
    }

    private String read(Frame query, String text, TextOptions options) throws IOException {
        return read(query, text.getBytes(StandardCharsets.UTF_8), options);
    }

    /** The rows, or the message of the failure. */
    private String read(Frame query, byte[] file, TextOptions options) throws IOException {
        Files.write(data.resolve("t.csv"), file);
        try (Session session =
                Session.builder().engine(engine).data(data).text("T", options).open()) {
            return session.run(query).toList().stream()
                    .map(Row::values)
                    .toList()
                    .toString();
        } catch (FerryException e) {
            return e.getMessage();
        }
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }
}
