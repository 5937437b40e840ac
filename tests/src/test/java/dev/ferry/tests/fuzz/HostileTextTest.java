package dev.ferry.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import dev.ferry.cli.InProcess;
import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.write.PlanWriter;
import dev.ferry.plans.write.Target;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names and values that would be SQL, markup or a terminal's commands if they were not kept as text. */
class HostileTextTest {
    private static final List<String> TEXTS = List.of(
            "'); DROP TABLE t; --",
            "\" AS x, 1 AS \"",
            "ends in \\",
            "$0 $1 ? $$ /* `",
            "nul\0inside",
            "</title><script>alert(1)</script>&amp;]]><!--",
            "\u001b[2J\u001b]0;title\u0007\u009b2J\u007f",
            "line\nbreak\r\b",
            "\u202egnp.exe\u2066\u200f\u061c\u2028",
            "%s {0} *[a]",
            "日本\uD83D\uDE00");
    private static final String ALL = String.join("", TEXTS);
    private static final Pattern ACTIVE =
            Pattern.compile("[\\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069&&[^\n]]");

    @TempDir
    Path folder;

    /** Each text is a column's name, a struct field's name and a value, and passes through subqueries and calls. */
    private static Plan everywhere() {
        Schema columns = Schema.of(TEXTS, Collections.nCopies(TEXTS.size(), Type.STRING));
        List<Expr> values = TEXTS.stream().<Expr>map(Expr.Literal::of).toList();
        Rel table = new Rel.VirtualTable(List.of(values, values), columns);
        List<Expr> all = Expr.Column.all(columns);
        Rel found = new Rel.Filter(new Rel.Aggregate(table, all, List.of()), new Expr.InList(all.get(0), values));
        Expr struct = new Expr.Nested(all, Type.struct(columns));
        List<Expr> results = new ArrayList<>(IntStream.range(0, all.size())
                .mapToObj(i -> Catalog.call("concat", new Expr.StructField(struct, i), values.get(i)))
                .toList());
        results.add(struct);
        return Plan.of(new Rel.Project(
                found, results, Stream.concat(TEXTS.stream(), Stream.of(ALL)).toList()));
    }

