package dev.ferry.tests.sql;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.read.PlanReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Compiles the TPC-DS queries, and holds their plans against the SQL on plain DuckDB. */
@Command(name = "tests/run tpcds", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class Tpcds implements Callable<Integer> {
    public static final Pattern SQL_FILES = Pattern.compile("\\.sql$");

    private static final String SAME = "same";
    private static final String BOTH_FAIL = "both fail";

    @Parameters(description = "A folder with a .sql file for each query.")
    Path queries;

    @Option(names = "--only", description = "A pattern for the names of the files to run.")
    Pattern only = SQL_FILES;

    @Option(names = "--scale", description = "The TPC-DS scale factor.")
    double scale = 0.2;

    @Option(names = "--data", description = "Where the tables are kept. Default: tests/target/tpcds-SCALE.")
    Path data;

    @Option(names = "--engines", split = ",", description = "The engines to run the plans on.")
    List<String> engines = List.of("duckdb", "calcite");

    @Option(names = "--timeout", description = "The seconds after which a plan is cancelled.")
    int timeout = 120;

    private final Map<String, Integer> agreeing = new LinkedHashMap<>();

    private int compiled;
    private int withRows;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Tpcds()).execute(arguments));
    }

    public static List<Path> files(Path folder, Pattern names) throws IOException {
        try (Stream<Path> listed = Files.list(folder)) {
            return listed.filter(
                            file -> names.matcher(file.getFileName().toString()).find())
                    .sorted()
                    .toList();
        }
    }

    @Override
    public Integer call() throws Exception {
        List<Path> files = files(queries, only);
        data = TpcdsData.generate(scale, data);
        Map<String, Session> sessions = new LinkedHashMap<>();
        try (PlainDuckDb duckDb = new PlainDuckDb(data);
                Scratch scratch = Scratch.temporary()) {
            engines.forEach(engine -> sessions.put(
                    engine, Session.builder().engine(engine).data(data).open()));
            for (Path file : files) {
                System.out.println(file.getFileName() + "  "
                        + check(Files.readString(file), scratch.folder().resolve("plan"), duckDb, sessions));
            }
        } finally {
            sessions.values().forEach(Session::close);
        }
        System.out.printf(
                "%n%d of %d queries compile, and %d have rows. Agreeing with the SQL: %s%n",
                compiled, files.size(), withRows, agreeing);

        return !files.isEmpty() && engines.stream().allMatch(engine -> agreeing.getOrDefault(engine, 0) == files.size())
                ? 0
                : 1;
    }

    private String check(String sql, Path plan, PlainDuckDb duckDb, Map<String, Session> sessions) throws Exception {
        try {
            SqlCompiler.of(sessions.get(engines.get(0))::schema).compile(sql).write(plan);
            compiled++;
        } catch (FerryException e) {
            return "does not compile: " + e.getMessage();
        }
        Optional<Answer> answer;
        try {
            answer = Optional.of(new Answer(duckDb, sql));
        } catch (SQLException e) {
            if (!e.getMessage().contains("Conversion Error")) {
                return "DuckDB rejects the SQL: "
                        + e.getMessage().lines().findFirst().orElse("");
            }
            answer = Optional.empty();
        }
        withRows += answer.filter(found -> !found.isEmpty()).isPresent() ? 1 : 0;
        StringBuilder line = new StringBuilder(
                answer.map(found -> found.isEmpty() ? "empty" : "rows ").orElse("fails"));
        for (String engine : engines) {
            Session session = sessions.get(engine);
            long start = System.nanoTime();
            String verdict = verdict(session, plan, answer);
            line.append(String.format(
                    Locale.ROOT, "  %s: %s (%.1f s)", engine, verdict, (System.nanoTime() - start) / 1e9));
            agreeing.merge(engine, verdict.equals(SAME) || verdict.equals(BOTH_FAIL) ? 1 : 0, Integer::sum);
        }
        return line.toString();
    }

    private String verdict(Session session, Path plan, Optional<Answer> answer) throws SQLException {
        CompletableFuture<Void> alarm = CompletableFuture.runAsync(
                session::cancel, CompletableFuture.delayedExecutor(timeout, TimeUnit.SECONDS));
        try {
            List<List<Object>> rows = Answer.rows(session, PlanReader.read(plan));
            return answer.isEmpty()
                    ? "WRONG: it should fail"
                    : answer.get().difference(rows).map("WRONG: "::concat).orElse(SAME);
        } catch (FerryException e) {
            boolean expected = answer.isEmpty() && e.kind() == ErrorKind.QUERY_FAILED && !alarm.isDone();
            return expected ? BOTH_FAIL : e.kind().label() + ": " + e.getMessage();
        } finally {
            alarm.cancel(false);
        }
    }
}
