package dev.ferry.consumer.calcite.internal.store;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows whose keys a {@link KeyTable} had no room for. They are sorted by the hash of their keys, worked on a few
 * keys at a time, and sorted back. So the results and their order are what they would have been in memory.
 */
public final class Overflow implements AutoCloseable {
    private final Execution execution;
    private final int width;
    private final Sorter byHash;
    private long count;

    public Overflow(Execution execution, int width) {
        this.execution = execution;
        this.width = width;
        byHash = new Sorter(execution, RowOrder.ascending(width + 1, width + 2));
    }

    public void add(Batch rows, long[] hashes) {
        byHash.add(rows.with(Column.counting(count, rows.size()), Column.ofLongs(hashes)));
        count += rows.size();
    }

    /**
     * Gives the results, of so many columns.
     *
     * @param work gets all the rows of some keys, each with its serial number after its columns. It gives results with
     *     such a number after theirs
     */
    public BatchStream finish(int resultWidth, UnaryOperator<BatchStream> work) {
        Sorter back = new Sorter(execution, RowOrder.ascending(resultWidth, resultWidth + 1));
        try (BatchStream sorted = byHash.sorted()) {
            for (Batch first = sorted.next(); first != null; ) {
                Piece piece = new Piece(first, sorted);
                work.apply(piece).drain(back::add);
                first = piece.rest;
            }
        }
        return back.sorted().map(results -> results.leading(resultWidth));
    }

    /** One batch, and the rows after it that have the hash of its last. */
    private final class Piece implements BatchStream {
        private final BatchStream sorted;
        private final long lastHash;
        private @Nullable Batch first;
        private @Nullable Batch rest;

        Piece(Batch first, BatchStream sorted) {
            this.first = first;
            this.sorted = sorted;
            lastHash = first.last().numbers()[first.size() - 1];
        }

        @Override
        public @Nullable Batch next() {
            execution.stopIfCancelled();
            Batch batch = first;
            first = null;
            if (batch != null) {
                return batch.leading(width + 1);
            }
            batch = rest == null ? sorted.next() : null;
            if (batch == null) {
                return null;
            }
            int end = 0;
            while (end < batch.size() && batch.last().numbers()[end] == lastHash) {
                end++;
            }
            rest = end < batch.size() ? batch.slice(end, batch.size()) : null;
            return batch.slice(0, end).leading(width + 1);
        }
    }

    @Override
    public void close() {
        byHash.close();
    }
}
