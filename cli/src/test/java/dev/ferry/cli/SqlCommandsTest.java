package dev.ferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlCommandsTest {
    private static final String TOTALS =
            "SELECT Region, sum(amount) AS Total, max(day) FROM Sales GROUP BY 1 ORDER BY 2 DESC";
    private static final String ANSWER = "Region,Total,max(day)\nSüd,12.5,2024-03-01\nNord,2.25,2024-01-31\n";

    @TempDir
    Path folder;

    private String input = "";

    private record Outcome(int exit, String out, String err) {}

    @BeforeEach
    void makeFiles() throws IOException {
        Files.writeString(
                folder.resolve("sales.csv"), "region;amount;day\nSüd;10;2024-03-01\nNord;2.25;2024-01-31\nSüd;2.5;\n");
        Files.writeString(folder.resolve("broken.parquet"), "no query names this table");
        Files.writeString(folder.resolve("q.sql"), "\uFEFF" + TOTALS + ";\r\n");
        Files.writeString(folder.resolve("tables.sql"), "CREATE TABLE sales (region TEXT, amount DOUBLE, day DATE);");
    }

    /** An @ stands for the test's folder. */
    private Outcome ferry(String... words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                out,
                new PrintStream(err, true, StandardCharsets.UTF_8),
                false);
        int exit = Ferry.run(
                console,
                Stream.of(words)
                        .map(word -> word.replace("@", folder.toString()))
                        .toArray(String[]::new));
        return new Outcome(exit, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "calcite"})
    void sqlRunsOverACsvFileWithInferredTypes(String engine) {
        assertThat(ferry("sql", TOTALS, "--data", "@", "--engine", engine, "--format", "csv"))
                .isEqualTo(new Outcome(0, ANSWER, ""));
    }

    @Test
    void aParameterIsGivenByItsNameAlsoToAPlanFile() throws IOException {
        String sql = "SELECT count(*) AS n FROM sales WHERE day >= $since AND region <> $other";
        Files.writeString(folder.resolve("q.sql"), sql);
        assertThat(ferry("compile", "@/q.sql", "--output", "@/q.json").exit()).isZero();
        for (String line : List.of("sql|" + sql + "|--data|@", "run|@/q.json")) {
            assertThat(ferry((line + "|--param|other=x|--param|since=2024-02-01|--format|csv").split("\\|", -1)))
                    .isEqualTo(new Outcome(0, "n\n1\n", ""));
        }
        assertThat(ferry("run", "@/q.json", "--param", "other=x").err()).contains("--param since=VALUE");
        assertThat(ferry("run", "@/q.json", "--param", "until=1").err())
                .contains("no parameter until; it has [since, other]");
    }

    @Test
    void sqlReadsTheFilesThatItNames() throws IOException {
        Files.writeString(folder.resolve("odd.txt"), "made today\nzip|seen|n\n7|31/01/2024|NA\n");
        String script = """
                SELECT count(sales.day) AS n FROM '@/sales.csv';
                SELECT count(*) AS n FROM read_csv(['@/sales.csv', '@/s*.csv']);
                SELECT zip || '!' AS zip, seen + 1 AS next, n IS NULL AS gone FROM read_csv('@/odd.txt',
                    delim = '|', skip = 1, nullstr = 'NA', dateformat = '%d/%m/%Y', types = {'zip': 'TEXT'})""";
        assertThat(ferry("sql", script, "--format", "csv"))
                .isEqualTo(new Outcome(0, "n\n2\n\nn\n6\n\nzip,next,gone\n7!,2024-02-01,true\n", ""));
        assertThat(ferry(
                                "sql",
                                "SELECT max(column1) AS m FROM read_csv('@/sales.csv', header = false)",
                                "--format",
                                "csv")
                        .out())
                .isEqualTo("m\namount\n");
        assertThat(ferry("sql", "FROM '@/absent.csv'").err()).contains("missing input", "absent.csv");
        assertThat(ferry("sql", "FROM read_csv('@/sales.csv', ignore_errors = true)")
                        .err())
                .contains("unsupported", "ignore_errors");
    }

    @Test
    void aCompiledPlanReadsFilesOnlyWhereItMay() throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("inner")).resolve("q.sql"),
                "SELECT count(*) AS n FROM '../sales.csv'");
        assertThat(ferry("compile", "@/inner/q.sql").err()).contains("not allowed");
        assertThat(ferry("compile", "@/inner/q.sql", "--allow-read", "@", "--output", "@/inner/q.proto")
                        .exit())
                .isZero();
        assertThat(ferry("run", "@/inner/q.proto").err()).contains("not allowed");
        assertThat(ferry("run", "@/inner/q.proto", "--allow-read", "@", "--format", "csv")
                        .out())
                .isEqualTo("n\n3\n");
    }

    @Test
    void aScriptWritesOnlyWhereItMay() {
        String script =
                "CREATE TABLE big AS FROM sales WHERE amount > 2.3; COPY big (region) TO 'out.csv'; SELECT count(*) AS n FROM big";
        assertThat(ferry("sql", script, "--data", "@").err()).contains("not allowed", "--allow-write");
        assertThat(ferry("sql", script, "--data", "@", "--allow-write", "@", "--format", "csv"))
                .isEqualTo(new Outcome(0, "n\n2\n", ""));
        assertThat(folder.resolve("out.csv")).hasContent("region\nSüd\nSüd\n");
        assertThat(folder.resolve("big.parquet")).exists();
    }

    @Test
    void sqlTakesStandardInputAndParameters() {
        input = "SELECT count(*) AS n FROM s WHERE day >= ? LIMIT ?";
        assertThat(ferry(
                        "sql",
                        "-",
                        "--table",
                        "s=@/sales.csv",
                        "--param",
                        "1=2024-02-01",
                        "--param",
                        "2=5",
                        "--format",
                        "jsonl"))
                .isEqualTo(new Outcome(0, "{\"n\":1}\n", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--data=@", "--schema=@/tables.sql", "--table=sales=@/sales.csv", "--target=oldest"})
    void aCompiledPlanRuns(String option) {
        assertThat(ferry("compile", "@/q.sql", option, "--output", "@/q.proto")).isEqualTo(new Outcome(0, "", ""));
        assertThat(ferry("run", "@/q.proto", "--format", "csv")).isEqualTo(new Outcome(0, ANSWER, ""));
    }

    @Test
    void aDatabaseSuppliesTheTables() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("shop.duckdb"));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA s; CREATE TABLE s.t AS SELECT 2 AS x");
        }
        assertThat(ferry("sql", "SELECT x * 2 AS y FROM s.t", "--db", "@/shop.duckdb", "--format", "csv"))
                .isEqualTo(new Outcome(0, "y\n4\n", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"q.sql", "sales.csv"})
    void aPlanReplacesNoInput(String name) throws IOException {
        String before = Files.readString(folder.resolve(name));
        assertThat(ferry("compile", "@/q.sql", "--output", "@/" + name).exit()).isNotZero();
        assertThat(ferry("compile", "@/q.sql", "--schema", "@/tables.sql", "--output", "@/tables.sql")
                        .exit())
                .isNotZero();
        assertThat(Files.readString(folder.resolve(name))).isEqualTo(before);
        assertThat(folder.resolve("tables.sql")).content().startsWith("CREATE");
    }

    @Test
    void anErrorNamesItsFileLineAndColumn() throws IOException {
        Files.writeString(folder.resolve("bad.sql"), "SELECT 1,\n  amont FROM sales");
        Outcome outcome = ferry("compile", "@/bad.sql", "--output", "@/bad.proto");
        assertThat(outcome.exit()).isEqualTo(3);
        assertThat(outcome.err())
                .hasLineCount(1)
                .contains("bad.sql: invalid plan: there is no column amont", "amount", "line 2, column 3");
        assertThat(folder.resolve("bad.proto")).doesNotExist();
        assertThat(ferry("compile", "@/q.sql", "--schema", "@/bad.sql").err()).contains("bad.sql: invalid plan");
        assertThat(ferry("compile", "@/none.sql").exit()).isEqualTo(5);
        assertThat(ferry("sql", "SELECT * FROM nothing", "--data", "@").exit()).isEqualTo(5);
    }

    @Test
    void generatedTablesReplaceNothing() {
        assertThat(ferry("generate", "tpch", "--scale", "0.001", "--output-dir", "@/tpch"))
                .isEqualTo(new Outcome(0, "", ""));
        assertThat(ferry("sql", "SELECT count(*) AS n FROM orders", "--data", "@/tpch", "--format", "csv")
                        .out())
                .isEqualTo("n\n1500\n");
        assertThat(ferry("generate", "tpch", "--scale", "0.001", "--output-dir", "@/tpch")
                        .err())
                .contains("exists already");
        assertThat(ferry("generate", "tpch", "--scale", "0", "--output-dir", "@/other")
                        .exit())
                .isEqualTo(2);
    }
}
