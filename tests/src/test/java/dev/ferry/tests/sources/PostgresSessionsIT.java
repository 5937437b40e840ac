package dev.ferry.tests.sources;

import static dev.ferry.tests.sources.Databases.fails;
import static dev.ferry.tests.sources.Databases.on;
import static dev.ferry.tests.sources.Databases.plan;
import static dev.ferry.tests.sources.Databases.rows;
import static dev.ferry.tests.sources.Databases.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.model.Plan;
import dev.ferry.tests.code.Runs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Names, snapshots, and the life of connections. */
@Timeout(120)
class PostgresSessionsIT {
    private static final Postgres.Database DATABASE = Postgres.create("shop", """
            CREATE SCHEMA sales; CREATE SCHEMA "Old ""one";
            CREATE TABLE orders AS SELECT 'public' AS v;
            CREATE TABLE "Orders" AS SELECT 'capital' AS v;
            CREATE TABLE sales.orders AS SELECT 'sales' AS v;
            CREATE MATERIALIZED VIEW sales.totals AS SELECT 'totals' AS v;
            CREATE TABLE sales.twice AS SELECT 'twice' AS v;
            CREATE VIEW "Old ""one".twice AS SELECT 'old' AS "v?""{x}";
            CREATE TABLE debit AS SELECT generate_series(1, 20000) AS id, 1 AS n;
            CREATE TABLE credit AS TABLE debit;
            CREATE TABLE reloaded AS SELECT 1 AS n;
            CREATE VIEW over_reloaded AS TABLE reloaded;
            CREATE VIEW endless AS SELECT generate_series(1, 1000000000000) AS n;
            CREATE VIEW slow AS SELECT n FROM generate_series(1, 20) n WHERE n < 15 OR pg_sleep(1000) IS NULL;
            CREATE VIEW broken AS SELECT 1 / (100 - generate_series(1, 200)) AS n;
            CREATE SEQUENCE counter;
            CREATE VIEW counting AS SELECT nextval('counter') AS n;
            CREATE ROLE guest LOGIN PASSWORD 'welcome';
            GRANT SELECT (id) ON debit TO guest
            """);

    @AfterEach
    void noConnectionIsLeft() {
        DATABASE.awaitConnections(0, "backend_type = 'client backend'");
    }

