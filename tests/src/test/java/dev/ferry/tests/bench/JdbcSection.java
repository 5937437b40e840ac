package dev.ferry.tests.bench;

import dev.ferry.tests.flight.FerryProcess;
import dev.ferry.tests.sources.Postgres;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Ten million rows from PostgreSQL in a small heap. Every value crosses the wire, and the server checks the sums. */
final class JdbcSection {
    private static final int ROWS = 10_000_000;
    private static final String SUMS =
            "SELECT concat_ws(' ', count(*), sum(id), sum(price), sum(length(name)), max(placed)) AS sums FROM orders";

    private JdbcSection() {}

    static boolean run() throws Exception {
        Postgres.Database database = Postgres.create("benchmark", """
                CREATE UNLOGGED TABLE orders AS
                SELECT id::bigint, (id %% 100000 / 100.0)::numeric(9,2) AS price, 'customer ' || id AS name,
                    timestamp '2020-01-01' + id * interval '1.000001 s' AS placed
                FROM generate_series(1, %d) id""".formatted(ROWS));
        String expected = database.execute(SUMS).get(0);
        boolean right = true;
        System.out.printf("| Engine | Rows | Heap MB | Seconds | Sums |%n|---|--:|--:|--:|---|%n");
        for (String engine : List.of("duckdb", "calcite")) {
            List<String> command = FerryProcess.command(
                    "sql", "--engine", engine, "--format", "csv", "--jdbc", "pg=" + database.url(), SUMS);
            command.removeIf(option -> option.startsWith("-XX:TieredStopAtLevel"));
            command.addAll(command.indexOf("-cp"), List.of("-Xmx256m", "-XX:+ExitOnOutOfMemoryError"));
            long start = System.nanoTime();
            try (FerryProcess ferry = new FerryProcess(command, Map.of("FERRY_JDBC_PASSWORD", Postgres.PASSWORD))) {
                FerryProcess.Ended ended = ferry.end();
                boolean same = ended.exit() == 0 && ended.out().contains(expected);
                System.out.printf(
                        Locale.ROOT,
                        "| %s | %d | 256 | %.1f | %s |%n",
                        engine,
                        ROWS,
                        (System.nanoTime() - start) / 1e9,
                        same ? "right" : "not " + expected + ": " + ended);
                right &= same;
            }
        }
        return right;
    }
}
