package dev.ferry.tests.bench;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.tests.Project;
import dev.ferry.tests.sql.Answer;
import dev.ferry.tests.sql.PlainDuckDb;
import dev.ferry.tests.workloads.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The One Billion Row Challenge: its time against hand-written SQL, and its memory against a tenth of the rows. */
final class BillionRowsSection {
    private static final int POLL_MILLIS = 5;
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");

    private BillionRowsSection() {}

    /** Prints the ratio, and tells whether the answers agreed. */
    static boolean time(long rows, int repeats) throws Exception {
        Path file = measurements(rows);
        String text = sql(file);
        try (Session session = Session.builder().table("measurements", file).open();
                PlainDuckDb duckDb = new PlainDuckDb()) {
            Callable<List<List<Object>>> plan = () ->
                    Answer.rows(session, PlanReader.read(Example.folder("1brc").resolve("1brc.proto")));
            if (new Answer(duckDb, text).difference(plan.call()).isPresent()) {
                System.out.println("The answers differ.");
                return false;
            }
            Race.printHeader("SQL");
            Race.of(repeats, plan, () -> duckDb.rows(text)).print(String.format(Locale.ROOT, "%,d rows", rows));
            return true;
        }
    }

    /** For DuckDB. */
    static String sql(Path file) {
        return query(
                "read_csv('" + file
                        + "', auto_detect = false, delim = ';', header = false, columns = {station: 'VARCHAR', temperature: 'DOUBLE'})");
    }

    static String query(String table) {
        return "SELECT station, min(temperature), avg(temperature), max(temperature) FROM " + table
                + " GROUP BY station ORDER BY station DESC";
    }

    /** Prints the peak resident memory of whole processes, as Linux reports it. */
    static boolean memory(long rows) throws Exception {
        String plan = Example.folder("1brc").resolve("1brc.proto").toString();
        String small = "measurements=" + measurements(rows / 10);
        // The first run may build Ferry.
        onePeak(plan, "--table", small);
        System.out.printf("| Work | Rows | Peak MB | MB at a tenth | Ratio |%n|---|--:|--:|--:|--:|%n");
        print(
                "1brc",
                rows,
                peakMegabytes(plan, "--table", "measurements=" + measurements(rows)),
                peakMegabytes(plan, "--table", small));
        try (Scratch scratch = Scratch.temporary()) {
            String random =
                    Example.folder("1brc").resolve("randomcolumns.proto").toString();
            String folder = scratch.folder().toString();
            print(
                    "26 random columns",
                    rows / 10,
                    peakMegabytes(random, "--param", "1=" + rows / 10, "--allow-write", folder),
                    peakMegabytes(random, "--param", "1=" + rows / 100, "--allow-write", folder));
        }
        return true;
    }

    private static void print(String work, long rows, double peak, double atATenth) {
        System.out.printf(
                Locale.ROOT, "| %s | %,d | %.0f | %.0f | %.2f |%n", work, rows, peak, atATenth, peak / atATenth);
    }

    static Path measurements(long rows) throws Exception {
        return Cached.of(
                "measurements-" + rows + ".txt",
                file -> new Example("1brc").call("MakeMeasurements", "write", file, rows));
    }

    /** The median of three runs, since DuckDB's buffers make the peak vary. */
    private static double peakMegabytes(String... arguments) throws IOException, InterruptedException {
        double[] peaks = {onePeak(arguments), onePeak(arguments), onePeak(arguments)};
        Arrays.sort(peaks);
        return peaks[1];
    }

    private static double onePeak(String... arguments) throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(List.of(Project.root().resolve("bin/run-plan").toString()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        long kilobytes = 0;
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            kilobytes = Math.max(kilobytes, peakKilobytes(process));
        }
        if (process.exitValue() != 0 || kilobytes == 0) {
            throw new IOException(command + " failed, or its memory could not be read from /proc");
        }
        return kilobytes / 1024.0;
    }

    private static long peakKilobytes(Process process) {
        try {
            Matcher peak = PEAK.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
            return peak.find() ? Long.parseLong(peak.group(1)) : 0;
        } catch (IOException endedMeanwhile) {
            return 0;
        }
    }
}