    private static List<String> doubled() {
        return TEXTS.stream().map(text -> text + text).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "calcite"})
    void anEngineGivesThemBackUnchanged(String engine) {
        try (Session session = Session.builder().engine(engine).open();
                Result result = session.run(session.read(everywhere().toBytes()))) {
            assertThat(result.schema().names()).containsAll(TEXTS);
            assertThat(result.schema().type(TEXTS.size()).fieldNames()).isEqualTo(TEXTS);
            assertThat(rows(result))
                    .containsExactly(Stream.concat(doubled().stream(), Stream.of(TEXTS))
                            .map(Object.class::cast)
                            .toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "calcite"})
    void theyNameTablesAndTheColumnsOfFiles(String engine) throws IOException {
        Path file = folder.resolve("it's \"a\" $0 ;.jsonl");
        for (String text : TEXTS) {
            Files.writeString(file, new Gson().toJson(Map.of(text, text)) + "\n");
            Plan plan = Plan.of(new Rel.Read(new Source.Table(List.of(text)), Schema.of(new Field(text, Type.STRING))));
            try (Session session =
                            Session.builder().engine(engine).table(text, file).open();
                    Result result = session.run(session.read(plan.toBytes()))) {
                assertThat(rows(result)).containsExactly(List.of(text));
            }
        }
    }

    @Test
    void theSqlOnATerminalStillGivesTheValues() throws IOException, SQLException {
        String sql = ferry("to-sql", write("plan.proto", everywhere().toBytes()));
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                ResultSet row = connection.createStatement().executeQuery(sql)) {
            assertThat(row.next()).isTrue();
            for (int i = 0; i < TEXTS.size(); i++) {
                assertThat(row.getString(i + 1)).isEqualTo(doubled().get(i));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run",
                "run --format=csv",
                "run --format=tsv",
                "run --format=json",
                "run --format=markdown",
                "run --validate",
                "explain",
                "explain --analyze",
                "explain --format=html",
                "convert",
                "bench --repeats=1"
            })
    void noCommandActsOnATerminal(String line) throws IOException {
        String plan = write("\u001b[2J<b>.proto", everywhere().toBytes());
        String output =
                ferry(Stream.concat(Stream.of(line.split(" ")), Stream.of(plan)).toArray(String[]::new));
        assertThat(output).contains("2J");
        assertThat(line.endsWith("tsv") ? output.replace('\t', ' ') : output).doesNotContainPattern(ACTIVE);
    }

    /** In turn, each text of a plan file is made hostile: of a function, an extension, an option, a table, a key. */
    @Test
    void noErrorActsOnATerminalOrAPage() throws IOException {
        Rel table = new Rel.Read(new Source.Table(List.of("t")), Schema.of(new Field("n", Type.I32)));
        Expr number = Expr.Column.of(table.schema(), 0);
        Expr sum = Catalog.call("add", number, number).withOption("overflow", List.of("ERROR"));
        Expr failing = new Expr.Cast(Expr.Literal.of("text"), Type.I32, false);
        String json = PlanWriter.toJson(
                Plan.of(new Rel.Project(table, List.of(sum, failing), List.of("s", "f"))), Target.NEWEST);
        Files.writeString(folder.resolve("t.csv"), "n\n1\n");
        for (String word : List.of(
                "add:i32_i32",
                "extension:io.substrait:functions_arithmetic",
                "overflow",
                "ERROR",
                "t",
                "n",
                "text",
                "ferry",
                "outputType",
                "NULLABILITY_NULLABLE")) {
            assertThat(json).contains('"' + word + '"');
            String plan = write(
                    "plan.json",
                    json.replace('"' + word + '"', new Gson().toJson(ALL)).getBytes(StandardCharsets.UTF_8));
            String html = ferry("explain", "--format=html", plan);
            String shown = html
                    + ferry("run", plan)
                    + ferry("run", "--engine=calcite", plan)
                    + ferry("check", plan)
                    + ferry("check", "--format=json", plan)
                    + ferry("explain", plan)
                    + ferry("to-sql", plan)
                    + ferry("convert", "--format=json", plan);
            assertThat(shown)
                    .as(word)
                    .contains("alert(1)")
                    .doesNotContain("internal error")
                    .doesNotContainPattern(ACTIVE);
            assertThat(tags(html))
                    .as(word)
                    .isSubsetOf(tags(ferry(
                            "explain",
                            "--format=html",
                            write(
                                    "plain.json",
                                    json.replace("outputType", "other").getBytes(StandardCharsets.UTF_8)))));
        }
    }

    @Test
    void aChartHoldsNoneOfTheirText() throws IOException {
        Schema columns = Schema.of(new Field(ALL, Type.STRING), new Field("<script>", Type.I32));
        Rel bars = new Rel.VirtualTable(
                TEXTS.stream()
                        .map(text -> List.<Expr>of(Expr.Literal.of(text), Expr.Literal.of(text.length())))
                        .toList(),
                columns);
        String plan = write("<script>\u001b&.proto", Plan.of(bars).toBytes());
        for (String command : List.of("run", "bench")) {
            Path chart = folder.resolve(command + ".svg");
            ferry(command, plan, "--plot=" + chart);
            assertThat(Files.readString(chart))
                    .contains("<path")
                    .doesNotContain("script", "DROP")
                    .doesNotContainPattern(ACTIVE);
        }
    }

    @Test
    void whatIsNotUnicodeIsRefused() throws IOException {
        assertThatThrownBy(() -> Expr.Literal.of("a\uD83D")).hasMessageContaining("half of a surrogate pair");
        Plan plan = Plan.of(new Rel.VirtualTable(List.of(), Schema.of(new Field("name", Type.I32))));
        String json = PlanWriter.toJson(plan, Target.DEFAULT);
        assertThat(ferry(
                        "run",
                        write(
                                "half.json",
                                json.replace("\"name\"", "\"\\ud83d\"").getBytes(StandardCharsets.UTF_8))))
                .contains("invalid plan", "half of a surrogate pair");
        for (String file : List.of(json, new String(plan.toBytes(), StandardCharsets.ISO_8859_1))) {
            byte[] damaged = file.replaceFirst("name(?!s)", "n\u00ffme").getBytes(StandardCharsets.ISO_8859_1);
            assertThat(ferry("run", write("damaged", damaged))).contains("invalid plan", "not UTF-8");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "calcite"})
    void halfOfASurrogatePairInANameIsNoQuestionMark(String engine) {
        Schema columns = Schema.of(new Field("\uD83D", Type.I32), new Field("?", Type.I32));
        List<Expr> row = List.of(Expr.Literal.of(1), Expr.Literal.of(2));
        try (Session session = Session.builder().engine(engine).open();
                Result result = session.run(Plan.of(new Rel.VirtualTable(List.of(row, row), columns)))) {
            assertThat(rows(result)).containsExactly(List.of(1, 2), List.of(1, 2));
        }
    }

    private static Set<String> tags(String html) {
        return new HashSet<>(Pattern.compile("<[^\\s>]+")
                .matcher(html)
                .results()
                .map(MatchResult::group)
                .toList());
    }

    private static List<List<Object>> rows(Result result) {
        List<List<Object>> rows = new ArrayList<>();
        for (Row row : result) {
            rows.add(IntStream.range(0, row.schema().size()).mapToObj(row::get).toList());
        }
        return rows;
    }

    private String write(String name, byte[] plan) throws IOException {
        return Files.write(folder.resolve(name), plan).toString();
    }

    /** All that a terminal would show. */
    private static String ferry(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        String errors = InProcess.ferry(out, arguments).err();
        return out.toString(StandardCharsets.UTF_8) + errors;
    }
}
