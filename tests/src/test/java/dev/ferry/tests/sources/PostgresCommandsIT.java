package dev.ferry.tests.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.cli.InProcess;
import dev.ferry.plans.ErrorKind;
import dev.ferry.tests.code.Runs;
import dev.ferry.tests.flight.FerryProcess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Databases on the command line, and their secrets. */
class PostgresCommandsIT {
    private static final String SECRET = "s3cr3t";
    private static final String QUERY = "SELECT name FROM pg.items WHERE id = 2";
    private static final Postgres.Database DATABASE = Postgres.create(
            "commands",
            "CREATE TABLE items (id int, name text, share numeric, place point); INSERT INTO items VALUES (1, 'tea', 1 / 3.0), (2, 'rice', 0.5)");
    private static final String WITH_PASSWORD =
            "pg=" + DATABASE.url() + "&password=" + URLEncoder.encode(Postgres.PASSWORD, StandardCharsets.UTF_8);

    @TempDir
    Path folder;

    /** All that it prints, which never has the secret. */
    private static String ferry(int exit, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        InProcess.Ended ended =
                InProcess.ferry(out, Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        String printed = out.toString(StandardCharsets.UTF_8) + ended.err();
        assertThat(ended.exit()).as(printed).isEqualTo(exit);
        assertThat(printed).doesNotContain(SECRET);
        return printed;
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aPlanIsCompiledRunAndShownWithoutTheSecret(String engine) throws IOException {
        Path plan = folder.resolve("plan.json");
        Path password = Files.writeString(folder.resolve("password"), Postgres.PASSWORD + "\r\n");
        ferry(
                0,
                "compile",
                "--jdbc",
                WITH_PASSWORD,
                "--output",
                plan,
                Files.writeString(folder.resolve("query.sql"), QUERY));
        assertThat(plan).content().doesNotContain(SECRET, "jdbc:");
        assertThat(ferry(
                        0,
                        "run",
                        plan,
                        "--engine",
                        engine,
                        "--format",
                        "csv",
                        "--jdbc",
                        "pg=" + DATABASE.url(),
                        "--jdbc-password-file",
                        password))
                .isEqualToNormalizingNewlines("name\nrice\n");
        if (!engine.equals("calcite")) {
            assertThat(ferry(0, "to-sql", plan, "--engine", engine, "--jdbc", WITH_PASSWORD))
                    .containsPattern("pg.{1,3}public.{1,3}items");
        }
        assertThat(ferry(0, "explain", plan, "--jdbc", WITH_PASSWORD)).contains("pg.items");
    }

    @Test
    void aResultIsWrittenAndValidated() {
        Path file = folder.resolve("out.parquet");
        ferry(0, "sql", "--jdbc", WITH_PASSWORD, "--output", file, QUERY);
        assertThat(ferry(
                        0,
                        "sql",
                        "--jdbc",
                        WITH_PASSWORD,
                        "--table",
                        "t=" + file,
                        "--validate=calcite",
                        "SELECT id + 40 FROM t JOIN items USING (name)"))
                .contains("42");
    }

    @Test
    void aCheckFindsTheValueThatARunWouldRefuse() throws IOException {
        Path plan = folder.resolve("plan.json");
        Path query = Files.writeString(folder.resolve("query.sql"), "SELECT id, share FROM items");
        ferry(0, "compile", "--jdbc", WITH_PASSWORD, "--output", plan, query);
        for (String command : List.of("check", "run")) {
            assertThat(ferry(ErrorKind.QUERY_FAILED.exitCode(), command, plan, "--jdbc", WITH_PASSWORD))
                    .contains("column share", "0.33333333333333333333");
        }
        DATABASE.awaitConnections(0, "application_name = 'Ferry'");
    }

    @Test
    void noMistakeShowsTheSecret() throws IOException {
        String url = DATABASE.url();
        String bare = url.substring(0, url.indexOf('?'));
        int usage = ErrorKind.USAGE.exitCode();
        int refused = ErrorKind.NOT_ALLOWED.exitCode();
        assertThat(ferry(refused, "sql", QUERY, "--jdbc", "pg=" + url + "&password=" + SECRET))
                .contains("cannot connect to database pg", "password authentication failed");
        ferry(refused, "sql", QUERY, "--jdbc", "pg=" + url + ";password=" + SECRET + "&password=x");
        for (String wrong : List.of(
                url + "&password=" + SECRET,
                "pg=" + bare.replace("//", "//owner:" + SECRET + "@"),
                "pg=" + bare + ";password=" + SECRET,
                "pg=" + url + "&password=%" + SECRET,
                "pg=postgres://owner:" + SECRET + "@127.0.0.1/commands",
                "pg=jdbc:nosuch://127.0.0.1/db?password=" + SECRET)) {
            ferry(usage, "sql", QUERY, "--jdbc", wrong);
        }
        ferry(usage, "sql", QUERY, "--jbdc", WITH_PASSWORD);
        ferry(usage, "sql", QUERY, "--jdbc", "pg=" + url, "--jdbc-password=" + SECRET);
        ferry(
                ErrorKind.MISSING_INPUT.exitCode(),
                "sql",
                QUERY,
                "--db",
                "postgresql://owner:" + SECRET + "@127.0.0.1/commands");
        ferry(usage, "sql", QUERY, "--jdbc", WITH_PASSWORD, "--jdbc", WITH_PASSWORD);
        Path password = Files.writeString(folder.resolve("password"), SECRET);
        ferry(usage, "sql", QUERY, "--jdbc", WITH_PASSWORD, "--jdbc-password-file", "other=" + password);
        ferry(refused, "serve", "--jdbc", "pg=" + url, "--jdbc-password-file", "PG=" + password);
    }

    @Test
    void aServerListsAndReadsTheTables() throws Exception {
        try (FerryProcess server = FerryProcess.start(
                        Map.of("FERRY_JDBC_PASSWORD_PG", Postgres.PASSWORD),
                        "serve",
                        "--jdbc",
                        "pg=" + DATABASE.url());
                Connection client = DriverManager.getConnection(
                        server.url().replace("grpc:", "jdbc:arrow-flight-sql:") + "?useEncryption=false");
                Statement statement = client.createStatement()) {
            try (ResultSet tables = client.getMetaData().getTables(null, null, "%", null)) {
                assertThat(tables.next()).isTrue();
                assertThat(List.of(tables.getString(1), tables.getString(2), tables.getString(3)))
                        .containsExactly("pg", "public", "items");
            }
            ResultSet rows = statement.executeQuery(QUERY);
            assertThat(rows.next()).isTrue();
            assertThat(rows.getString(1)).isEqualTo("rice");
            assertThat(rows.next()).isFalse();
            DATABASE.awaitConnections(0, "application_name = 'Ferry'");
            assertThatThrownBy(() -> statement.executeQuery("SELECT place FROM items"))
                    .hasMessageContaining("column place");
        }
    }
}
