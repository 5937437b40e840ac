package dev.ferry.tests.code;

import static dev.ferry.tests.code.Runs.fails;
import static dev.ferry.tests.code.Runs.on;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Session;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.tests.Project;
import dev.ferry.tests.flight.FerryProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The market example, with its plugin as a source file and as a jar. */
class MarketTest {
    private static final Path EXAMPLE = Project.root().resolve("plans/examples/market");
    private static final String PLAN = EXAMPLE.resolve("market.proto").toString();
    private static final Path SOURCE = EXAMPLE.resolve("plugin/MacdPlugin.java");

    @TempDir
    static Path folder;

    private static String jar;

    record Day(
            String symbol,
            LocalDate day,
            double open,
            double high,
            double low,
            double close,
            double volume,
            double macd,
            double signal) {}

    private record Minute(
            String symbol,
            LocalDateTime time,
            double open,
            double high,
            double low,
            double close,
            double volume,
            long trades) {}

    @BeforeAll
    static void buildPlugin() throws IOException {
        jar = folder.resolve("macd.jar").toString();
        String classes = folder.resolve("classes").toString();
        tool("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes, SOURCE.toString());
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve("dev.ferry.consumer.api.code.Plugin"), "MacdPlugin");
        tool("jar", "cf", jar, "-C", classes, ".", "-C", folder.toString(), "META-INF");
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void givesTheAnswerOfPlainJavaOnTheShippedAndOnFreshData(String engine, @TempDir Path fresh) throws SQLException {
        try (Session session = on(engine).allowWrite(fresh).open()) {
            session.run(PlanReader.read(EXAMPLE.resolve("makebars.proto")), Map.of(1, 8000L, 2, 60L));
        }
        for (Path data : List.of(EXAMPLE, fresh)) {
            try (Session session = on(engine)
                    .data(data)
                    .plugin(data.equals(EXAMPLE) ? SOURCE : Path.of(jar))
                    .open()) {
                assertThat(session.run(Path.of(PLAN)).toList(Day.class))
                        .hasSizeGreaterThan(4 * 35)
                        .usingRecursiveComparison()
                        .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-8, Double.class)
                        .isEqualTo(expected(minutes(data.resolve("bars.parquet"))));
            }
        }
    }

    private static List<Minute> minutes(Path file) throws SQLException {
        List<Minute> minutes = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("FROM '" + file + "'")) {
            while (rows.next()) {
                minutes.add(new Minute(
                        rows.getString(1),
                        rows.getObject(2, LocalDateTime.class),
                        rows.getDouble(3),
                        rows.getDouble(4),
                        rows.getDouble(5),
                        rows.getDouble(6),
                        rows.getDouble(7),
                        rows.getLong(8)));
            }
        }
        return minutes;
    }

    private static List<Day> expected(List<Minute> minutes) {
        Map<String, Map<LocalDate, List<Minute>>> symbols = minutes.stream()
                .filter(minute -> minute.symbol().endsWith("USDT"))
                .sorted(Comparator.comparing(Minute::time))
                .collect(Collectors.groupingBy(
                        Minute::symbol,
                        Collectors.groupingBy(
                                minute -> minute.time().toLocalDate(), TreeMap::new, Collectors.toList())));
        return symbols.values().stream()
                .sorted(Comparator.comparingDouble(days -> -days.values().stream()
                                .flatMap(List::stream)
                                .mapToDouble(Minute::trades)
                                .sum()
                        / days.size()))
                .limit(4)
                .flatMap(days -> daily(List.copyOf(days.values())))
                .sorted(Comparator.comparing(Day::symbol))
                .toList();
    }

    private static Stream<Day> daily(List<List<Minute>> days) {
        double[] closes = days.stream()
                .mapToDouble(day -> day.get(day.size() - 1).close())
                .toArray();
        double[] macd = IntStream.range(0, closes.length)
                .mapToDouble(i -> average(closes, i, 12) - average(closes, i, 26))
                .toArray();
        return IntStream.range(0, closes.length).mapToObj(i -> {
            List<Minute> day = days.get(i);
            return new Day(
                    day.get(0).symbol(),
                    day.get(0).time().toLocalDate(),
                    day.get(0).open(),
                    day.stream().mapToDouble(Minute::high).max().orElseThrow(),
                    day.stream().mapToDouble(Minute::low).min().orElseThrow(),
                    closes[i],
                    day.stream().mapToDouble(Minute::volume).sum(),
                    macd[i],
                    average(macd, i, 9));
        });
    }

    /** The exponential average in closed form, where the plugin has the recurrence. */
    private static double average(double[] values, int last, int span) {
        double weight = 2.0 / (span + 1);
        return Math.pow(1 - weight, last) * values[0]
                + IntStream.rangeClosed(1, last)
                        .mapToDouble(i -> weight * Math.pow(1 - weight, last - i) * values[i])
                        .sum();
    }

    @Test
    void theCommandsTakeThePluginAndConvertKeepsTheTransform() throws Exception {
        Path json = folder.resolve("market.json");
        assertThat(FerryProcess.run("convert", PLAN, "--as-is", "--output", json)
                        .exit())
                .isZero();
        assertThat(FerryProcess.run("check", json).out()).contains("User code:", "transform macd:");
        FerryProcess.Ended local =
                FerryProcess.run("run", json, "--data", EXAMPLE, "--plugin", jar, "--validate", "--format", "csv");
        assertThat(local.err()).contains("agree on 240 rows");
        assertThat(FerryProcess.run("explain", PLAN, "--analyze", "--plugin", jar)
                        .out())
                .contains("user transform macd for each symbol, in the order of day", "240 rows");
        try (FerryProcess server = FerryProcess.start("serve", "--data", EXAMPLE, "--plugin", jar)) {
            assertThat(FerryProcess.run("run", PLAN, "--remote", server.url(), "--format", "csv")
                            .out())
                    .isEqualTo(local.out());
        }
    }

    @Test
    void aSourceThatIsNoPluginIsAMistake() throws IOException {
        Path broken = Files.writeString(folder.resolve("Broken.java"), "public class Broken {\n  int n = m;\n}");
        fails(() -> on("calcite").plugin(broken).open(), ErrorKind.USAGE, "Broken.java:2", "variable m");
        Path plain = Files.writeString(folder.resolve("Plain.java"), "package shop; public class Plain {}");
        fails(() -> on("calcite").plugin(plain).open(), ErrorKind.USAGE, "Plain.java implements");
        fails(() -> on("calcite").plugin(folder.resolve("No.java")).open(), ErrorKind.MISSING_INPUT, "No.java");
    }

    @Test
    void aJarWithoutAPluginIsAMistake() {
        Path bare = folder.resolve("bare.jar");
        tool("jar", "cf", bare.toString(), "-C", folder.resolve("classes").toString(), ".");
        fails(() -> on("calcite").plugin(bare).open(), ErrorKind.USAGE, "bare.jar", "META-INF/services");
        fails(() -> on("calcite").plugin(folder.resolve("absent.jar")).open(), ErrorKind.MISSING_INPUT, "absent.jar");
        fails(
                () -> on("calcite")
                        .plugin(Path.of(jar))
                        .transform("macd", rows -> List.of())
                        .open(),
                ErrorKind.USAGE,
                "twice");
    }
}
