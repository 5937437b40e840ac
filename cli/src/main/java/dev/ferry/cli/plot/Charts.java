package dev.ferry.cli.plot;

import dev.ferry.consumer.api.internal.output.Visible;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import java.awt.Color;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Date;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.CategorySeries.CategorySeriesRenderStyle;
import org.knowm.xchart.VectorGraphicsEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;
import org.knowm.xchart.internal.chartpart.Chart;
import org.knowm.xchart.style.AxesChartStyler;

/** Draws plots. Text is drawn as shapes, so in an SVG file a name can never be markup. */
public final class Charts {
    private static final int WIDTH = 1000;
    private static final int HEIGHT = 600;
    private static final int MAX_CATEGORIES = 200;
    private static final int LONGEST_LABEL = 40;
    private static final int MOST_POINTS_WITH_MARKERS = 40;

    /** Okabe and Ito's colours, which people with colour blindness can tell apart. */
    private static final int[] COLOURS = {0x0072B2, 0xE69F00, 0x009E73, 0xD55E00, 0xCC79A7, 0x56B4E9, 0x000000, 0x999999
    };

    private Charts() {}

    /** Throws {@code usage} unless the name ends in {@code .svg} or {@code .png}. */
    public static void checkName(Path file) {
        if (!file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.(svg|png)")) {
            throw FerryException.usage("a chart's file must end in .svg or .png, and " + file + " does not");
        }
    }

