package dev.ferry.cli.output;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Partitioning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make {@code --output} a partitioned folder. */
final class PartitionOptions {
    @Option(
            names = "--partition-by",
            paramLabel = "COLUMN",
            split = ",",
            description =
                    "Make --output a folder, with a subfolder such as year=2024 for each value. Default format: parquet.")
    List<String> columns = new ArrayList<>();

    @Option(
            names = "--partition-mode",
            paramLabel = "MODE",
            description =
                    "replace, replace-partitions or append. Default: create, which refuses a folder that has rows.")
    @Nullable
    String mode;

    /** Null if none was asked for. */
    @Nullable
    Partitioning partitioning() {
        if (columns.isEmpty()) {
            if (mode != null) {
                throw FerryException.usage("--partition-mode goes with --partition-by");
            }
            return null;
        }
        return new Partitioning(
                columns,
                Stream.of(Partitioning.Mode.values())
                        .filter(known -> known.toString().equalsIgnoreCase(Objects.requireNonNullElse(mode, "create")))
                        .findFirst()
                        .orElseThrow(() -> FerryException.usage("there is no partition mode " + mode + "; choose from "
                                + Arrays.toString(Partitioning.Mode.values()))));
    }
}
