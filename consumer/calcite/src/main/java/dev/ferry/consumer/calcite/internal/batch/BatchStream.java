package dev.ferry.consumer.calcite.internal.batch;

import dev.ferry.consumer.calcite.internal.value.RowStream;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Batches, one after another. One may be empty, so that no call takes long however many rows are dropped. */
@FunctionalInterface
public interface BatchStream extends AutoCloseable {
    BatchStream NONE = () -> null;

    /** The next batch, or null at the end and ever after. */
    @Nullable
    Batch next();

    /** Frees early what the end of the query would free. */
    @Override
    default void close() {}

    static BatchStream of(Iterator<Batch> batches) {
        return () -> batches.hasNext() ? batches.next() : null;
    }

    static BatchStream of(Batch batch) {
        return of(List.of(batch).iterator());
    }

    static BatchStream ofRows(RowStream rows) {
        return new GatheredRows(rows);
    }

    /** So many rows, of which the function gives each run of at most {@code step} by their numbers. */
    static BatchStream numbered(int size, int step, Function<int[], Batch> rows) {
        return new BatchStream() {
            private int done;

            @Override
            public @Nullable Batch next() {
                int from = done;
                done += Math.min(step, size - done);
                return from == size ? null : rows.apply(Picks.range(from, done));
            }
        };
    }

    /** Takes all the batches that have rows, and closes the stream. */
    default void drain(Consumer<Batch> action) {
        try (BatchStream batches = this) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                if (!batch.isEmpty()) {
                    action.accept(batch);
                }
            }
        }
    }

    /** Changes each batch that has rows, once. */
    default BatchStream map(UnaryOperator<Batch> change) {
        BatchStream changed = () -> {
            Batch batch = next();
            return batch == null || batch.isEmpty() ? batch : change.apply(batch);
        };
        return changed.closing(this::close);
    }

    /** The same for work that may fail, and can be done again. See {@link Stage}. */
    default BatchStream compute(UnaryOperator<Batch> work) {
        return compute(work, Batch.MAX_ROWS);
    }

    default BatchStream compute(UnaryOperator<Batch> work, int mostRows) {
        return new Stage(this, work, mostRows);
    }

    /** These batches, and then those of a stream that is opened once this one is closed. */
    default BatchStream then(Supplier<BatchStream> rest) {
        return new Sequel(this, rest);
    }

    /** A stream that also does this when it is closed. */
    default BatchStream closing(Runnable release) {
        return new BatchStream() {
            @Override
            public @Nullable Batch next() {
                return BatchStream.this.next();
            }

            @Override
            public void close() {
                BatchStream.this.close();
                release.run();
            }
        };
    }

    default RowStream rows() {
        return new RowStream() {
            private Batch batch = Batch.EMPTY;
            private int row;

            @Override
            public @Nullable Object @Nullable [] next() {
                while (row == batch.size()) {
                    Batch following = BatchStream.this.next();
                    if (following == null) {
                        return null;
                    }
                    batch = following;
                    row = 0;
                }
                return batch.row(row++);
            }

            @Override
            public void close() {
                BatchStream.this.close();
            }
        };
    }
}
