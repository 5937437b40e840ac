package dev.ferry.tests.spark;

import static dev.ferry.producer.Functions.random;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Session;
import dev.ferry.producer.Frame;
import dev.ferry.tests.Project;
import dev.ferry.tests.spark.Processes.Started;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark in the command's own process. */
class SparkEmbeddedIT {
    private static final Path FILMS = Project.root().resolve("plans/examples/topfilms/topfilms.proto");

    /** The exit code after SIGTERM, which Java handles as it does Ctrl-C. */
    private static final int STOPPED = 143;

    @Test
    void itIsQuietAndLeavesNoFiles(@TempDir Path folder, @TempDir Path working) throws Exception {
        try (Processes processes = new Processes(folder);
                Session duckDb = Session.builder().engine("duckdb").open()) {
            duckDb.run(FILMS).writeTo(folder.resolve("expected.csv"), Format.CSV);

            assertThat(processes
                            .runPlan(working, Map.of(), FILMS, "--format", "csv")
                            .awaitExit(0))
                    .isEqualTo(Files.readString(folder.resolve("expected.csv")));
            assertThat(working).isEmptyDirectory();
        }
    }

    @Test
    void stoppingItKeepsTheFileThatWasThere(@TempDir Path folder, @TempDir Path working) throws Exception {
        Path plan = folder.resolve("endless.proto");
        Frame.range(Long.MAX_VALUE / 2).filter(random().lt(1e-9)).toPlan().write(plan);
        Path output = Files.writeString(working.resolve("result.parquet"), "before");
        try (Processes processes = new Processes(folder)) {
            Started ferry = processes.runPlan(working, Map.of(), plan, "--output", output);
            Processes.awaitTrue(() -> !ferry.process().isAlive() || isBeingWritten(working.toFile()));
            ferry.process().destroy();

            assertThat(ferry.awaitExit(STOPPED)).doesNotContain("internal", "Exception");
            assertThat(working.toFile().list()).containsExactly("result.parquet");
            assertThat(output).hasContent("before");
        }
    }

    /** Files.walk would fail on a file that goes meanwhile. */
    private static boolean isBeingWritten(File file) {
        File[] inside = file.listFiles();
        return file.getName().equals("_temporary")
                || (inside != null && Stream.of(inside).anyMatch(SparkEmbeddedIT::isBeingWritten));
    }
}
