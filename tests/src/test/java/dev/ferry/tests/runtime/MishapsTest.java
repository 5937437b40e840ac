package dev.ferry.tests.runtime;

import static dev.ferry.producer.Functions.col;
import static dev.ferry.producer.Functions.lit;
import static dev.ferry.producer.Functions.random;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.cli.Ferry;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import dev.ferry.tests.flight.FerryProcess;
import dev.ferry.tests.flight.FerryProcess.Ended;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command line, in real processes, under signals, full disks, closed pipes and too little memory. */
@Timeout(180)
@EnabledOnOs(OS.LINUX)
class MishapsTest {
    /** Ctrl-C then works even if the tests run in the background. */
    private static final String PLAIN = "exec env --default-signal \"$@\"";

    private static final String FULL = "FULL_DISK=true " + PLAIN;

    @TempDir
    Path plans;

    @TempDir
    Path out;

    @TempDir
    Path temporary;

    @Test
    void twoProcessesThatInsertBothKeepTheirRows() throws Exception {
        Frame rows = Frame.range(500_000);
        Root replace = Workloads.replacing("t", rows);
        assertThat(run(PLAIN, "run", plan(Plan.of(replace)), "--allow-write", out)
                        .exit())
                .isZero();
        Path insert = plan(Plan.of(new Rel.Write(
                new Source.Table(List.of("t")),
                replace.schema(),
                Rel.Write.Operation.INSERT,
                Rel.Write.IfExists.ERROR,
                false,
                root(Frame.range(1)).input())));
        Object[] command = {"run", insert, insert, insert, insert, insert, "--allow-write", out};
        try (FerryProcess other = start(PLAIN, command)) {
            assertThat(run(PLAIN, command).exit()).isZero();
            assertThat(other.end().exit()).isZero();
        }
        assertThat(run(PLAIN, "sql", "SELECT count(*) FROM t", "--data", out).out())
                .contains("500010");
        assertThat(Workloads.contents(out)).containsExactly("t.parquet");
    }