    @Test
    void tablesAreFoundAsInThePostgresShell(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("totals.csv"), "v\nfile\n");
        try (Session session = on("calcite", DATABASE).open()) {
            Map.of(
                            "orders",
                            "public",
                            "PG.orders",
                            "public",
                            "\"Orders\"",
                            "capital",
                            "pg.SALES.ORDERS",
                            "sales",
                            "sales.orders",
                            "sales",
                            "TOTALS",
                            "totals",
                            "pg.totals",
                            "totals",
                            "pg.\"Old \"\"one\".twice",
                            "old")
                    .forEach((name, value) ->
                            assertThat(rows(session, "SELECT * FROM " + name)).isEqualTo("[[" + value + "]]"));
            fails(ErrorKind.MISSING_INPUT, () -> session.schema("twice"))
                    .hasMessageContainingAll("could be any of", "pg.sales.twice");
            for (List<String> name :
                    List.of(List.of("pg", "sales", "debit"), List.of("sales", "debit"), List.of("pg", "pg_authid"))) {
                fails(ErrorKind.MISSING_INPUT, () -> session.schema(name.toArray(String[]::new)))
                        .hasMessageContainingAll("there is no table", "pg.public.debit");
            }
        }
        try (Session session = on("calcite", DATABASE)
                .jdbc("again", DATABASE.url(), Postgres.PASSWORD)
                .data(folder)
                .open()) {
            assertThat(rows(session, "SELECT * FROM pg.orders, again.totals")).isEqualTo("[[public, totals]]");
            fails(ErrorKind.MISSING_INPUT, () -> session.schema("totals"))
                    .hasMessageContainingAll("pg.sales.totals", "again.sales.totals", "totals.csv");
        }
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void rowsStreamFromSeveralReadsAtOnce(String engine) {
        try (Session session = on(engine, DATABASE).open()) {
            assertThat(rows(session, "SELECT count(*) FROM (SELECT n FROM endless LIMIT 30000)"))
                    .isEqualTo("[[30000]]");
            assertThat(
                            rows(
                                    session,
                                    "SELECT count(*) FROM debit a JOIN debit b ON a.id = b.id + 1 JOIN credit c ON c.id = a.id"))
                    .isEqualTo("[[19999]]");
            noConnectionIsLeft();
        }
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void allRootsAndTablesAreOfOneSnapshot(String engine) {
        try (Session session = on(engine, DATABASE).open()) {
            List<Result> sums =
                    session.runAll(plan(session, "SELECT sum(n) FROM debit; SELECT sum(n) FROM credit"), Map.of());
            List<Object> before = sums.get(0).toList().get(0).values();
            DATABASE.execute("UPDATE debit SET n = n + 1 WHERE id = 1; UPDATE credit SET n = n + 1 WHERE id = 1");
            assertThat(sums.get(1).toList().get(0).values()).isEqualTo(before);
            assertThat(values(session, plan(session, "SELECT sum(n) FROM credit")))
                    .doesNotContain(before);
        }
    }

    /** PostgreSQL itself would show the table as empty, which it never was. */
    @Test
    void aTableThatIsReloadedAsTheQueryStartsIsReadWhole() throws SQLException {
        try (Session session = on("duckdb", DATABASE).open();
                Connection loader = DATABASE.connect();
                Statement statement = loader.createStatement()) {
            Result result = session.run(plan(session, "SELECT v, n FROM orders, over_reloaded"));
            loader.setAutoCommit(false);
            statement.execute("TRUNCATE reloaded; INSERT INTO reloaded VALUES (2)");
            CompletableFuture<List<Row>> read = CompletableFuture.supplyAsync(result::toList);
            DATABASE.awaitConnections(1, "wait_event_type = 'Lock'");
            loader.commit();
            assertThat(read.join()).map(Row::values).hasToString("[[public, 2]]");
        }
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aCancelStopsTheServersWork(String engine) {
        try (Session session = on(engine, DATABASE).open()) {
            Result result = session.run(plan(session, "SELECT sum(n) FROM slow"));
            CompletableFuture<Void> cancel = CompletableFuture.runAsync(() -> {
                DATABASE.awaitConnections(1, "wait_event = 'PgSleep' AND application_name = 'Ferry'");
                result.cancel();
            });
            fails(ErrorKind.QUERY_FAILED, result::toList).hasMessageContaining("cancelled");
            cancel.join();
            noConnectionIsLeft();
            assertThat(rows(session, "SELECT v FROM orders")).isEqualTo("[[public]]");
        }
    }

    @Test
    void theTimeLimitHoldsForASlowQueryAndASilentServer() throws IOException {
        Plan slow;
        try (Session session = on("duckdb", DATABASE).open()) {
            slow = plan(session, "SELECT sum(n) FROM slow");
        }
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            for (String url : List.of(DATABASE.url(), "jdbc:postgresql://127.0.0.1:" + silent.getLocalPort() + "/x")) {
                try (Session session = Session.builder()
                        .jdbc("pg", url, Postgres.PASSWORD)
                        .timeout(Duration.ofMillis(700))
                        .open()) {
                    fails(ErrorKind.QUERY_FAILED, () -> values(session, slow)).hasMessageContaining("time limit");
                    noConnectionIsLeft();
                }
            }
        }
    }

    @Test
    void aResultHoldsAConnectionOnlyWhileItIsRead() {
        try (Session session = on("duckdb", DATABASE).open()) {
            Plan endless = plan(session, "SELECT n FROM endless");
            try (Result result = session.run(endless)) {
                noConnectionIsLeft();
                assertThat(result.iterator().next().values()).containsExactly(1L);
            }
            noConnectionIsLeft();
            assertThat(session.run(endless).iterator()).hasNext();
        }
    }

    @Test
    void aFailureOnTheServerIsNeverTheEndOfTheRows() {
        try (Session session = on("calcite", DATABASE).open()) {
            fails(
                            ErrorKind.QUERY_FAILED,
                            () -> rows(session, "SELECT count(*) FROM debit JOIN broken ON id = broken.n"))
                    .hasMessageContaining("cannot read table broken: division by zero");
            Iterator<Row> rows =
                    session.run(plan(session, "SELECT n FROM endless")).iterator();
            rows.next();
            DATABASE.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'Ferry'");
            fails(ErrorKind.QUERY_FAILED, () -> rows.forEachRemaining(row -> {}))
                    .hasMessageContaining("cannot read table endless");
        }
    }

    @Test
    void nothingIsWritten(@TempDir Path folder) {
        try (Session session =
                on("duckdb", DATABASE).allowWrite(folder).allowDatabaseWrites().open()) {
            for (String sql : List.of(
                    "INSERT INTO orders VALUES ('x')",
                    "DELETE FROM pg.orders",
                    "UPDATE pg.sales.orders SET v = 'x'",
                    "DROP TABLE pg.orders",
                    "CREATE TABLE pg.fresh AS SELECT 1 AS n")) {
                fails(ErrorKind.NOT_ALLOWED, () -> rows(session, sql)).hasMessageContaining("only reads a database");
            }
            assertThat(folder).isEmptyDirectory();
            fails(ErrorKind.QUERY_FAILED, () -> rows(session, "SELECT n FROM counting"))
                    .hasMessageContaining("read-only transaction");
            rows(session, "CREATE TABLE kept AS SELECT * FROM pg.sales.orders");
            assertThat(rows(session, "SELECT * FROM kept")).isEqualTo("[[sales]]");
            noConnectionIsLeft();
        }
    }

    @Test
    void aRoleNeedsRightsOnlyToTheColumnsThatAreUsed() {
        try (Session session = Session.builder()
                .jdbc("pg", DATABASE.url().replace(Postgres.USER, "guest"), "welcome")
                .open()) {
            assertThat(rows(session, "SELECT max(id) FROM debit")).isEqualTo("[[20000]]");
            fails(ErrorKind.NOT_ALLOWED, () -> rows(session, "SELECT n FROM debit"))
                    .hasMessageContaining("permission denied for table debit");
        }
    }
}
