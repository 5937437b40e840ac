package dev.ferry.tests.spark;

import static dev.ferry.producer.Functions.col;
import static dev.ferry.producer.Functions.userFunction;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.cli.tpch.TpchTables;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import dev.ferry.tests.spark.Processes.Started;
import dev.ferry.tests.sql.PlainDuckDb;
import dev.ferry.tests.sql.TpchQueries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A standalone master with two workers. */
class SparkClusterIT {
    private static final List<Integer> QUERIES = List.of(1, 9, 13, 21);

    /**
     * The identity function, but that it never returns on the doomed worker. On the other it waits until then, so that
     * the doomed one is sure to get a task. An executor runs two folders below its worker's.
     */
    private static final String HOLD = """
            import dev.ferry.consumer.api.code.*;
            import java.nio.file.*;
            public class Hold implements Plugin {
                public java.util.Map<String, ScalarFunction> functions() {
                    return java.util.Map.of("hold", arguments -> {
                        try {
                            Path worker = Path.of("../..").toRealPath();
                            if (worker.endsWith("doomed")) {
                                Files.writeString(worker.resolve("held"), "");
                                Thread.sleep(Long.MAX_VALUE);
                            }
                            while (worker.endsWith("spared") && !Files.exists(worker.resolveSibling("doomed/held"))) {
                                Thread.sleep(50);
                            }
                            return arguments.get(0);
                        } catch (java.io.IOException | InterruptedException e) {
                            throw new IllegalStateException(e);
                        }
                    });
                }
            }
            """;

    @Test
    void theAnswersAreRightThoughAWorkerIsKilled(@TempDir Path folder) throws Exception {
        TpchTables.generate(0.02, folder.resolve("data"));
        Path jars = installSpark(folder.resolve("spark"));
        try (Processes processes = new Processes(folder)) {
            String port = Integer.toString(Processes.freePort());
            String url = "spark://127.0.0.1:" + port;
            processes
                    .spark(
                            jars,
                            "-Dspark.master.rest.enabled=false",
                            "org.apache.spark.deploy.master.Master",
                            "--host",
                            "127.0.0.1",
                            "--port",
                            port,
                            "--webui-port",
                            "0")
                    .await("I have been elected leader");
            List<Started> workers = new ArrayList<>();
            for (String name : List.of("doomed", "spared")) {
                workers.add(processes.spark(
                        jars,
                        "org.apache.spark.deploy.worker.Worker",
                        "--host",
                        "127.0.0.1",
                        "--webui-port",
                        "0",
                        "--cores",
                        "1",
                        "--memory",
                        "1g",
                        "--work-dir",
                        folder.resolve(name).toString(),
                        url));
            }
            for (Started worker : workers) {
                worker.await("Successfully registered with master");
            }

            Path held = folder.resolve("held.proto");
            Frame numbers = Frame.range(1000);
            numbers.aggregate(userFunction(
                                    "hold", Type.I64, col(numbers.columnNames().get(0)))
                            .sum()
                            .as("total"))
                    .toPlan()
                    .write(held);
            Started ferry = processes.validated(
                    folder.resolve("data"),
                    QUERIES,
                    Map.of("FERRY_LOG_LEVEL", "info"),
                    "--master",
                    url,
                    "--concurrency",
                    "5",
                    "--plugin",
                    processes.plugin(Files.writeString(folder.resolve("Hold.java"), HOLD)),
                    TpchQueries.planFile(5),
                    held);
            Processes.awaitTrue(() -> !ferry.process().isAlive() || Files.exists(folder.resolve("doomed/held")));
            workers.get(0).kill();

            List<String> lines = ferry.awaitExit(0).lines().toList();
            // Spark's words depend on whether the driver misses the executor before the master misses the worker.
            assertThat(lines)
                    .filteredOn(line -> line.contains("TaskSetManager") && !line.matches(".*(Starting|Finished) .*"))
                    .anyMatch(line -> line.matches(
                            ".*(Lost task .*ExecutorLostFailure|failed because .* its executor exited).*"));
            assertThat(lines)
                    .filteredOn(line -> line.contains("DAGScheduler: Submitting"))
                    .anyMatch(line -> line.contains("Submitting 5 missing tasks"));
            assertThat(lines)
                    .filteredOn(line -> line.contains(": validated: "))
                    .hasSize(2 + QUERIES.size() + Processes.EXAMPLES);
            try (PlainDuckDb results = new PlainDuckDb(folder.resolve("results"))) {
                assertThat(results.rows("SELECT total FROM held")).containsExactly(List.of(999L * 1000 / 2));
            }
        }
    }

    /** With nothing that Ferry brings, so that it has to send its own jars. */
    private static Path installSpark(Path home) throws IOException {
        Path jars = Files.createDirectories(home.resolve("jars"));
        Files.createFile(home.resolve("RELEASE"));
        try (Stream<Path> all = Files.list(Processes.ENGINE)) {
            for (Path jar : all.toList()) {
                if (!jar.getFileName().toString().matches("(ferry|spark-connect|commons-csv).*")) {
                    Files.copy(jar, jars.resolve(jar.getFileName()));
                }
            }
        }
        return jars;
    }
}
