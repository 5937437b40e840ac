package dev.ferry.consumer.api.spi;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a text file holds an input's columns.
 *
 * @param compression {@code gzip}, {@code zstd} or {@code none}
 * @param delimited null for JSON
 * @param names of the file's fields, or of the keys that are read
 * @param positions of each of the input's columns among those, or {@link Columns#ABSENT} for a constant
 */
public record TextLayout(
        Path file,
        String compression,
        @Nullable Delimited delimited,
        List<String> names,
        List<Integer> positions,
        List<@Nullable Object> constants) {
    /**
     * Delimited text.
     *
     * @param quote empty where quotes are ordinary characters
     * @param escape what stands before a quote inside quotes; the quote itself where it is doubled
     * @param linesToSkip the lines before the first row, the header's and blank ones included
     * @param nullTexts the fields that are null, unless they are quoted
     * @param skipsEmptyRows whether a row of only empty fields is no row, as in a spreadsheet
     * @param spaced whether the white space around a field is no part of it
     */
    public record Delimited(
            String delimiter,
            String quote,
            String escape,
            long linesToSkip,
            List<String> nullTexts,
            boolean skipsEmptyRows,
            boolean spaced)
            implements Serializable {
        public Delimited withoutQuotes() {
            return new Delimited(delimiter, "", "", linesToSkip, nullTexts, skipsEmptyRows, spaced);
        }
    }
}
