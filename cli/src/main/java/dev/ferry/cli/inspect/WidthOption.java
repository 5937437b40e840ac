package dev.ferry.cli.inspect;

import dev.ferry.consumer.api.internal.output.Visible;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.explain.Margin;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;

/** How wide the lines of an explanation may be. */
final class WidthOption {
    private static final int NARROWEST = 40;
    private static final int WITHOUT_A_TERMINAL = 100;

    @Option(
            names = "--width",
            paramLabel = "N",
            description =
                    "Break lines at N characters; 0 breaks none. Default: $COLUMNS, the terminal's width, or 100.")
    @Nullable
    Integer width;

    Margin margin(boolean onTerminal) {
        if (width != null && width != 0 && width < NARROWEST) {
            throw FerryException.usage("--width is 0 or at least " + NARROWEST + ", not " + width);
        }
        int cells = width != null ? width : Math.max(NARROWEST, available(onTerminal));
        return cells == 0 ? Margin.NONE : new Margin(cells, Visible::cells);
    }

    private static int available(boolean onTerminal) {
        String columns = System.getenv("COLUMNS");
        if (columns != null && columns.matches("[1-9]\\d{0,5}")) {
            return Integer.parseInt(columns);
        }
        return onTerminal
                ? new UsageMessageSpec()
                        .width(WITHOUT_A_TERMINAL)
                        .autoWidth(true)
                        .width()
                : WITHOUT_A_TERMINAL;
    }
}
