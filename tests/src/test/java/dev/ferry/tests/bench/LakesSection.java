package dev.ferry.tests.bench;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.tests.sources.Python;
import dev.ferry.tests.sql.Answer;
import dev.ferry.tests.sql.PlainDuckDb;
import dev.ferry.tests.sql.TpchQueries;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;

/** Lake tables against the same Parquet files read plainly, on DuckDB. It needs the Python of {@code tests/sources}. */
final class LakesSection {
    private static final List<Lake> LAKES =
            List.of(new Lake("Iceberg", "iceberg_tables.py"), new Lake("Delta", "delta_tables.py"));

    /** The script makes a table of each file in a folder for {@code added}, and one of 1,000 partitions for {@code thousand}. */
    private record Lake(String name, String script) {
        Path tables(String kind, Object... what) throws Exception {
            return Cached.of(
                    name.toLowerCase(Locale.ROOT) + "-" + kind,
                    target -> Python.run(
                            script,
                            Stream.concat(Stream.of(Files.createDirectories(target)), Stream.of(what))
                                    .toArray()));
        }
    }

    private LakesSection() {}

    /** Prints the ratios, and tells whether every answer agreed and no needless file was opened. */
    static boolean run(List<Integer> numbers, Path tpch, double scale, int repeats) throws Exception {
        boolean right = true;
        for (Lake lake : LAKES) {
            System.out.printf("%n%s:%n%n", lake.name);
            right &= tpch(numbers, lake.tables("tpch-" + scale, "added", tpch), tpch, repeats);
            right &= onePartition(lake.tables("thousand", "thousand"));
        }
        return right;
    }

    private static boolean tpch(List<Integer> numbers, Path tables, Path files, int repeats) throws Exception {
        List<Plan> plans = numbers.stream()
                .map(number -> PlanReader.read(TpchQueries.planFile(number)))
                .toList();
        try (Session lake = Session.builder().data(tables).open();
                Session plain = Session.builder().data(files).open();
                PlainDuckDb duckDb = new PlainDuckDb(files)) {
            Race.printHeader("Parquet");
            List<Double> ratios = new ArrayList<>();
            for (int i = 0; i < plans.size(); i++) {
                Plan plan = plans.get(i);
                Answer answer = new Answer(duckDb, TpchQueries.sql(numbers.get(i)));
                if (answer.difference(Answer.rows(lake, plan)).isPresent()
                        || answer.difference(Answer.rows(plain, plan)).isPresent()) {
                    System.out.println("| q" + numbers.get(i) + " | the answers differ | | |");
                    return false;
                }
                Race race = Race.of(repeats, () -> Answer.rows(lake, plan), () -> Answer.rows(plain, plan));
                race.print("q" + numbers.get(i));
                ratios.add(race.ratio());
            }
            Race.printSummary(ratios);
            return true;
        }
    }

    /** Counts by the JVM's own record of the files that Ferry reads, which includes the footer of each that it scans. */
    private static boolean onePartition(Path tables) throws Exception {
        Set<String> opened = new TreeSet<>();
        try (Session session = Session.builder().data(tables).open();
                Recording recording = new Recording();
                Scratch scratch = Scratch.temporary()) {
            recording.enable("jdk.FileRead").withoutThreshold();
            recording.start();
            long start = System.nanoTime();
            Answer.rows(session, SqlCompiler.of(session::schema).compile("SELECT id FROM thousand WHERE p = 417"));
            long millis = (System.nanoTime() - start) / 1_000_000;
            Path events = scratch.folder().resolve("reads.jfr");
            recording.dump(events);
            RecordingFile.readAllEvents(events).stream()
                    .map(event -> String.valueOf(event.getString("path")))
                    .filter(path -> path.contains("/p=") && path.endsWith(".parquet"))
                    .forEach(opened::add);
            System.out.printf(
                    "%nA filter on one of 1,000 partitions: %d data files opened, in %d ms%n", opened.size(), millis);
        }
        return opened.size() == 1;
    }
}
