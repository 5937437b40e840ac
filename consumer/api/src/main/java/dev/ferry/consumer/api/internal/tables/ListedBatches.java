package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.spi.Vector;
import dev.ferry.consumer.api.table.ListedColumn;
import dev.ferry.consumer.api.table.ListedFile;
import dev.ferry.plans.types.Schema;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of listed files that an engine cannot be left to read itself. Readers share them a file at a time.
 *
 * @param wanted the plan's name and type for each of the columns
 */
record ListedBatches(String label, List<ListedColumn> columns, Schema wanted, List<Piece> pieces)
        implements Batches, Serializable {
    /** A listed file, in a form that can be sent to another machine. */
    record Piece(
            FileVersion version,
            long rows,
            Map<ListedColumn, @Nullable Object> constants,
            BitSet deletedRows,
            List<ListedFile.DeletedKeys> deletedKeys)
            implements Serializable {}

    @Override
    public double estimatedRows() {
        return pieces.stream().mapToDouble(piece -> (double) piece.rows).sum();
    }

    @Override
    public List<Batches> parts() {
        return pieces.stream()
                .<Batches>map(piece -> new ListedBatches(label, columns, wanted, List.of(piece)))
                .toList();
    }

    @Override
    public Pass open(int[] used) {
        Queue<Piece> left = new ConcurrentLinkedQueue<>(pieces);
        Queue<Pass> passes = new ConcurrentLinkedQueue<>();
        return new Pass() {
            @Override
            public Reader reader(Vector[] vectors) {
                Iterable<Piece> taken = () ->
                        Stream.generate(left::poll).takeWhile(Objects::nonNull).iterator();
                Pass own = Batches.of(0, all -> new Chained<>(taken, piece -> rows(piece, all)))
                        .open(used);
                passes.add(own);
                return own.reader(vectors);
            }

            @Override
            public boolean isParallel() {
                return pieces.size() > 1;
            }

            @Override
            public void close() {
                passes.forEach(Pass::close);
            }
        };
    }

    private Cursor rows(Piece piece, int[] used) {
        ListedFile file = new ListedFile(piece.version.path(), piece.constants, piece.deletedRows, piece.deletedKeys);
        List<ListedColumn> read = Arrays.stream(used).mapToObj(columns::get).toList();
        return new ListedRows(label, read, file).map(row -> {
            for (int i = 0; i < row.length; i++) {
                row[i] = GivenTables.convert(label, row[i], read.get(i).type(), wanted.field(used[i]));
            }
            return row;
        });
    }
}
