package dev.ferry.cli.output;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.console.PlanFile;
import dev.ferry.cli.options.PathOrUrl;
import dev.ferry.consumer.api.Format;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Partitioning;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say where results go. */
public final class OutputOptions {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "table, csv, tsv, spreadsheet, json, jsonl, markdown, parquet or arrow. Default: from --output, else table.")
    @Nullable
    String format;

    @Option(
            names = "--output",
            converter = PathOrUrl.class,
            paramLabel = "FILE",
            description = "Write the result to FILE or an s3:// URL, whole or not at all.")
    @Nullable
    Path file;

    @Option(
            names = "--output-dir",
            converter = PathOrUrl.class,
            paramLabel = "DIR",
            description = "Write each result to DIR/<plan's stem>.<format>.")
    @Nullable
    Path folder;

    @Mixin
    PartitionOptions partitions = new PartitionOptions();

    @Mixin
    PlotOptions plot = new PlotOptions();

    public Destination destination(List<PlanFile> plans, Console console) {
        Partitioning partitioning = partitions.partitioning();
        if (partitioning != null && (file == null || Document.isStandardOutput(file) || plans.size() > 1)) {
            throw FerryException.usage(
                    "--partition-by writes the result of one plan to the folder that --output names");
        }
        Destination chart = plot.destination(plans.size(), format != null || file != null || folder != null);
        if (chart != null) {
            return chart;
        }
        if (file != null && folder != null) {
            throw FerryException.usage("give --output or --output-dir, not both");
        }
        if (partitioning != null && file != null) {
            return new PartitionedDestination(
                    file,
                    format != null ? format() : Format.of(file.toAbsolutePath()).orElse(Format.PARQUET),
                    partitioning);
        }
        Format chosen = format();
        if (folder != null) {
            return new FolderDestination(folder, chosen, plans);
        }
        boolean toStandardOutput = Document.isStandardOutput(file);
        if (plans.size() > 1 && (!toStandardOutput || chosen.isBinary())) {
            throw FerryException.usage(
                    "one file holds one result, but there are " + plans.size() + " plans; use --output-dir");
        }
        if (file != null && !toStandardOutput && FileDestination.isDevice(file)) {
            console.showNoMoreProgress();
        }
        return file == null || toStandardOutput
                ? new StreamDestination(console, chosen)
                : new FileDestination(file, chosen);
    }

    private Format format() {
        if (format != null) {
            return Stream.of(Format.values())
                    .filter(known -> known.toString().equalsIgnoreCase(format))
                    .findFirst()
                    .orElseThrow(() -> FerryException.usage(
                            "there is no format " + format + "; choose from " + Arrays.toString(Format.values())));
        }
        if (file == null || !String.valueOf(file.getFileName()).contains(".")) {
            return Format.TABLE;
        }
        return Format.of(file)
                .orElseThrow(() -> FerryException.usage("the name " + file + " tells no format; give --format"));
    }
}
