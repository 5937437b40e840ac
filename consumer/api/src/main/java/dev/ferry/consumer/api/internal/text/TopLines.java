package dev.ferry.consumer.api.internal.text;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The lines that a delimited file starts with, and the rows that they make under one delimiter or another. */
final class TopLines {
    private static final int BLOCK_CHARACTERS = 1 << 13;

    /** A header's names may have so many line breaks. */
    private static final int HEADER_LINES = 50;

    private final String text;
    private final String quote;
    private final List<Integer> starts = new ArrayList<>(List.of(0));

    /**
     * A row that starts at a line, from 0.
     *
     * @param quoted which of its fields are
     * @param spaced whether a space follows each delimiter, as people type them
     */
    record Row(int line, String delimiter, List<String> fields, BitSet quoted, boolean spaced) {
        long filled() {
            return IntStream.range(0, fields.size()).filter(i -> !isUnnamed(i)).count();
        }

        boolean isUnnamed(int field) {
            return fields.get(field).isBlank() && !quoted.get(field);
        }

        List<String> names() {
            return fields.stream().map(String::strip).toList();
        }

        /** The line after its last. */
        int end() {
            return line + (int) (String.join(",", fields) + ",").lines().count();
        }
    }

    TopLines(TextBytes bytes, int lines, String quote) {
        this.quote = quote;
        StringBuilder top = new StringBuilder();
        char[] block = new char[BLOCK_CHARACTERS];
        try (Reader file = TextBytes.decoded(bytes.open())) {
            for (int read = file.read(block); read >= 0; read = file.read(block)) {
                for (int i = 0; i < read; i++) {
                    if (block[i] == '\n' && !top.isEmpty() && top.charAt(top.length() - 1) == '\r') {
                        starts.remove(starts.size() - 1);
                    }
                    top.append(block[i]);
                    if (block[i] == '\n' || block[i] == '\r') {
                        starts.add(top.length());
                    }
                }
                if (starts.size() > lines + HEADER_LINES || top.length() > Chunks.MAX_ROW_BYTES / 4) {
                    top.setLength(starts.get(starts.size() - 1));
                    if (top.isEmpty()) {
                        throw bytes.malformed(1, "the line is longer than " + (Chunks.MAX_ROW_BYTES >> 22) + " MB");
                    }
                    break;
                }
            }
        } catch (IOException e) {
            throw bytes.unreadable(e);
        }
        text = top.toString();
        if (starts.get(starts.size() - 1) < text.length()) {
            starts.add(text.length());
        }
    }

    int size() {
        return starts.size() - 1;
    }

    /** Without its end. */
    String line(int line) {
        return text.substring(starts.get(line), starts.get(line + 1))
                .lines()
                .findFirst()
                .orElse("");
    }

    /** Where the quotes are malformed, they count as ordinary characters. */
    Row split(int line, String delimiter) {
        String bare = quote.isEmpty()
                ? line(line)
                : line(line).replaceAll(Pattern.quote(quote) + ".*?" + Pattern.quote(quote), "\0");
        // The space may be lacking before a quote.
        boolean spaced = !delimiter.isBlank()
                && bare.contains(delimiter + " ")
                && !bare.replace(delimiter + " ", " ")
                        .replace(delimiter + "\0", " ")
                        .contains(delimiter);
        return split(line, delimiter, quote, spaced, spaced)
                .or(() -> split(line, delimiter, quote, !delimiter.isBlank(), spaced))
                .or(() -> split(line, delimiter, "", false, spaced))
                .orElseThrow();
    }

    private Optional<Row> split(int line, String delimiter, String mark, boolean lenient, boolean spaced) {
        Row row = new Row(line, delimiter, new ArrayList<>(), new BitSet(), spaced);
        FieldHandler handler = new FieldHandler() {
            @Override
            protected void beginRecord(long startingLineNumber) {}

            @Override
            protected void addField(char[] characters, int offset, int length, boolean quoted) {
                row.quoted().set(row.fields().size(), quoted);
                row.fields().add(new String(characters, offset, length));
            }
        };
        try {
            Reader rest = new org.apache.commons.io.input.CharSequenceReader(text, starts.get(line));
            return Optional.of(row)
                    .filter(unused ->
                            handler.parse(rest, delimiter, mark, lenient).hasNext());
        } catch (CsvParseException malformed) {
            return Optional.empty();
        }
    }
}
