package dev.ferry.tests.bench;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.validate.Validation;
import dev.ferry.consumer.api.internal.validate.Verdict;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.tests.Project;
import dev.ferry.tests.sql.TpchQueries;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The TPC-H plans on the Calcite engine, against DuckDB and against ten times the data, in a heap of 2 GB. */
final class CalciteSection {
    private CalciteSection() {}

    /** Prints the ratios, and tells whether every answer agreed. */
    static boolean run(List<Integer> queries, Path tenth, Path full) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx2g",
                "-Dferry.root=" + Project.root(),
                "-cp",
                System.getProperty("java.class.path"),
                CalciteSection.class.getName(),
                tenth.toString(),
                full.toString()));
        queries.forEach(query -> command.add(query.toString()));
        return new ProcessBuilder(command).inheritIO().start().waitFor() == 0;
    }

    public static void main(String[] arguments) {
        boolean right = true;
        double[] totals = new double[3];
        try (Session duckDb = open("duckdb", arguments[0]);
                Session calcite = open("calcite", arguments[0]);
                Session larger = open("calcite", arguments[1])) {
            System.out.printf(
                    "| Query | DuckDB ms | Calcite ms | Calcite ms, 10 times the data |%n|---|--:|--:|--:|%n");
            for (String query : List.of(arguments).subList(2, arguments.length)) {
                Plan plan = PlanReader.read(TpchQueries.planFile(Integer.parseInt(query)));
                // Comparing the answers also warms both engines up.
                Verdict verdict = Validation.run(plan, Map.of(), duckDb, calcite)
                        .verdicts()
                        .get(0);
                right &= verdict.outcome() == Verdict.Outcome.AGREE;
                double[] millis = {millis(duckDb, plan), millis(calcite, plan), millis(larger, plan)};
                Arrays.setAll(totals, i -> totals[i] + millis[i]);
                System.out.printf(
                        Locale.ROOT,
                        "| q%s | %.0f | %.0f | %.0f |%s%n",
                        query,
                        millis[0],
                        millis[1],
                        millis[2],
                        verdict.outcome() == Verdict.Outcome.AGREE ? "" : " " + verdict.summary());
            }
        }
        System.out.printf(
                Locale.ROOT,
                "| Total | %.0f | %.0f | %.0f |%n%nCalcite against DuckDB: %.1f. Ten times the data: %.1f%n",
                totals[0],
                totals[1],
                totals[2],
                totals[1] / totals[0],
                totals[2] / totals[1]);
        System.exit(right ? 0 : 1);
    }

    private static Session open(String engine, String data) {
        return Session.builder().engine(engine).data(Path.of(data)).open();
    }

    private static double millis(Session session, Plan plan) {
        long start = System.nanoTime();
        session.run(plan).toList();
        return (System.nanoTime() - start) / 1e6;
    }
}
