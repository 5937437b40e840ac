package dev.ferry.consumer.spark.internal.source;

import dev.ferry.consumer.api.spi.DataFile;
import dev.ferry.consumer.api.spi.Layout;
import dev.ferry.consumer.api.tables.IoErrors;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds where a text file can be cut for several tasks. A line break may stand inside quotes, so a cut is made only
 * after a stretch of lines whose quotes all pair up. Should one be wrong all the same, the part before it ends inside
 * quotes and fails, so no row is ever misread.
 */
final class RowStarts {
    private static final int STRETCH_BYTES = 1 << 17;

    private RowStarts() {}

    /** The offsets at which the parts start, about so many bytes apart. */
    static List<Long> of(DataFile file, long partBytes) {
        List<Long> starts = new ArrayList<>(List.of(0L));
        // The lines to skip must all be in the first part.
        if (file.gzip()
                || !file.encoding().equals(StandardCharsets.UTF_8)
                || (file.layout() instanceof Layout.Delimited layout && layout.linesToSkip() > 1000)) {
            return starts;
        }
        String quote = file.layout() instanceof Layout.Delimited layout ? layout.quote() : "";
        String escape = file.layout() instanceof Layout.Delimited layout
                        && !layout.escape().equals(quote)
                ? layout.escape()
                : "";
        try (RandomAccessFile bytes = new RandomAccessFile(file.path().toFile(), "r")) {
            byte[] stretch = new byte[STRETCH_BYTES];
            for (long at = partBytes; at + STRETCH_BYTES < bytes.length(); at += Math.max(partBytes, STRETCH_BYTES)) {
                bytes.seek(at);
                bytes.readFully(stretch);
                String text = new String(stretch, StandardCharsets.ISO_8859_1);
                int first = text.indexOf('\n');
                int last = text.lastIndexOf('\n');
                if (first < last
                        && text.substring(first, last).lines().allMatch(line -> isWhole(line, quote, escape))) {
                    starts.add(at + last + 1);
                }
            }
            return starts;
        } catch (IOException e) {
            throw IoErrors.reading(file.path(), e);
        }
    }

    private static boolean isWhole(String line, String quote, String escape) {
        return (quote.isEmpty()
                        || line.chars().filter(c -> c == quote.charAt(0)).count() % 2 == 0)
                && (escape.isEmpty() || !line.contains(escape));
    }
}
