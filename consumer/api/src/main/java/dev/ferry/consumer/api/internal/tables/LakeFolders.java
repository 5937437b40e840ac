package dev.ferry.consumer.api.internal.tables;

import dev.ferry.plans.FerryException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A lake table's log says which of its files hold its rows, so reading them all would give rows that were deleted. */
final class LakeFolders {
    private LakeFolders() {}

    /** Refuses the files of a folder or a glob if any folder that holds them is such a table. */
    static void refuse(Path base, List<Path> files) {
        Set<Path> seen = new HashSet<>();
        Path top = base;
        while (top.getParent() != null && top.getFileName().toString().matches("(?s)data|.+=.*")) {
            top = top.getParent();
        }
        for (Path start : Stream.concat(Stream.of(base), files.stream().map(Path::getParent))
                .toList()) {
            for (Path folder = start;
                    folder != null && folder.startsWith(top) && seen.add(folder);
                    folder = folder.getParent()) {
                String format = formatOf(folder);
                if (format != null) {
                    throw FerryException.unsupported(
                            folder + " is " + format + " table, whose files alone would give rows"
                                    + " that it no longer has; export it as Parquet");
                }
            }
        }
    }

    private static @Nullable String formatOf(Path folder) {
        Path metadata = folder.resolve("metadata");
        if (Files.isDirectory(metadata)
                && FileFinder.entries(metadata).stream()
                        .anyMatch(file -> file.toString().matches("(?s).*\\.metadata\\.json(\\.gz)?"))) {
            return "an Iceberg";
        }
        return Files.isDirectory(folder.resolve("_delta_log"))
                ? "a Delta"
                : Files.isDirectory(folder.resolve(".hoodie")) ? "a Hudi" : null;
    }
}
