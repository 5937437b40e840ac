package dev.ferry.cli.run;

import com.google.gson.GsonBuilder;
import dev.ferry.cli.plot.Plot;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code ferry bench} measured, as a table, as JSON and as a chart. */
final class Timings {
    private static final Type MILLIS = Type.decimal(12, 1);

    static final Schema COLUMNS = Schema.of(
            List.of("plan", "engine", "rows", "median_ms", "min_ms", "max_ms"),
            List.of(Type.STRING, Type.STRING, Type.I64, MILLIS, MILLIS, MILLIS));

    record Timing(String plan, String engine, long rows, double medianMillis, List<Double> millis) {
        Timing(String plan, String engine, long rows, List<Double> millis) {
            this(plan, engine, rows, median(millis), millis);
        }

        private static double median(List<Double> values) {
            List<Double> sorted = values.stream().sorted().toList();
            return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
        }
    }

    private final Map<List<String>, Timing> all = new LinkedHashMap<>();

    void add(Timing timing) {
        all.put(List.of(timing.plan(), timing.engine()), timing);
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    List<List<@Nullable Object>> rows() {
        return all.values().stream()
                .map(timing -> List.<@Nullable Object>of(
                        timing.plan(),
                        timing.engine(),
                        timing.rows(),
                        tenths(timing.medianMillis()),
                        tenths(Collections.min(timing.millis())),
                        tenths(Collections.max(timing.millis()))))
                .toList();
    }

    String json() {
        return new GsonBuilder().setPrettyPrinting().create().toJson(all.values()) + "\n";
    }

    Plot plot() {
        Map<String, List<Plot.Point>> series = new LinkedHashMap<>();
        all.values()
                .forEach(timing -> series.computeIfAbsent(timing.engine(), engine -> new ArrayList<>())
                        .add(new Plot.Point(timing.plan(), timing.medianMillis())));
        return new Plot(Plot.Style.BAR, "Median time", "plan", "milliseconds", series);
    }

    private static BigDecimal tenths(double millis) {
        return BigDecimal.valueOf(millis).setScale(1, RoundingMode.HALF_UP);
    }
}
