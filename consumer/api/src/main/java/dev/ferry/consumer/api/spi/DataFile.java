package dev.ferry.consumer.api.spi;

import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/**
 * A file that a plan may read.
 *
 * @param path absolute and literal: no character in it is a wildcard, and no folder in it is a column
 * @param deadline when reading it is to fail
 */
public record DataFile(Path path, boolean gzip, Layout layout, Deadline deadline) {
    private static final int BUFFER_BYTES = 1 << 16;

    public DataFile(Path path, boolean gzip, Layout layout) {
        this(path, gzip, layout, Deadline.NONE);
    }

    /** For a pass over the file outside of a query that can be cancelled. */
    public DataFile until(Deadline stop) {
        return new DataFile(path, gzip, layout, stop);
    }

    /** That of the file's text. */
    public Charset encoding() {
        return layout instanceof Layout.Delimited text
                ? Charset.forName(text.spelling().encoding())
                : StandardCharsets.UTF_8;
    }

    /** The file's bytes, uncompressed. Text may start with a byte order mark. */
    public InputStream open() throws IOException {
        InputStream bytes = deadline.guard(Files.newInputStream(path));
        try {
            return gzip ? new GZIPInputStream(bytes, BUFFER_BYTES) : bytes;
        } catch (IOException | FerryException e) {
            bytes.close();
            throw e;
        }
    }
}
