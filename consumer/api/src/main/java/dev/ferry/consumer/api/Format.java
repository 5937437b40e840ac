package dev.ferry.consumer.api;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** How a result is written. */
public enum Format {
    TABLE("txt"),
    CSV("csv"),
    TSV("tsv"),
    JSON("json"),
    JSONL("ndjson"),
    MARKDOWN("md"),
    PARQUET("parquet"),
    /** Arrow's file format. It needs {@code ferry-arrow}. */
    ARROW("feather"),
    /** CSV in which an apostrophe goes before any text that a spreadsheet would run as a formula. */
    SPREADSHEET("csv");

    /** An extension that stands for it, as its name does too. */
    private final String extension;

    Format(String extension) {
        this.extension = extension;
    }

    /** The format that a file's extension stands for. */
    public static Optional<Format> of(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        String extension = name.substring(name.lastIndexOf('.') + 1);
        return Stream.of(values())
                .filter(format ->
                        format.extension.equals(extension) || format.toString().equals(extension))
                .findFirst();
    }

    /** How the name of a file in this format ends, after its last point. */
    public String fileEnding() {
        return this == SPREADSHEET ? extension : toString();
    }

    /** Whether it is no text, so that one file holds one result and a terminal none. */
    public boolean isBinary() {
        return this == PARQUET || this == ARROW;
    }

    /** What {@code --format} calls it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
