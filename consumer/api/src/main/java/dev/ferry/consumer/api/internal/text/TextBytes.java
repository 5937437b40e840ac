package dev.ferry.consumer.api.internal.text;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.plans.FerryException;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** The bytes of a text file, uncompressed and as UTF-8. */
public record TextBytes(FileVersion version, String compression, String encoding, int markLength)
        implements Serializable {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final String UTF_8 = "UTF-8";

    /** The longest first, since one begins with another. */
    private static final List<ByteOrderMark> MARKS = List.of(
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE,
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE);

    /** The compression is {@code gzip}, {@code zstd} or {@code none}. A byte order mark goes before the given encoding. */
    public static TextBytes of(FileVersion version, String compression, @Nullable String encoding) {
        TextBytes raw = new TextBytes(version, compression, UTF_8, 0);
        try (InputStream bytes = raw.uncompressed()) {
            byte[] start = bytes.readNBytes(MARKS.get(0).length());
            for (ByteOrderMark mark : MARKS) {
                if (Arrays.equals(start, 0, Math.min(start.length, mark.length()), mark.getBytes(), 0, mark.length())) {
                    return new TextBytes(version, compression, mark.getCharsetName(), mark.length());
                }
            }
            return new TextBytes(version, compression, Objects.requireNonNullElse(encoding, UTF_8), 0);
        } catch (IOException e) {
            throw raw.unreadable(e);
        }
    }

    public boolean isEmpty() {
        try (InputStream text = open()) {
            return text.read() < 0;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Whether reading can start anywhere. */
    boolean isSeekable() {
        return compression.equals("none") && encoding.equals(UTF_8);
    }

    BufferedInputStream open() throws IOException {
        InputStream bytes = uncompressed();
        try {
            bytes.skipNBytes(markLength);
            return new BufferedInputStream(
                    encoding.equals(UTF_8)
                            ? bytes
                            : ReaderInputStream.builder()
                                    .setReader(new InputStreamReader(
                                            bytes, Charset.forName(encoding).newDecoder()))
                                    .setCharset(StandardCharsets.UTF_8)
                                    .get());
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    private InputStream uncompressed() throws IOException {
        // A channel would make a native buffer for each thread, and DuckDB's threads are new to Java at every call.
        InputStream bytes = Locations.isRemote(version.location())
                ? Files.newInputStream(version.path())
                : new FileInputStream(version.location());
        try {
            return switch (compression) {
                case "gzip" ->
                    GzipCompressorInputStream.builder()
                            .setInputStream(new BufferedInputStream(bytes, BUFFER_BYTES))
                            .setDecompressConcatenated(true)
                            .get();
                case "zstd" -> new BufferedInputStream(new ZstdStream(bytes));
                default -> bytes;
            };
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    /** Fails on bytes that are not UTF-8. */
    static Reader decoded(InputStream bytes) {
        return new InputStreamReader(bytes, StandardCharsets.UTF_8.newDecoder());
    }

    /** How many lines end before this offset. Only a message needs that, so nothing counts them on the way. */
    long linesBefore(long offset) {
        try (InputStream bytes = open()) {
            return lines(
                            BoundedInputStream.builder()
                                    .setInputStream(bytes)
                                    .setMaxCount(offset)
                                    .get(),
                            UTF_8)
                    .count();
        } catch (IOException | UncheckedIOException e) {
            return 0;
        }
    }

    private static Stream<String> lines(InputStream bytes, String encoding) {
        return new BufferedReader(new InputStreamReader(bytes, Charset.forName(encoding))).lines();
    }

    FerryException malformed(long line, String cause) {
        return FerryException.queryFailed(version.location() + ", line " + line + ": " + cause);
    }

    FerryException unreadable(IOException e) {
        if (e instanceof EOFException) {
            return IoErrors.reading(version.path(), new IOException("it is cut short", e));
        }
        if (!(e instanceof CharacterCodingException)) {
            return IoErrors.reading(version.path(), e);
        }
        try (InputStream bytes = uncompressed()) {
            return malformed(
                    lines(bytes, encoding)
                                    .takeWhile(line -> line.indexOf('\uFFFD') < 0)
                                    .count()
                            + 1,
                    "the text is not " + encoding + "; save it as UTF-8 or, for delimited text, name its encoding,"
                            + " as in --encoding windows-1252");
        } catch (IOException | UncheckedIOException other) {
            return IoErrors.reading(version.path(), e);
        }
    }
}
