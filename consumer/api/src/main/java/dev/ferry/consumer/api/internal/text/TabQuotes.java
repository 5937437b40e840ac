package dev.ferry.consumer.api.internal.text;

import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.TextLayout;
import dev.ferry.plans.FerryException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Decides whether quotes between tabs enclose values, as spreadsheets write them, or are ordinary characters, as in a
 * database's dump. It goes by all the rows of a table.
 */
final class TabQuotes implements FieldSink {
    private final int width;
    private boolean hasNullMark;
    private boolean swallowsRows;
    private int lineFields;
    private boolean linesAreRows;
    private boolean spansLines;
    private boolean hasBareValue;

    private TabQuotes(int width) {
        this.width = width;
    }

    static boolean encloseValues(List<TextFile> files, Deadline deadline) {
        List<Optional<TabQuotes>> quoted = new ArrayList<>();
        for (TextFile file : files) {
            quoted.add(read(file, true, deadline));
            if (quoted.get(quoted.size() - 1).isEmpty()) {
                return false;
            }
        }
        return quoted.stream().flatMap(Optional::stream).noneMatch(signs -> signs.hasNullMark || signs.swallowsRows)
                || files.stream().anyMatch(file -> read(file, false, deadline).isEmpty());
    }

    /** Empty if a row is malformed when it is read so. */
    private static Optional<TabQuotes> read(TextFile file, boolean quotes, Deadline deadline) {
        TextLayout.Delimited found = Objects.requireNonNull(file.delimited());
        String quote = quotes ? found.quote() : "";
        TextFile tried = new TextFile(
                file.bytes(),
                new TextLayout.Delimited(
                        found.delimiter(), quote, quote, found.linesToSkip(), List.of(""), true, false),
                file.names(),
                false,
                false);
        TabQuotes signs = new TabQuotes(file.names().size());
        FieldSink[] sinks = Collections.nCopies(signs.width, signs).toArray(FieldSink[]::new);
        Chunks.Buffer buffer = new Chunks.Buffer();
        try (Chunks chunks = new Chunks(List.of(new Chunks.Slice(tried)), unused -> found)) {
            for (Chunks.Chunk chunk = chunks.next(buffer); chunk != null; chunk = chunks.next(buffer)) {
                deadline.check();
                Records records = new DelimitedRecords(chunk, sinks);
                for (signs.startRow(); records.next(0); signs.startRow()) {
                    signs.swallowsRows |= signs.spansLines && signs.linesAreRows && signs.hasBareValue;
                }
            }
            return Optional.of(signs);
        } catch (FerryException malformed) {
            deadline.check();
            return Optional.empty();
        }
    }

    private void startRow() {
        lineFields = 0;
        linesAreRows = true;
        spansLines = false;
        hasBareValue = false;
    }

    @Override
    public void none(int row) {
        lineFields = lineFields % width + 1;
    }

    @Override
    public void value(int row, char[] text, int from, int to, boolean quoted) {
        lineFields = lineFields % width + 1;
        hasBareValue |= !quoted && from < to;
        hasNullMark |= !quoted && to - from == 2 && text[from] == '\\' && text[from + 1] == 'N';
        for (int at = from; quoted && at < to; at++) {
            if (text[at] == '\t') {
                lineFields++;
            } else if (text[at] == '\n' || text[at] == '\r') {
                linesAreRows &= lineFields == width || text[at - 1] == '\r' || text[at - 1] == '\n';
                spansLines = true;
                lineFields = 1;
            }
        }
    }
}
