package dev.ferry.tests.spark;

import static dev.ferry.producer.Functions.col;
import static dev.ferry.producer.Functions.userFunction;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Engines;
import dev.ferry.consumer.api.code.Plugin;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import dev.ferry.tests.Project;
import dev.ferry.tests.sql.TpchQueries;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Starts Spark's servers and Ferry's command line in a folder, and ends them all when it is closed. */
final class Processes implements AutoCloseable {
    static final Path ENGINE =
            Path.of(System.getProperty(Engines.ENGINE_FOLDER, "")).toAbsolutePath();

    /** How many plans {@link #validated} runs besides the queries. */
    static final int EXAMPLES = 3;

    static final String QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

    private static final Duration PATIENCE = Duration.ofMinutes(6);

    private static final String SHOUT = """
            import dev.ferry.consumer.api.code.*;
            public class Shout implements Plugin {
                public java.util.Map<String, ScalarFunction> functions() {
                    return java.util.Map.of("shout", arguments -> arguments.get(0) + "!");
                }
            }
            """;

    /** A process, and the file with all that it prints. */
    record Started(Process process, Path log) {
        String output() throws IOException {
            return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        }

        Started await(String text) throws Exception {
            awaitTrue(() -> output().contains(text) || !process.isAlive());
            assertThat(output()).contains(text);
            return this;
        }

        String awaitExit(int code) throws Exception {
            awaitTrue(() -> !process.isAlive());
            assertThat(process.exitValue())
                    .as(output().replaceAll("(?m)^\\S+ INFO .*\\n", ""))
                    .isEqualTo(code);
            return output();
        }

        void kill() {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
        }
    }

    private final Path folder;
    private final List<Started> all = new ArrayList<>();

    Processes(Path folder) throws IOException {
        this.folder = folder;
        Files.createDirectories(folder.resolve("tmp"));
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    static void awaitTrue(Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.call()) {
            assertThat(Instant.now()).as("the time to give up").isBefore(deadline);
            Thread.sleep(50);
        }
    }

    Started spark(Path jars, String... arguments) throws IOException {
        Map<String, String> environment = Map.of(
                "SPARK_HOME",
                String.valueOf(jars.getParent()),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_LOCAL_DIRS",
                folder.resolve("tmp").toString());
        return java(folder, environment, Stream.concat(Stream.of("-cp", jars + "/*"), Stream.of(arguments)));
    }

    /** Runs plans on Spark, with its temporary files in the working folder. A list stands for its items. */
    Started runPlan(Path workingFolder, Map<String, String> environment, Object... arguments) throws IOException {
        Stream<String> launch = Stream.of(
                "-Djava.io.tmpdir=" + workingFolder,
                "-Dspark.executor.extraJavaOptions=" + QUICK_JVM,
                "-D" + Engines.ENGINE_FOLDER + "=" + ENGINE,
                "-cp",
                System.getProperty("java.class.path"),
                dev.ferry.cli.Ferry.class.getName(),
                "run",
                "--engine",
                "spark");
        return java(
                workingFolder,
                environment,
                Stream.concat(
                        launch,
                        Stream.of(arguments)
                                .flatMap(argument ->
                                        argument instanceof List<?> items ? items.stream() : Stream.of(argument))
                                .map(Object::toString)));
    }

    private Started java(Path workingFolder, Map<String, String> environment, Stream<String> arguments)
            throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Project.java(),
                "@" + Project.root().resolve("bin/spark.options"),
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + folder.resolve("tmp")));
        command.addAll(List.of(QUICK_JVM.split(" ")));
        arguments.forEach(command::add);
        Path log = folder.resolve("process" + all.size() + ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(workingFolder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().remove("FERRY_LOG_LEVEL");
        builder.environment().putAll(environment);
        all.add(new Started(builder.start(), log));
        return all.get(all.size() - 1);
    }

    /** Runs TPC-H queries and examples with text tables and with the user's code, and has DuckDB validate each. */
    Started validated(Path data, List<Integer> queries, Map<String, String> environment, Object... options)
            throws IOException {
        Path films = Project.root().resolve("plans/examples/topfilms");
        Path market = Project.root().resolve("plans/examples/market");
        Path shouted = folder.resolve("shouted.proto");
        Frame.table("ratings", Schema.of(new Field("tconst", Type.STRING)))
                .select(userFunction("shout", Type.STRING, col("tconst")).as("loud"))
                .toPlan()
                .write(shouted);
        return runPlan(
                folder,
                environment,
                List.of(options),
                "--data",
                data,
                "--table",
                "ratings=" + films.resolve("ratings.csv"),
                "--table",
                "basics=" + films.resolve("basics.tsv"),
                "--table",
                "bars=" + market.resolve("bars.parquet"),
                "--plugin",
                plugin(market.resolve("plugin/MacdPlugin.java")),
                "--plugin",
                plugin(Files.writeString(folder.resolve("Shout.java"), SHOUT)),
                "--validate=duckdb",
                "--format",
                "parquet",
                "--output-dir",
                folder.resolve("results"),
                queries.stream().map(TpchQueries::planFile).toList(),
                films.resolve("topfilms.proto"),
                market.resolve("market.proto"),
                shouted);
    }

    /** A jar with the plugin in this source file, which no server has. */
    Path plugin(Path source) throws IOException {
        String name = source.getFileName().toString().replace(".java", "");
        Path classes = folder.resolve(name);
        Files.writeString(
                Files.createDirectories(classes.resolve("META-INF/services")).resolve(Plugin.class.getName()), name);
        Path jar = folder.resolve(name + ".jar");
        tool("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes, source);
        tool("jar", "cf", jar, "-C", classes, ".");
        return jar;
    }

    private static void tool(String name, Object... arguments) {
        String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
                .isZero();
    }

    @Override
    public void close() {
        all.forEach(Started::kill);
    }
}
