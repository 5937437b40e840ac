package dev.ferry.tests.bench;

import dev.ferry.consumer.api.Session;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.tests.Project;
import dev.ferry.tests.sql.Answer;
import dev.ferry.tests.sql.PlainDuckDb;
import dev.ferry.tests.sql.TpchQueries;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The TPC-H plans on the Calcite engine: their speed against DuckDB's SQL, and their answers in a small heap. */
final class CalciteSection {
    private static final String SMALL_HEAP = "-Xmx512m";

    private CalciteSection() {}

    /** Prints the figures, and tells whether every answer agreed. The scale is that of the full data. */
    static boolean run(List<Integer> queries, Path tenth, Path full, double scale, int repeats) throws Exception {
        boolean fromParquet = speed(queries, tenth, repeats);
        boolean fromText = text(full, scale, repeats);
        System.out.println();
        return inSmallHeap(queries, full) && fromParquet && fromText;
    }

    /** Both sides run each query once untimed. */
    static boolean speed(List<Integer> queries, Path data, int repeats) throws Exception {
        try (Session session = open(data);
                PlainDuckDb duckDb = new PlainDuckDb(data)) {
            boolean agreed = true;
            for (int query : queries) {
                agreed &= agrees(query, run(session, query), duckDb);
            }
            Race.printHeader("DuckDB");
            List<Double> ratios = new ArrayList<>();
            for (int query : queries) {
                String sql = TpchQueries.sql(query);
                Race race = Race.of(repeats, () -> run(session, query), () -> duckDb.rows(sql));
                race.print("q" + query);
                ratios.add(race.ratio());
            }
            System.out.printf(
                    Locale.ROOT,
                    "%nGeometric mean of %d ratios: %.2f. The worst: %.2f%n",
                    ratios.size(),
                    Race.geometricMean(ratios),
                    Collections.max(ratios));
            return agreed;
        }
    }

    /** The same for q6, from the line items as CSV. */
    static boolean text(Path data, double scale, int repeats) throws Exception {
        try (PlainDuckDb duckDb = new PlainDuckDb();
                Session session = Session.builder()
                        .engine("calcite")
                        .table("lineitem", CsvSection.lineItems(duckDb, data, scale))
                        .open()) {
            boolean agreed = agrees(6, run(session, 6), duckDb);
            System.out.println();
            Race.printHeader("DuckDB");
            Race.of(repeats, () -> run(session, 6), () -> duckDb.rows(TpchQueries.sql(6)))
                    .print("q6 from CSV");
            return agreed;
        }
    }

    /** Runs each plan once with default options, in a process with a small heap. */
    static boolean inSmallHeap(List<Integer> queries, Path data) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                SMALL_HEAP,
                "-Dferry.root=" + Project.root(),
                "-cp",
                System.getProperty("java.class.path"),
                CalciteSection.class.getName(),
                data.toString()));
        queries.forEach(query -> command.add(query.toString()));
        return new ProcessBuilder(command).inheritIO().start().waitFor() == 0;
    }

    public static void main(String[] arguments) throws Exception {
        Path data = Path.of(arguments[0]);
        boolean agreed = true;
        try (Session session = open(data);
                PlainDuckDb duckDb = new PlainDuckDb(data)) {
            System.out.printf("| Query | ms with %s |%n|---|--:|%n", SMALL_HEAP);
            long total = 0;
            for (String number : List.of(arguments).subList(1, arguments.length)) {
                int query = Integer.parseInt(number);
                long start = System.nanoTime();
                List<List<Object>> rows = run(session, query);
                long millis = (System.nanoTime() - start) / 1_000_000;
                total += millis;
                System.out.printf("| q%d | %d |%n", query, millis);
                agreed &= agrees(query, rows, duckDb);
            }
            System.out.printf("| Total | %d |%n%nThe answers %s DuckDB's.%n", total, agreed ? "are" : "are not all");
        }
        System.exit(agreed ? 0 : 1);
    }

    private static Session open(Path data) {
        return Session.builder().engine("calcite").data(data).open();
    }

    private static List<List<Object>> run(Session session, int query) {
        return Answer.rows(session, PlanReader.read(TpchQueries.planFile(query)));
    }

    private static boolean agrees(int query, List<List<Object>> rows, PlainDuckDb duckDb) throws Exception {
        Optional<String> difference = new Answer(duckDb, TpchQueries.sql(query)).difference(rows);
        difference.ifPresent(text -> System.out.println("The answers of q" + query + " differ: " + text));
        return difference.isEmpty();
    }
}
