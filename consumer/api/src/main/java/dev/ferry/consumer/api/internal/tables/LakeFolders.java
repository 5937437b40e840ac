package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** A lake table's log says which of its files hold its rows, so reading them all would give rows that were deleted. */
public final class LakeFolders {
    /** In the order in which they are sought. A Delta table may keep Iceberg's metadata too, which lags behind. */
    public enum Format {
        DELTA("a Delta", "_delta_log", "give that folder itself as a table, which in Java needs ferry-delta"),
        ICEBERG("an Iceberg", "metadata", "give that folder itself as a table, which in Java needs ferry-iceberg"),
        HUDI("a Hudi", ".hoodie", "export it as Parquet");

        private final String called;
        private final String log;
        private final String advice;

        Format(String called, String log, String advice) {
            this.called = called;
            this.log = log;
            this.advice = advice;
        }

        /** Its name with an article. */
        public String called() {
            return called;
        }

        /** The folder in which a table keeps its log. */
        public Path log(Path table) {
            return table.resolve(log);
        }

        private FerryException refusal(Path table) {
            return FerryException.unsupported(table + " is " + called
                    + " table, whose files alone would give rows that it no longer has; " + advice);
        }
    }

    private LakeFolders() {}

    /** The kind of lake table that this very folder is. */
    public static Optional<Format> formatOf(Path folder) {
        return Stream.of(Format.values())
                .filter(format -> Files.isDirectory(format.log(folder))
                        && (format != Format.ICEBERG || !icebergMetadata(folder).isEmpty()))
                .findFirst();
    }

    /** All the metadata files in an Iceberg table's folder, of today and of earlier. */
    public static List<Path> icebergMetadata(Path table) {
        return FileFinder.entries(Format.ICEBERG.log(table)).stream()
                .filter(LakeFolders::isIcebergMetadata)
                .toList();
    }

    public static boolean isIcebergMetadata(Path file) {
        String path = file.toString();
        return path.endsWith(".metadata.json") || path.endsWith(".metadata.json.gz");
    }

    /** The table's own place: its folder, if this is a metadata file in one, and else the path itself. */
    public static Path place(Path path) {
        Path log = path.getParent();
        Path table = log == null ? null : log.getParent();
        return table != null
                        && isIcebergMetadata(path)
                        && Format.ICEBERG.log(table).equals(log)
                ? table
                : path;
    }

    /** Refuses a lake table's folder and any path in it. A file there is the table's, or its next clean-up deletes it. */
    public static void refuseWriting(Path target) {
        for (Path folder = Access.real(target); folder != null; folder = folder.getParent()) {
            Optional<Format> format;
            try {
                format = formatOf(folder);
            } catch (FerryException e) {
                if (Locations.isRemote(folder) && e.kind() != ErrorKind.NOT_ALLOWED) {
                    throw e.withReason(e.reason()
                            .replaceFirst(
                                    "^cannot read .*?: ", Matcher.quoteReplacement("cannot write " + target + ": ")));
                }
                // It is someone else's folder, which the user may not look into.
                continue;
            }
            if (format.isPresent()) {
                throw FerryException.unsupported("cannot write " + target + ": " + folder + " is " + format.get().called
                        + " table, and Ferry only reads those");
            }
        }
    }

    /** Refuses a metadata file, and the files of a folder or a glob if any folder that holds them is such a table. */
    static void refuse(Path location, List<Path> files) {
        if (Files.isRegularFile(location)) {
            if (isIcebergMetadata(location)) {
                throw Format.ICEBERG.refusal(place(location));
            }
            return;
        }
        Path base = Access.real(FileFinder.base(location));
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
                // Keys that may list only the table's own folder are denied what is above it.
                Path above = folder;
                if (!folder.startsWith(base)
                        && Stream.of(Format.values()).noneMatch(kind -> Locations.isVisibleFolder(kind.log(above)))) {
                    continue;
                }
                Optional<Format> format = formatOf(folder);
                if (format.isPresent()) {
                    throw format.get().refusal(folder);
                }
            }
        }
    }
}
