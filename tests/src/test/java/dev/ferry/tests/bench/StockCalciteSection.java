package dev.ferry.tests.bench;

import com.google.common.base.Throwables;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.tests.Project;
import dev.ferry.tests.sql.Answer;
import dev.ferry.tests.sql.PlainDuckDb;
import dev.ferry.tests.sql.TpchQueries;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * TPC-H on Ferry's Calcite engine against {@link StockCalcite}. Each query has a process of its own, since nothing else stops
 * a query of stock Calcite's at its time limit.
 */
final class StockCalciteSection {
    private static final Pattern RATIO = Pattern.compile(".*\\| +(\\d+\\.\\d+) \\|");

    private StockCalciteSection() {}

    /** Prints the ratios, and tells whether every answer of Ferry's agreed with DuckDB's. */
    static boolean run(List<Integer> queries, Path data, int repeats, int limitSeconds)
            throws IOException, InterruptedException {
        Race.printHeader("Stock");
        boolean right = true;
        List<Double> ratios = new ArrayList<>();
        for (int query : queries) {
            Process process = new ProcessBuilder(
                            Project.java(),
                            "-Xmx2g",
                            "-Dferry.root=" + Project.root(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            StockCalciteSection.class.getName(),
                            data.toString(),
                            "" + query,
                            "" + repeats,
                            "" + limitSeconds)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            String line = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
            right &= process.waitFor() == 0;
            System.out.println(line);
            if (RATIO.matcher(line).matches()) {
                String[] cells = line.split("\\|", -1);
                ratios.add(Double.parseDouble(cells[2]) / Double.parseDouble(cells[3]));
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%nStock Calcite answers %d of %d. Ferry is ahead on %d of those. Geometric mean of the ratios: %.3f%n",
                ratios.size(),
                queries.size(),
                ratios.stream().filter(ratio -> ratio < 1).count(),
                Race.geometricMean(ratios));
        return right;
    }

    public static void main(String[] arguments) throws Exception {
        Path data = Path.of(arguments[0]);
        int query = Integer.parseInt(arguments[1]);
        int repeats = Integer.parseInt(arguments[2]);
        int limitSeconds = Integer.parseInt(arguments[3]);
        Session session = Session.builder().engine("calcite").data(data).open();
        StockCalcite stock = new StockCalcite(session);
        Callable<List<List<Object>>> plan = () -> Answer.rows(session, PlanReader.read(TpchQueries.planFile(query)));
        Callable<List<List<Object>>> sql = () -> stock.rows(TpchQueries.withPlainDecimals(query));
        List<List<Object>> ours = plan.call();
        try (PlainDuckDb duckDb = new PlainDuckDb(data)) {
            if (new Answer(duckDb, TpchQueries.sql(query)).difference(ours).isPresent()) {
                System.out.println("| q" + query + " | Ferry's answer differs from DuckDB's | | |");
                System.exit(1);
            }
        }
        Optional<String> fault = fault(sql, ours, limitSeconds);
        if (fault.isPresent()) {
            System.out.println("| q" + query + " | | " + fault.get() + " | |");
        } else {
            Race.of(repeats, plan, sql).print("q" + query);
        }
        System.exit(0);
    }

    /** Why stock Calcite cannot be timed, from its untimed run. */
    private static Optional<String> fault(Callable<List<List<Object>>> sql, List<List<Object>> right, int limitSeconds)
            throws InterruptedException {
        try {
            List<List<Object>> rows =
                    Executors.newSingleThreadExecutor().submit(sql).get(limitSeconds, TimeUnit.SECONDS);
            if (rows.size() != right.size()) {
                return Optional.of("wrong: " + rows.size() + " rows instead of " + right.size());
            }
            return IntStream.range(0, rows.size())
                    .filter(row -> !IntStream.range(0, right.get(row).size())
                            .allMatch(i ->
                                    same(rows.get(row).get(i), right.get(row).get(i))))
                    .mapToObj(row -> "wrong: " + rows.get(row) + " instead of " + right.get(row))
                    .findFirst();
        } catch (TimeoutException e) {
            return Optional.of("over " + limitSeconds + " s");
        } catch (ExecutionException e) {
            return Optional.of("fails: "
                    + Throwables.getRootCause(e).toString().lines().findFirst().orElse(""));
        }
    }

    /** Calcite gives averages and quotients as decimals, with fewer digits. */
    private static boolean same(Object stock, Object right) {
        if (stock instanceof BigDecimal number && right instanceof Number other) {
            double unit = number.scale() > 0 ? number.ulp().doubleValue() : 0;
            return Math.abs(number.doubleValue() - other.doubleValue())
                    <= Math.max(unit, 1e-9 * Math.abs(other.doubleValue()));
        }
        return String.valueOf(stock).equals(String.valueOf(right));
    }
}
