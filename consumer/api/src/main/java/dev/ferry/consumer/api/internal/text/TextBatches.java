package dev.ferry.consumer.api.internal.text;

import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.TextLayout;
import dev.ferry.consumer.api.spi.Vector;
import dev.ferry.plans.types.Schema;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of text files, with the columns and types that a read uses.
 *
 * @param declared the names of all the read's columns, which the keys of JSON bind to
 * @param used the position among those of each of the columns
 */
public record TextBatches(
        TextTable table, List<String> declared, List<Integer> used, Schema columns, List<Piece> pieces)
        implements Batches, Serializable {
    private static final long PART_BYTES = 32L << 20;
    private static final int COMPRESSION_RATIO = 4;
    private static final int BYTES_PER_FIELD = 8;
    private static final int BYTES_PER_OBJECT = 100;

    /**
     * Rows of one file.
     *
     * @param positions for each column, its field, or {@link Columns#ABSENT} for a constant. In JSON any other will do
     */
    public record Piece(TextFile file, long start, long end, List<Integer> positions, List<@Nullable Object> constants)
            implements Serializable {
        public Piece(TextFile file, List<Integer> positions, List<@Nullable Object> constants) {
            this(file, 0, Long.MAX_VALUE, positions, constants);
        }

        private Chunks.Slice slice() {
            return new Chunks.Slice(file, start, end);
        }
    }

    @Override
    public double estimatedRows() {
        double rows = 0;
        for (Piece piece : pieces) {
            TextFile file = piece.file();
            rows += (double) (Math.min(piece.end(), file.bytes().version().size()) - piece.start())
                    * (file.bytes().compression().equals("none") ? 1 : COMPRESSION_RATIO)
                    / (file.isJson()
                            ? BYTES_PER_OBJECT
                            : BYTES_PER_FIELD * file.names().size());
        }
        return rows;
    }

    @Override
    public Pass open(int[] wanted) {
        return new Reading(wanted);
    }

    @Override
    public Optional<Runs> runs(int[] wanted) {
        return Optional.of(new Reading(wanted));
    }

    /** Each chunk is a run. */
    private final class Reading implements Pass, Runs {
        private final IdentityHashMap<Chunks.Slice, Piece> bySlice = new IdentityHashMap<>();
        private final Chunks chunks;
        private final int[] wanted;

        Reading(int[] wanted) {
            this.wanted = wanted;
            List<Chunks.Slice> slices = pieces.stream().map(Piece::slice).toList();
            IntStream.range(0, slices.size()).forEach(i -> bySlice.put(slices.get(i), pieces.get(i)));
            chunks = new Chunks(slices, table::layout);
        }

        @Override
        public Reader reader(Vector[] vectors) {
            Chunks.Buffer buffer = new Chunks.Buffer();
            return new BatchReader(TextBatches.this, () -> chunks.next(buffer), bySlice, wanted, vectors);
        }

        @Override
        public @Nullable Reader next(Vector[] vectors) {
            Chunks.Chunk chunk = chunks.next(new Chunks.Buffer());
            return chunk == null
                    ? null
                    : new BatchReader(
                            TextBatches.this, new ArrayDeque<>(List.of(chunk))::poll, bySlice, wanted, vectors);
        }

        @Override
        public boolean isParallel() {
            return true;
        }

        @Override
        public void close() {
            chunks.close();
        }
    }

    @Override
    public List<Batches> parts() {
        return pieces.stream()
                .flatMap(piece -> cut(piece).stream())
                .<Batches>map(piece -> new TextBatches(table, declared, used, columns, List.of(piece)))
                .toList();
    }

    /** Only reading from the start shows which line breaks are inside quotes. */
    private List<Piece> cut(Piece whole) {
        TextFile file = whole.file();
        List<Piece> parts = new ArrayList<>();
        long start = 0;
        if (file.bytes().isSeekable() && file.bytes().version().size() > PART_BYTES) {
            Chunks.Buffer buffer = new Chunks.Buffer();
            try (Chunks chunks = new Chunks(List.of(whole.slice()), table::layout)) {
                for (Chunks.Chunk chunk = chunks.next(buffer); chunk != null; chunk = chunks.next(buffer)) {
                    table.deadline().check();
                    if (chunk.offset() - start >= PART_BYTES) {
                        parts.add(new Piece(file, start, chunk.offset(), whole.positions(), whole.constants()));
                        start = chunk.offset();
                    }
                }
            }
        }
        parts.add(new Piece(file, start, Long.MAX_VALUE, whole.positions(), whole.constants()));
        return parts;
    }

    @Override
    public List<TextLayout> layouts() {
        return pieces.stream().map(this::layout).toList();
    }

    private TextLayout layout(Piece piece) {
        TextFile file = piece.file();
        Path path = file.bytes().version().path();
        String compression = file.bytes().compression();
        if (!file.isJson()) {
            return new TextLayout(
                    path, compression, table.layout(file), file.names(), piece.positions(), piece.constants());
        }
        List<String> keys = new ArrayList<>(file.firstNames());
        List<Integer> positions = new ArrayList<>(Columns.match(table.label(file), declared, used, keys));
        for (int i = 0; i < positions.size(); i++) {
            if (positions.get(i) == Columns.ABSENT && piece.positions().get(i) != Columns.ABSENT) {
                positions.set(i, keys.size());
                keys.add(columns.name(i));
            }
        }
        return new TextLayout(path, compression, null, keys, positions, piece.constants());
    }
}
