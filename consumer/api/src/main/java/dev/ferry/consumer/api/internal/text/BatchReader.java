package dev.ferry.consumer.api.internal.text;

import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Vector;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's share of a pass over text. A batch never spans two chunks, which bounds its size. */
final class BatchReader implements Batches.Reader {
    private final TextBatches batches;
    private final Supplier<Chunks.@Nullable Chunk> chunks;
    private final Map<Chunks.Slice, TextBatches.Piece> pieces;
    private final int[] wanted;
    private final Vector[] vectors;

    private TextBatches.@Nullable Piece piece;
    private Function<Chunks.Chunk, Records> parser = chunk -> {
        throw new IllegalStateException("no file is bound yet");
    };
    private @Nullable Records records;

    BatchReader(
            TextBatches batches,
            Supplier<Chunks.@Nullable Chunk> chunks,
            Map<Chunks.Slice, TextBatches.Piece> pieces,
            int[] wanted,
            Vector[] vectors) {
        this.batches = batches;
        this.chunks = chunks;
        this.pieces = pieces;
        this.wanted = wanted;
        this.vectors = vectors;
    }

    @Override
    public int read(int rows) {
        int count = 0;
        while (count == 0 && (records != null || nextChunk())) {
            count = fill(Objects.requireNonNull(records), Objects.requireNonNull(piece), rows);
        }
        return count;
    }

    private int fill(Records source, TextBatches.Piece from, int rows) {
        int count = 0;
        try {
            while (count < rows && source.next(count)) {
                count++;
            }
        } catch (Misfit misfit) {
            throw misfit.in(batches.table().label(from.file()), source::line);
        }
        records = count < rows ? null : source;
        for (int i = 0; i < wanted.length; i++) {
            for (int row = 0; row < count && from.positions().get(wanted[i]) == Columns.ABSENT; row++) {
                vectors[i].set(row, from.constants().get(wanted[i]));
            }
        }
        return count;
    }

    @SuppressWarnings("ReferenceEquality") // A file that is listed twice has two pieces.
    private boolean nextChunk() {
        Chunks.Chunk chunk = chunks.get();
        if (chunk == null) {
            return false;
        }
        TextBatches.Piece next = Objects.requireNonNull(pieces.get(chunk.slice()));
        if (next != piece) {
            piece = next;
            parser = next.file().isJson() ? json(next) : delimited(next);
        }
        records = parser.apply(chunk);
        return true;
    }

    private ColumnReader reader(TextBatches.Piece from, int slot) {
        return new ColumnReader(batches.columns().field(wanted[slot]), vectors[slot], batches.table(), from.file());
    }

    private Function<Chunks.Chunk, Records> delimited(TextBatches.Piece from) {
        @Nullable FieldSink[] sinks = new FieldSink[from.file().names().size()];
        for (int i = 0; i < wanted.length; i++) {
            int position = from.positions().get(wanted[i]);
            if (position != Columns.ABSENT) {
                FieldSink other = sinks[position];
                sinks[position] = other == null ? reader(from, i) : new Both(other, reader(from, i));
            }
        }
        return chunk -> new DelimitedRecords(chunk, sinks);
    }

    /** A plan may declare one column twice. */
    private record Both(FieldSink first, FieldSink second) implements FieldSink {
        @Override
        public void value(int row, char[] text, int from, int to, boolean quoted) {
            first.value(row, text, from, to, quoted);
            second.value(row, text, from, to, quoted);
        }

        @Override
        public void none(int row) {
            first.none(row);
            second.none(row);
        }
    }

    private Function<Chunks.Chunk, Records> json(TextBatches.Piece from) {
        @Nullable ColumnReader[] readers = new ColumnReader[batches.declared().size()];
        for (int i = 0; i < wanted.length; i++) {
            if (from.positions().get(wanted[i]) != Columns.ABSENT) {
                readers[batches.used().get(wanted[i])] = reader(from, i);
            }
        }
        JsonKeys keys = new JsonKeys(batches.declared(), column -> readers[column] != null);
        return chunk -> new JsonRecords(chunk, (json, row) -> {
            for (Vector vector : vectors) {
                vector.setNull(row);
            }
            for (int column = keys.next(json); column >= 0; column = keys.next(json)) {
                Objects.requireNonNull(readers[column]).value(row, json);
            }
        });
    }
}
