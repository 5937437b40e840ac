package dev.ferry.cli.tpch;

import dev.ferry.cli.console.Console;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ferry generate}. */
@Command(description = "Generates the data of an example, as Parquet.", sortOptions = false, abbreviateSynopsis = true)
public final class GenerateCommand implements Callable<Integer> {
    enum DataSet {
        TPCH
    }

    private final Console console;

    @Parameters(paramLabel = "DATA", description = "tpch.")
    DataSet dataSet = DataSet.TPCH;

    @Option(
            names = "--scale",
            paramLabel = "N",
            description = "The scale factor. Default: 1, which is 6 million line items.")
    double scale = 1;

    @Option(
            names = "--output-dir",
            paramLabel = "DIR",
            required = true,
            description = "Write table NAME to DIR/NAME.parquet.")
    Path folder = Path.of("");

    public GenerateCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        console.showProgress(folder.toString(), null);
        switch (dataSet) {
            case TPCH -> TpchTables.generate(scale, folder);
        }
        return 0;
    }
}
