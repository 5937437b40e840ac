package dev.ferry.consumer.api.internal.text;

import dev.ferry.consumer.api.spi.TextLayout;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Cuts text files into runs of whole rows, which threads then parse side by side. */
final class Chunks implements AutoCloseable {
    static final int MAX_ROW_BYTES = 64 << 20;
    private static final int CHUNK_BYTES = 1 << 18;

    private final Iterator<Slice> slices;
    private final Function<TextFile, TextLayout.Delimited> quoting;
    private final Set<InputStream> open = new HashSet<>();
    private @Nullable Slice slice;
    private InputStream stream = InputStream.nullInputStream();
    private long offset;
    private byte[] rest = new byte[0];
    private int restLength;

    /** The bytes from the start of one row, or of the file, to that of another. */
    record Slice(TextFile file, long start, long end) implements Serializable {
        Slice(TextFile file) {
            this(file, 0, Long.MAX_VALUE);
        }
    }

    /**
     * Whole rows.
     *
     * @param bytes of a whole file of JSON, or else the first {@code length} of the buffer
     * @param layout how they are quoted; null for JSON
     * @param blankAfterQuote whether a space follows some closing quote
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Chunk(
            Slice slice,
            long offset,
            InputStream bytes,
            byte[] buffer,
            int length,
            TextLayout.@Nullable Delimited layout,
            boolean blankAfterQuote) {
        TextFile file() {
            return slice.file();
        }

        /** The number in the file of a line of the chunk. Both count from 1. */
        long line(long own) {
            return file().bytes().linesBefore(offset) + own;
        }
    }

    /** One thread's memory for its current chunk. */
    static final class Buffer {
        private byte[] bytes = new byte[0];
    }

    /** The function is asked only about a file whose quotes are in doubt, and only once one is met. */
    Chunks(List<Slice> slices, Function<TextFile, TextLayout.Delimited> quoting) {
        this.slices = slices.iterator();
        this.quoting = quoting;
    }

    synchronized @Nullable Chunk next(Buffer buffer) {
        while (slice != null || slices.hasNext()) {
            Slice current = slice == null ? slices.next() : slice;
            try {
                if (slice == null) {
                    start(current);
                    if (current.file().isJson() && !current.file().byLines()) {
                        return new Chunk(current, 0, stream, new byte[0], 0, null, false);
                    }
                    slice = current;
                }
                Chunk chunk = cut(current, buffer);
                if (chunk != null) {
                    return chunk;
                }
            } catch (IOException e) {
                throw current.file().bytes().unreadable(e);
            }
        }
        return null;
    }

    private void start(Slice next) throws IOException {
        stream = next.file().bytes().open();
        open.add(stream);
        stream.skipNBytes(next.start());
        offset = next.start();
        TextLayout.Delimited layout = next.file().delimited();
        long lines = layout == null || offset > 0 ? 0 : layout.linesToSkip();
        for (int last = 0, read = 0; read >= 0 && (lines > 0 || last == '\r'); last = read) {
            stream.mark(1);
            read = stream.read();
            boolean endsPair = last == '\r' && read == '\n';
            if (lines == 0 && !endsPair) {
                stream.reset();
                return;
            }
            offset++;
            lines -= !endsPair && (read == '\n' || read == '\r') ? 1 : 0;
        }
    }

    private @Nullable Chunk cut(Slice current, Buffer buffer) throws IOException {
        TextFile file = current.file();
        int length = restLength;
        for (long size = length
                        + Math.min(CHUNK_BYTES, 1 + 4 * file.bytes().version().size());
                ;
                size *= 2) {
            if (buffer.bytes.length < size) {
                buffer.bytes = Arrays.copyOf(buffer.bytes, (int) (size + size / 8));
            }
            byte[] bytes = buffer.bytes;
            System.arraycopy(rest, 0, bytes, 0, restLength);
            length += stream.readNBytes(bytes, length, (int) Math.min(size - length, current.end() - offset - length));
            RowEnds ends = new RowEnds(bytes, length, file.delimited());
            if (file.quotesInDoubt() && ends.hasQuote()) {
                ends = new RowEnds(bytes, length, quoting.apply(file));
            }
            boolean last = length < size;
            int lastEnd = ends.last();
            int end = last ? length : lastEnd;
            if (last || end > 0) {
                restLength = length - end;
                rest = rest.length < restLength ? new byte[2 * restLength] : rest;
                System.arraycopy(bytes, end, rest, 0, restLength);
                Chunk chunk = new Chunk(
                        current,
                        offset,
                        new ByteArrayInputStream(bytes, 0, end),
                        bytes,
                        end,
                        ends.layout(),
                        ends.sawBlankAfterQuote());
                offset += end;
                if (last) {
                    slice = null;
                    open.remove(stream);
                    stream.close();
                }
                return end == 0 ? null : chunk;
            }
            if (length >= MAX_ROW_BYTES) {
                throw file.bytes()
                        .malformed(
                                file.bytes().linesBefore(offset) + 1,
                                "the row is longer than " + (MAX_ROW_BYTES >> 20)
                                        + " MB, or a quoted value is not closed");
            }
        }
    }

    @Override
    public synchronized void close() {
        open.forEach(IOUtils::closeQuietly);
        slice = null;
        slices.forEachRemaining(unread -> {});
    }
}
