package dev.ferry.plans.model;

import dev.ferry.plans.FerryException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where a read finds its rows. */
public sealed interface Source {
    /** A table that the consumer supplies. The last part is its name, and those before it its namespace. */
    record Table(List<String> names) implements Source {
        public Table {
            names = List.copyOf(names);
            if (names.isEmpty()) {
                throw FerryException.invalid("a table needs a name");
            }
        }

        public String name() {
            return names.get(names.size() - 1);
        }

        /** Written out, since a new JVM takes milliseconds to link a record's own. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Table table && names.equals(table.names);
        }

        @Override
        public int hashCode() {
            return names.hashCode();
        }

        @Override
        public String toString() {
            return withoutSecrets(String.join(".", names));
        }
    }

    /** Files that the plan names itself, read one after another. */
    record LocalFiles(List<FileItem> items) implements Source {
        public LocalFiles {
            items = List.copyOf(items);
        }

        @Override
        public String toString() {
            return items.stream().map(item -> withoutSecrets(item.uri())).collect(Collectors.joining(", "));
        }
    }

    /**
     * An Iceberg table at a snapshot: that of an id, that which was current at a time, or else the file's current one.
     *
     * @param metadataUri of a metadata file, as the plan gives it: a path or a URL, unchecked
     */
    record Iceberg(
            String metadataUri,
            @Nullable Long snapshotId,
            @Nullable Instant snapshotTime) implements Source {
        public Iceberg {
            if (metadataUri.isEmpty()) {
                throw FerryException.invalid("an Iceberg table needs the URI of a metadata file");
            }
            if (snapshotId != null && snapshotTime != null) {
                throw FerryException.invalid("an Iceberg snapshot is chosen by its id or by a time, not by both");
            }
            snapshotTime = snapshotTime == null ? null : snapshotTime.truncatedTo(ChronoUnit.MICROS);
        }

        @Override
        public String toString() {
            return "iceberg " + withoutSecrets(metadataUri)
                    + (snapshotId != null ? " at snapshot " + snapshotId : "")
                    + (snapshotTime != null ? " as of " + snapshotTime : "");
        }
    }

    /** A path or a URL as it may be shown: with no user, password or parameters. */
    static String withoutSecrets(String url) {
        if (!url.contains("//")) {
            return url;
        }
        return url.replaceFirst("(?s)^([^/]*//)(?:[^/]*:.*|[^/]*)@", "$1***@").replaceFirst("(?s)\\?[^/=]*=.*", "?***");
    }

    /**
     * One path of a read.
     *
     * @param uri as the plan gives it: a path or a URL, unchecked
     * @param length how many bytes of a file are read, unsigned, or 0 for all
     */
    record FileItem(String uri, PathKind kind, FileFormat format, long length) {
        public FileItem(String uri, PathKind kind, FileFormat format) {
            this(uri, kind, format, 0);
        }
    }

    enum PathKind {
        FILE_OR_FOLDER,
        GLOB,
        FILE,
        FOLDER
    }

    sealed interface FileFormat {}

    record Parquet() implements FileFormat {}

    /** Arrow's IPC format, as a file or as a stream. */
    record Arrow() implements FileFormat {}

    /**
     * Delimited text. Its columns bind by position.
     *
     * @param quote empty where values are not quoted
     * @param escape empty where a quote is escaped by doubling it
     * @param nullText the text that stands for null, or null where none does
     */
    record Text(
            String delimiter,
            String quote,
            String escape,
            long linesToSkip,
            @Nullable String nullText) implements FileFormat {}
}
