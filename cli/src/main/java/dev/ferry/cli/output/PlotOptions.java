package dev.ferry.cli.output;

import dev.ferry.cli.console.PlanFile;
import dev.ferry.cli.plot.Charts;
import dev.ferry.cli.plot.Plot;
import dev.ferry.cli.plot.PlotColumns;
import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that draw a result in place of printing it. */
final class PlotOptions {
    @Option(names = "--plot", paramLabel = "FILE", description = "Draw the result as a chart, in FILE.svg or FILE.png.")
    @Nullable
    Path file;

    @Option(
            names = "--chart",
            paramLabel = "KIND",
            description = "line, bar or scatter. Default: line, or bar if x is not a number or a time.")
    Plot.@Nullable Style style;

    @Option(names = "--x", paramLabel = "COLUMN", description = "The chart's x. Default: the first column.")
    @Nullable
    String x;

    @Option(
            names = "--y",
            paramLabel = "COLUMN",
            description = "The chart's y. Repeatable. Default: the other numbers.")
    List<String> y = new ArrayList<>();

    @Option(names = "--series", paramLabel = "COLUMN", description = "Draw a series for each value of this column.")
    @Nullable
    String series;

    /** Null if no chart was asked for. */
    @Nullable
    Destination destination(int plans, boolean hasOtherOutput) {
        if (file == null) {
            if (style != null || x != null || !y.isEmpty() || series != null) {
                throw FerryException.usage("--chart, --x, --y and --series go with --plot FILE");
            }
            return null;
        }
        if (plans > 1 || hasOtherOutput) {
            throw FerryException.usage(
                    "--plot draws one plan's result, in place of --format, --output and --output-dir");
        }
        Charts.checkName(file);
        return new Picture(file, new PlotColumns(style, x, y, series));
    }

    private record Picture(Path path, PlotColumns columns) implements Destination {
        @Override
        public boolean mayReplaceFiles() {
            return Files.exists(path);
        }

        @Override
        public void check(PlanFile file, Plan plan, Session session) {
            Destination.checkOneResult(plan);
            columns.check(plan.roots().get(Destination.onlyShown(plan)).schema());
            session.checkOutput(path);
        }

        @Override
        public void write(PlanFile file, Plan plan, List<Result> results) {
            Document.writeFile(
                    path, Charts.draw(columns.of(results.get(Destination.onlyShown(plan)), file.stem()), path));
        }
    }
}