    @Test
    void sortsAndJoinsMoreThanFitsInMemory() throws Exception {
        Frame wide = Frame.range(3_000_000)
                .withColumn("text", col("id").times(1_000_000_007L).cast(Type.STRING));
        Frame other = wide.select(col("id").as("again"), col("text"));
        Path plan = plan(wide.join(other, "text")
                .orderBy(col("again").desc())
                .select("id")
                .toPlan());
        Path file = out.resolve("ids.csv");
        try (FerryProcess ferry =
                start(PLAIN, "run", plan, "--memory-limit", "256M", "--threads", 1, "--output", file)) {
            awaitBytes(temporary, "duckdb_temp", ferry);
            try (Stream<Path> folders = Files.list(temporary)) {
                assertThat(folders.filter(Files::isDirectory))
                        .singleElement()
                        .satisfies(folder -> assertThat(Files.getPosixFilePermissions(folder))
                                .isEqualTo(PosixFilePermissions.fromString("rwx------")));
            }
            assertThat(ferry.end()).isEqualTo(new Ended(0, "", ""));
        }
        try (Stream<String> lines = Files.lines(file)) {
            assertThat(lines.skip(1).mapToLong(Long::parseLong).toArray())
                    .isEqualTo(LongStream.range(0, 3_000_000)
                            .map(i -> 2_999_999 - i)
                            .toArray());
        }
        assertThat(Workloads.contents(temporary)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143"})
    void aSignalLeavesNeitherOutputNorSpill(String signal, int exit) throws Exception {
        Path file = old("rows.parquet");
        try (FerryProcess ferry = spilling(PLAIN, "--output", file)) {
            awaitBytes(temporary, "duckdb_temp", ferry);
            send(signal, ferry);
            assertThat(ferry.end()).isEqualTo(new Ended(exit, "", ""));
        }
        assertOnlyOld(file);
    }

    @Test
    void aSignalLeavesEveryTableAsItWas() throws Exception {
        Path file = old("a.parquet");
        Path plan = plan(
                Plan.of(Workloads.replacing("a", Frame.range(3)), Workloads.replacing("b", Workloads.neverAnswers())));
        try (FerryProcess ferry = start(PLAIN, "run", plan, "--data", out, "--allow-write", out)) {
            awaitBytes(out, "output", ferry);
            send("INT", ferry);
            assertThat(ferry.end()).isEqualTo(new Ended(130, "", ""));
        }
        assertOnlyOld(file);
    }

    @Test
    void aLaterRunSweepsWhatAKillLeftAndNothingThatIsInUse() throws Exception {
        Path file = old("rows.csv");
        Object[] later = {
            "run",
            Workloads.save(Frame.range(1).toPlan(), plans.resolve("one.proto")),
            "--output",
            out.resolve("one.csv")
        };
        try (FerryProcess ferry = spilling(PLAIN, "--output", file)) {
            awaitBytes(temporary, "duckdb_temp", ferry);
            send("STOP", ferry);
            List<String> inUse = Workloads.contents(out);
            assertThat(run(PLAIN, later).exit()).isZero();
            assertThat(Workloads.contents(out)).containsAll(inUse).hasSizeGreaterThan(2);
            assertThat(Workloads.contents(temporary)).anyMatch(name -> name.contains("duckdb_temp"));
            send("KILL", ferry);
            assertThat(ferry.end().exit()).isEqualTo(137);
        }
        assertThat(run(PLAIN, later).exit()).isZero();
        Files.delete(out.resolve("one.csv"));
        assertThat(file).hasContent("old");
        assertThat(Workloads.contents(out)).containsExactly("rows.csv");
        assertThat(Workloads.contents(temporary)).isEmpty();
    }

    @Test
    void aTimeoutLeavesNoSpill() throws Exception {
        Path file = old("rows.csv");
        try (FerryProcess ferry = spilling(PLAIN, "--output", file, "--timeout", "2s")) {
            assertFailed(ferry.end(), "its time limit of 2 s");
        }
        assertOnlyOld(file);
    }

    @Test
    void saysThatThereIsNoRoomToSpill() throws Exception {
        Path file = old("rows.csv");
        try (FerryProcess ferry = spilling(FULL, "--output", file)) {
            assertFailed(ferry.end(), "the rows that spill from memory", "TMPDIR");
        }
        assertOnlyOld(file);
    }

    @ParameterizedTest
    @CsvSource({"duckdb, csv", "duckdb, parquet", "duckdb, arrow", "duckdb, json", "calcite, parquet"})
    void aFullDiskKeepsTheFilesOfAllRoots(String engine, String format) throws Exception {
        Path file = old("plan.1." + format);
        Path plan = plan(Plan.of(root(Frame.range(1)), root(Workloads.texts(100_000))));
        assertFailed(
                run(FULL, "run", plan, "--engine", engine, "--format", format, "--output-dir", out), "cannot write");
        assertOnlyOld(file);
    }

    @Test
    void aFullDiskKeepsAChartAPlanAndATable() throws Exception {
        Path rows = plan(Frame.range(20_000).withColumn("y", random()).toPlan());
        Path file = old("chart.svg");
        assertFailed(run(FULL, "run", rows, "--plot", file, "--chart", "scatter"), "cannot write " + file);
        assertOnlyOld(file);

        file = old("plan.json");
        Path large =
                plan(Frame.range(1).select(lit("x".repeat(200_000)).as("x")).toPlan());
        assertFailed(run(FULL, "convert", large, "--output", file), "cannot write " + file);
        assertOnlyOld(file);

        file = old("a.parquet");
        Path change = plan(Plan.of(Workloads.replacing("a", Workloads.texts(100_000))));
        assertFailed(run(FULL, "run", change, "--data", out, "--allow-write", out), "cannot write " + file);
        assertOnlyOld(file);
    }

    @Test
    void saysThatThereIsNoRoomForDuckDbItself() throws Exception {
        assertFailed(run("ulimit -f 64; " + PLAIN, "run", plan(Frame.range(1).toPlan())), "DuckDB's library");
    }

    @Test
    void aFullDiskKeepsADatabase() throws Exception {
        Path database = out.resolve("shop.duckdb");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + database);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE a AS SELECT 7 AS n");
        }
        Path change = plan(Plan.of(Workloads.replacing("a", Workloads.texts(1_000_000))));
        assertFailed(run(FULL, "run", change, "--db", database, "--allow-write"), "cannot write " + database);
        assertThat(run(PLAIN, "sql", "SELECT * FROM a", "--db", database, "--format", "csv")
                        .out())
                .isEqualTo("n\n7");
    }

