package dev.ferry.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.tests.Project;
import dev.ferry.tests.cases.Case;
import dev.ferry.tests.cases.CaseFile;
import dev.ferry.tests.cases.CaseRunner;
import dev.ferry.tests.flight.FerryProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Neither the locale nor the time zone changes a result. Both are fixed at the start of a process. */
class LocaleTest {
    private static final List<String> ENGINES = List.of("duckdb", "calcite");

    /** 02:30 is missing from that night in Berlin, and the whole of the other day in Samoa. */
    private static final String TABLE = """
            ID;TITLE;seen;price;day
            1;DIŞ it;2024-03-31 02:30:00;1234.5;2011-12-30
            2;Istanbul;1900-01-01 00:00:00;-0.25;1582-10-10
            """;

    private static final String QUERY =
            "SELECT id, lower(title) AS lo, upper(title) AS up, seen, CAST(seen AS TIMESTAMPTZ) AS utc,"
                    + " CAST(CAST(seen AS TIMESTAMPTZ) AS DATE) AS d, price, CAST(price AS DECIMAL(8,2)) AS exact, day,"
                    + " strftime(day, '%m/%d') AS name FROM t WHERE title ILIKE '%i%' ORDER BY id";

    private static final String ROWS = """
            id,lo,up,seen,utc,d,price,exact,day,name
            1,diş it,DIŞ IT,2024-03-31T02:30:00,2024-03-31T02:30:00+00:00,2024-03-31,1234.5,1234.50,2011-12-30,12/30
            2,istanbul,ISTANBUL,1900-01-01T00:00:00,1900-01-01T00:00:00+00:00,1900-01-01,-0.25,-0.25,1582-10-10,10/10
            """;

    static Stream<Map<String, String>> settings() {
        return Stream.of(
                setting("tr", "TR", "Pacific/Apia", "C.UTF-8"),
                setting("de", "DE", "Europe/Berlin", "POSIX"),
                setting("ar", "EG", "Asia/Kathmandu", "C"));
    }

    private static Map<String, String> setting(String language, String country, String zone, String system) {
        return Map.of(
                "JDK_JAVA_OPTIONS",
                "-Duser.language=" + language + " -Duser.country=" + country,
                "TZ",
                zone,
                "LC_ALL",
                system);
    }

    @ParameterizedTest
    @MethodSource("settings")
    void theSharedSuitePasses(Map<String, String> environment, @TempDir Path scratch) throws Exception {
        List<String> command = new ArrayList<>(FerryProcess.java());
        command.addAll(List.of(
                Suite.class.getName(),
                Project.root().resolve("tests/src/test/resources/cases").toString(),
                scratch.toString()));
        try (FerryProcess suite = new FerryProcess(command, environment)) {
            FerryProcess.Ended ended = suite.end();
            assertThat(ended.out()).as(ended.err()).matches("[1-9]\\d{2,} cases in " + environment.get("TZ"));
        }
    }

    @ParameterizedTest
    @MethodSource("settings")
    void theCommandLineGivesTheSameText(Map<String, String> environment, @TempDir Path data) throws Exception {
        Files.writeString(data.resolve("T.CSV"), TABLE);
        // Validation gives the rows of DuckDB through Ferry's writer, and checks Calcite's. A file takes DuckDB's
        // writer.
        Path file = data.resolve("out.csv");
        for (String option : List.of("--validate", "--output=" + file)) {
            try (FerryProcess ferry =
                    FerryProcess.start(environment, "sql", QUERY, "--data", data, "--format", "CSV", option)) {
                FerryProcess.Ended ended = ferry.end();
                assertThat(ended.exit()).as(ended.err()).isZero();
                assertThat(Files.exists(file) ? Files.readString(file) : ended.out() + "\n")
                        .isEqualTo(ROWS);
            }
        }
    }

    /** Takes the folder of the cases and one to work in. It prints their faults, and then their number. */
    static final class Suite {
        private Suite() {}

        public static void main(String[] folders) throws IOException {
            List<Case> cases = new ArrayList<>();
            try (Stream<Path> files = Files.list(Path.of(folders[0]))) {
                for (Path file : files.sorted().toList()) {
                    cases.addAll(CaseFile.parse(Files.readString(file)));
                }
            }
            for (String engine : ENGINES) {
                try (CaseRunner runner = new CaseRunner(engine, Path.of(folders[1]))) {
                    cases.forEach(test -> runner.faults(test)
                            .forEach(fault -> System.out.println(engine + "/" + test.name() + ": " + fault)));
                }
            }
            System.out.println(
                    cases.size() + " cases in " + TimeZone.getDefault().getID());
        }
    }
}
