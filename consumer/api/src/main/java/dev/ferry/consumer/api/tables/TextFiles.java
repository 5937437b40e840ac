package dev.ferry.consumer.api.tables;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.DataFile;
import dev.ferry.consumer.api.spi.Layout;
import dev.ferry.plans.FerryException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;

/** Reads text files, and finds the line at fault in one that an engine could not read. */
public final class TextFiles {
    private static final int BYTE_ORDER_MARK = 0xFEFF;

    private TextFiles() {}

    /** Reads the whole file, and throws for its first malformed row if it has one. */
    public static void check(DataFile file) {
        if (file.layout() instanceof Layout.Delimited layout) {
            DelimitedFile.check(file, layout, Long.MAX_VALUE, Long.MAX_VALUE, row -> {});
        } else if (file.layout() instanceof Layout.JsonLines) {
            JsonLinesFile.check(file);
        }
    }

    /** How many rows the lines to skip make, for a reader that minds their quotes as it skips them. */
    public static long rowsToSkip(DataFile file, Layout.Delimited layout) {
        return DelimitedFile.rowsToSkip(file, layout);
    }

    /** Throws for the first malformed row among so many that have a value, or else tells whether one passes the test. */
    public static boolean hasRow(DataFile file, Layout.Delimited layout, long rows, Predicate<String[]> test) {
        AtomicBoolean found = new AtomicBoolean();
        DelimitedFile.check(
                file, layout, Long.MAX_VALUE, rows, row -> found.setPlain(found.getPlain() || test.test(row)));
        return found.getPlain();
    }

    /** The text after any byte order mark. */
    static BufferedReader open(DataFile file) throws IOException {
        BufferedReader text = new BufferedReader(
                new InputStreamReader(file.open(), file.encoding().newDecoder()));
        try {
            text.mark(1);
            if (text.read() != BYTE_ORDER_MARK) {
                text.reset();
            }
            return text;
        } catch (IOException e) {
            text.close();
            throw e;
        }
    }

    /** The text in a range of bytes, which only UTF-8 that is not compressed has. */
    static BufferedReader open(DataFile file, long start, long end) throws IOException {
        if (end == Long.MAX_VALUE && start == 0) {
            return open(file);
        }
        InputStream range = BoundedInputStream.builder()
                .setInputStream(Channels.newInputStream(
                        Files.newByteChannel(file.path()).position(start)))
                .setMaxCount(end - start)
                .get();
        return new BufferedReader(new InputStreamReader(
                start == 0 ? BOMInputStream.builder().setInputStream(range).get() : range,
                StandardCharsets.UTF_8.newDecoder()));
    }

    static void close(DataFile file, BufferedReader text) {
        try {
            text.close();
        } catch (IOException e) {
            throw IoErrors.reading(file.path(), e);
        }
    }

    /** Finds the line at fault, so that every engine words it alike. */
    static FerryException failure(DataFile file, IOException cause) {
        check(file);
        return IoErrors.reading(file.path(), cause);
    }

    static FerryException unreadable(DataFile file, IOException e) {
        return e instanceof CharacterCodingException
                ? Columns.malformed(
                        file.path(),
                        firstUndecodableLine(file),
                        "the text is not " + file.encoding()
                                + (file.layout() instanceof Layout.Delimited
                                        ? "; name its encoding, as in --encoding windows-1252"
                                        : "; save the file as UTF-8"))
                : IoErrors.reading(file.path(), e);
    }

    private static long firstUndecodableLine(DataFile file) {
        try (BufferedReader text = new BufferedReader(new InputStreamReader(file.open(), file.encoding()))) {
            return text.lines().takeWhile(line -> line.indexOf('\uFFFD') < 0).count() + 1;
        } catch (IOException | UncheckedIOException e) {
            return 1;
        }
    }
}