    /** The picture, in the format that the file's name gives. */
    public static byte[] draw(Plot plot, Path file) {
        List<Plot.Point> points =
                plot.series().values().stream().flatMap(List::stream).toList();
        if (points.stream().allMatch(point -> Double.isNaN(point.y()))) {
            throw FerryException.queryFailed("the result has no values to draw");
        }
        System.setProperty("java.awt.headless", "true");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            Chart<? extends AxesChartStyler, ?> chart =
                    points.get(0).x() instanceof String ? categories(plot, points) : axes(plot);
            decorate(chart, plot);
            if (file.toString().toLowerCase(Locale.ROOT).endsWith(".svg")) {
                VectorGraphicsEncoder.saveVectorGraphic(chart, bytes, VectorGraphicsEncoder.VectorGraphicsFormat.SVG);
            } else {
                BitmapEncoder.saveBitmap(chart, bytes, BitmapEncoder.BitmapFormat.PNG);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (LinkageError | InternalError e) {
            throw new FerryException(
                    ErrorKind.MISSING_INPUT,
                    "Java cannot draw text on this machine; install fontconfig and a font, such as DejaVu",
                    e);
        }
        return bytes.toByteArray();
    }

    private static XYChart axes(Plot plot) {
        XYChart chart = new XYChart(WIDTH, HEIGHT);
        boolean line = plot.style() == Plot.Style.LINE;
        boolean dense = plot.series().values().stream().anyMatch(points -> points.size() > MOST_POINTS_WITH_MARKERS);
        chart.getStyler().setDefaultSeriesRenderStyle(line ? XYSeriesRenderStyle.Line : XYSeriesRenderStyle.Scatter);
        chart.getStyler().setMarkerSize(!dense ? 7 : line ? 0 : 4);
        chart.getStyler().setXAxisTickMarkSpacingHint(130);
        DoubleSummaryStatistics span = plot.series().values().stream()
                .flatMap(List::stream)
                .mapToDouble(Charts::position)
                .summaryStatistics();
        // The library's ticks are not at the starts of years or months, so a label must give the whole date to be true.
        chart.getStyler()
                .setDatePattern(
                        span.getMax() - span.getMin() > Duration.ofDays(10).toMillis()
                                ? "yyyy-MM-dd"
                                : "yyyy-MM-dd HH:mm:ss");
        chart.getStyler().setXAxisDecimalPattern(numberPattern(span));
        plot.series().forEach((name, points) -> {
            List<Plot.Point> sorted = points.stream()
                    .sorted(Comparator.comparingDouble(Charts::position))
                    .toList();
            List<?> xs = sorted.stream()
                    .map(point -> point.x() instanceof Instant time ? Date.from(time) : point.x())
                    .toList();
            chart.addSeries(key(chart), xs, sorted.stream().map(Plot.Point::y).toList())
                    .setLabel(shown(name));
        });
        return chart;
    }

    private static double position(Plot.Point point) {
        return point.x() instanceof Instant time ? time.toEpochMilli() : (Double) point.x();
    }

    /** Null leaves the choice to the library, which turns to exponents from 100,000 on. */
    private static @Nullable String numberPattern(DoubleSummaryStatistics values) {
        double largest = Math.max(Math.abs(values.getMin()), Math.abs(values.getMax()));
        return largest >= 1e5 && largest < 1e15 ? "#,##0.###" : null;
    }

    private static CategoryChart categories(Plot plot, List<Plot.Point> all) {
        List<Object> xs = all.stream().map(Plot.Point::x).distinct().toList();
        if (xs.size() > MAX_CATEGORIES) {
            throw FerryException.usage(plot.xTitle() + " has " + xs.size()
                    + " values, and a chart of labels has room for " + MAX_CATEGORIES);
        }
        List<String> labels = xs.stream().map(x -> shown(x.toString())).toList();
        CategoryChart chart = new CategoryChart(WIDTH, HEIGHT);
        chart.getStyler()
                .setDefaultSeriesRenderStyle(
                        switch (plot.style()) {
                            case BAR -> CategorySeriesRenderStyle.Bar;
                            case LINE -> CategorySeriesRenderStyle.Line;
                            case SCATTER -> CategorySeriesRenderStyle.Scatter;
                        });
        chart.getStyler()
                .setXAxisLabelRotation(
                        labels.stream().mapToInt(String::length).max().orElse(0) * labels.size() > 90 ? 60 : 0);
        plot.series().forEach((name, points) -> {
            Map<Object, Double> ys = new HashMap<>();
            for (Plot.Point point : points) {
                if (ys.put(point.x(), point.y()) != null) {
                    throw FerryException.usage(
                            name + " has two values for " + point.x() + "; give --series, or aggregate in the plan");
                }
            }
            chart.addSeries(
                            key(chart),
                            labels,
                            xs.stream().map(x -> ys.getOrDefault(x, Double.NaN)).toList())
                    .setLabel(shown(name));
        });
        return chart;
    }

    /** Names that differ may look the same once they are shortened, so the library is given numbers. */
    private static String key(Chart<?, ?> chart) {
        return String.valueOf(chart.getSeriesMap().size());
    }

    private static void decorate(Chart<? extends AxesChartStyler, ?> chart, Plot plot) {
        chart.setTitle(shown(plot.title()));
        chart.setXAxisTitle(shown(plot.xTitle()));
        chart.setYAxisTitle(shown(plot.yTitle()));
        AxesChartStyler style = chart.getStyler();
        style.setLocale(Locale.US);
        style.setYAxisDecimalPattern(numberPattern(plot.series().values().stream()
                .flatMap(List::stream)
                .mapToDouble(Plot.Point::y)
                .filter(Double::isFinite)
                .summaryStatistics()));
        style.setTimezone(TimeZone.getTimeZone(ZoneOffset.UTC));
        style.setChartBackgroundColor(Color.WHITE);
        style.setPlotGridLinesColor(new Color(0xE0E0E0));
        style.setSeriesColors(Arrays.stream(COLOURS).mapToObj(Color::new).toArray(Color[]::new));
        style.setLegendVisible(!plot.series().keySet().equals(Set.of(plot.yTitle())));
    }

    private static String shown(String text) {
        String visible = Visible.text(text);
        return visible.isEmpty()
                ? " "
                : visible.codePointCount(0, visible.length()) <= LONGEST_LABEL
                        ? visible
                        : visible.substring(0, visible.offsetByCodePoints(0, LONGEST_LABEL - 1)) + "…";
    }
}
