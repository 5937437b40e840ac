package dev.ferry.consumer.api.tables;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.DataFile;
import dev.ferry.consumer.api.spi.Layout;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Splits delimited text into rows, to see how it is laid out and whether it keeps to that. */
final class DelimitedFile {
    static final int SAMPLE_CHARACTERS = 1 << 18;

    private static final int BLOCK_CHARACTERS = 1 << 16;
    private static final int LINE_CHARACTERS = 2_000_000;

    private DelimitedFile() {}

    /** The whole lines that the file starts with, with their ends as they are. */
    static String start(DataFile file) {
        try (BufferedReader text = TextFiles.open(file)) {
            StringBuilder start = new StringBuilder();
            char[] block = new char[BLOCK_CHARACTERS];
            for (int read = text.read(block); read >= 0; read = text.read(block)) {
                start.append(block, 0, read);
                int end = start.length() < SAMPLE_CHARACTERS
                        ? -1
                        : Math.max(start.lastIndexOf("\n"), start.lastIndexOf("\r"));
                if (end > 0) {
                    return start.substring(0, start.charAt(end - 1) == '\r' ? end - 1 : end);
                }
                if (start.length() > LINE_CHARACTERS) {
                    throw Columns.malformed(
                            file.path(), 1, "the line has more than " + LINE_CHARACTERS + " characters");
                }
            }
            return start.toString();
        } catch (IOException e) {
            throw TextFiles.unreadable(file, e);
        }
    }

    /** The fields of the first row of the text, or none if its quotes are malformed. */
    static List<String> firstRow(String text, String delimiter, String quote) {
        return firstRow(text, delimiter, quote, false);
    }

    static List<String> firstRow(String text, String delimiter, String quote, boolean spaced) {
        try (CSVParser rows = format(delimiter, quote, quote, spaced).parse(new StringReader(text))) {
            return rows.stream().findFirst().map(CSVRecord::toList).orElse(List.of());
        } catch (IOException | UncheckedIOException malformed) {
            return List.of();
        }
    }

    /** Throws for the first malformed row that starts within so many characters, and so many rows with a value. The others go to {@code onRow}. */
    static void check(
            DataFile file, Layout.Delimited layout, long characters, long rowCount, Consumer<String[]> onRow) {
        long left = rowCount;
        long line = layout.linesToSkip() + 1;
        try (BufferedReader text = TextFiles.open(file)) {
            long skipped = 0;
            while (skipped < layout.linesToSkip() && text.readLine() != null) {
                skipped++;
            }
            CSVParser rows = format(
                            layout.delimiter(),
                            layout.quote(),
                            layout.escape(),
                            layout.spelling().spaced())
                    .parse(text);
            for (CSVRecord row : rows) {
                if (row.size() != layout.width()
                        && !(row.size() == 1 && row.get(0).isBlank())) {
                    throw Columns.malformed(
                            file.path(),
                            line,
                            "the row has " + row.size() + (row.size() == 1 ? " field" : " fields") + " where "
                                    + layout.width() + " are expected");
                }
                onRow.accept(row.values());
                if (rowCount != Long.MAX_VALUE
                        && row.stream()
                                .anyMatch(field ->
                                        !field.isBlank() && !layout.nullTexts().contains(field))) {
                    left--;
                }
                if (row.getCharacterPosition() > characters || left <= 0) {
                    return;
                }
                line = layout.linesToSkip() + rows.getCurrentLineNumber() + 1;
            }
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw Columns.malformed(
                        file.path(),
                        line,
                        "a quoted value is not closed, or text follows its closing quote"
                                + (layout.wasDetected()
                                        ? "; if quotes are ordinary characters here, give --quote none"
                                        : ""));
            }
            throw TextFiles.unreadable(file, Objects.requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw TextFiles.unreadable(file, e);
        }
    }

    static long rowsToSkip(DataFile file, Layout.Delimited layout) {
        List<String> skipped;
        try (BufferedReader text = TextFiles.open(file)) {
            skipped = text.lines().limit(layout.linesToSkip()).toList();
        } catch (IOException e) {
            throw TextFiles.unreadable(file, e);
        } catch (UncheckedIOException e) {
            throw TextFiles.unreadable(file, Objects.requireNonNull(e.getCause()));
        }
        if (layout.quote().isEmpty() || skipped.stream().noneMatch(line -> line.contains(layout.quote()))) {
            return skipped.size();
        }
        // Such a reader also takes a quote after a space as the start of a value.
        String text = (String.join("\n", skipped) + "\n").replace(" " + layout.quote(), layout.quote());
        try (CSVParser rows = format(layout.delimiter(), layout.quote(), layout.escape(), false)
                .builder()
                .setTrailingData(true)
                .get()
                .parse(new StringReader(text))) {
            return rows.stream().count();
        } catch (IOException | UncheckedIOException e) {
            throw Columns.malformed(file.path(), 1, "a quote above the first row is not closed");
        }
    }

    private static CSVFormat format(String delimiter, String quote, String escape, boolean spaced) {
        return CSVFormat.RFC4180
                .builder()
                .setIgnoreSurroundingSpaces(spaced)
                .setDelimiter(delimiter)
                .setQuote(quote.isEmpty() ? null : quote.charAt(0))
                .setEscape(escape.equals(quote) ? null : escape.charAt(0))
                .get();
    }
}