    @ParameterizedTest
    @CsvSource({"duckdb, csv", "duckdb, arrow", "calcite, table"})
    void aClosedPipeEndsEndlessPlansQuietly(String engine, String format) throws Exception {
        Path plan = plan(Frame.range(Workloads.ENDLESS).toPlan());
        Ended ended =
                run("set -o pipefail; \"$@\" | head -c 2 | wc -c", "run", plan, "--engine", engine, "--format", format);
        assertThat(ended).isEqualTo(new Ended(0, "2", ""));
    }

    private FerryProcess spilling(String shell, Object... more) throws IOException {
        Path plan = plan(Workloads.texts(Workloads.ENDLESS).orderBy("text").toPlan());
        return start(
                shell,
                Stream.concat(Stream.of("run", plan, "--memory-limit", "64M", "--threads", 1), Stream.of(more))
                        .toArray());
    }

    /** The shell script gets the command as its arguments. */
    private FerryProcess start(String shell, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("bash", "-c", shell, "ferry"));
        command.addAll(FerryProcess.java());
        command.add(Main.class.getName());
        Stream.of(arguments).forEach(word -> command.add(word.toString()));
        return new FerryProcess(command, Map.of("TMPDIR", temporary.toString()));
    }

    private Ended run(String shell, Object... arguments) throws Exception {
        try (FerryProcess ferry = start(shell, arguments)) {
            return ferry.end();
        }
    }

    private static void send(String signal, FerryProcess ferry) throws Exception {
        assertThat(new ProcessBuilder(
                                "sh",
                                "-c",
                                "kill -" + signal + " " + ferry.handle().pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    private static void awaitBytes(Path folder, String name, FerryProcess ferry) throws Exception {
        while (!hasBytes(folder.toFile(), name)) {
            assertThat(ferry.handle().isAlive()).as(ferry.errors()).isTrue();
            Thread.sleep(10);
        }
    }

    /** Unlike {@code Files.walk}, this bears with files that vanish. */
    private static boolean hasBytes(File file, String name) {
        File[] children = file.listFiles();
        return children == null
                ? file.getName().contains(name) && file.length() > 0
                : Stream.of(children).anyMatch(child -> hasBytes(child, name));
    }

    private Path plan(Plan plan) throws IOException {
        return Workloads.save(plan, plans.resolve("plan.proto"));
    }

    private static Root root(Frame frame) {
        return frame.toPlan().roots().get(0);
    }

    private Path old(String name) throws IOException {
        return Files.writeString(out.resolve(name), "old");
    }

    private static void assertFailed(Ended ended, String... words) {
        assertThat(ended.err())
                .contains(": query failed: ")
                .contains(words)
                .doesNotContain(".ferry-")
                .hasLineCount(1);
        assertThat(ended.exit()).isEqualTo(1);
    }

    private void assertOnlyOld(Path file) throws IOException {
        assertThat(file).hasContent("old");
        Files.delete(file);
        assertThat(Workloads.contents(out)).isEmpty();
        assertThat(Workloads.contents(temporary)).isEmpty();
    }

    /** Ferry. With FULL_DISK, no file may grow past 64 KB once the driver has unpacked DuckDB. */
    static final class Main {
        private Main() {}

        public static void main(String[] arguments) throws Exception {
            if (System.getenv("FULL_DISK") != null) {
                Class.forName("org.duckdb.DuckDBNative");
                new ProcessBuilder(
                                "prlimit",
                                "--fsize=65536",
                                "--pid=" + ProcessHandle.current().pid())
                        .start()
                        .waitFor();
            }
            Ferry.main(arguments);
        }
    }
}
