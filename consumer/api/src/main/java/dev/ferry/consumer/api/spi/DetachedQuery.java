package dev.ferry.consumer.api.spi;

import com.google.protobuf.ByteString;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a query on another thread, whose stack is deep enough for any plan. An engine cannot be stopped everywhere, such
 * as in its planner. If it goes on after a cancel, the caller gets its error anyway, and that thread cleans up later.
 */
public final class DetachedQuery implements Query {
    /** How long the engine has to stop by itself. */
    private static final long PATIENCE_NANOS = 500_000_000;

    private static final int FIRST_BATCH_ROWS = 16;
    private static final int MAX_BATCH_ROWS = 1 << 13;
    private static final long MAX_BATCH_BYTES = 1 << 20;

    private final Query query;
    private volatile @Nullable Long cancelledAt;
    private volatile @Nullable Runnable closeCursor;
    private boolean busy;
    private boolean closed;

    /** The query's rows must stay as they are once it has given them. */
    public DetachedQuery(Query query) {
        this.query = query;
    }

    @Override
    public Cursor open() {
        return step(() -> {
            Cursor rows = query.open();
            closeCursor = rows::close;
            return new BatchedRows(rows);
        });
    }

    @Override
    public Optional<ArrowCursor> openArrow(org.apache.arrow.memory.BufferAllocator allocator) {
        return step(() -> query.openArrow(allocator).map(batches -> {
            closeCursor = batches::close;
            return ArrowCursor.of(
                    () -> step(() -> Optional.ofNullable(batches.next())).orElse(null), this::close);
        }));
    }

    @Override
    public boolean export(Path file, ExportFormat format) {
        return step(() -> query.export(file, format));
    }

    @Override
    public Profile profile() {
        return step(query::profile);
    }

    @Override
    public String sql() {
        return query.sql();
    }

    @Override
    public OptionalDouble progress() {
        return query.progress();
    }

    @Override
    public void cancel() {
        if (cancelledAt == null) {
            cancelledAt = System.nanoTime();
        }
        query.cancel();
    }

    private <T> T step(Supplier<T> work) {
        try {
            return DeepStack.call(
                    () -> {
                        enter();
                        try {
                            return work.get();
                        } finally {
                            leave();
                        }
                    },
                    () -> {
                        if (patienceLeft() <= 0) {
                            close();
                            throw Deadline.cancellation();
                        }
                    });
        } catch (FerryException e) {
            if (Thread.currentThread().isInterrupted()) {
                close();
            }
            throw e;
        }
    }

    private long patienceLeft() {
        Long since = cancelledAt;
        return since == null ? PATIENCE_NANOS : PATIENCE_NANOS - (System.nanoTime() - since);
    }

    private synchronized void enter() {
        if (closed) {
            throw Deadline.cancellation();
        }
        busy = true;
    }

    private synchronized void leave() {
        busy = false;
        notifyAll();
        if (closed) {
            closeIfOpen();
        }
    }

    /** A step that is under way is stopped, and closes the cursor itself when it ends. */
    private synchronized void close() {
        closed = true;
        if (!busy) {
            closeIfOpen();
            return;
        }
        cancel();
        try {
            while (busy && patienceLeft() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, patienceLeft());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void closeIfOpen() {
        Runnable open = closeCursor;
        closeCursor = null;
        if (open != null) {
            open.run();
        }
    }

    /** A change of thread costs more than a row, so one step fetches many. */
    private final class BatchedRows implements Cursor {
        private final Cursor rows;
        private final Deque<@Nullable Object[]> batch = new ArrayDeque<>();
        private int batchRows = FIRST_BATCH_ROWS;
        private boolean ended;
        private @Nullable FerryException failure;

        BatchedRows(Cursor rows) {
            this.rows = rows;
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            if (batch.isEmpty() && !ended) {
                ended = step(this::fill);
                batchRows = Math.min(2 * batchRows, MAX_BATCH_ROWS);
            }
            if (batch.isEmpty() && failure != null) {
                throw failure;
            }
            return batch.poll();
        }

        /** Whether the rows have ended. A failure waits behind the rows that came before it. */
        private boolean fill() {
            try {
                for (long bytes = 0; batch.size() < batchRows && bytes < MAX_BATCH_BYTES; ) {
                    var row = rows.next();
                    if (row == null) {
                        return true;
                    }
                    batch.add(row);
                    for (Object value : row) {
                        bytes += roughBytes(value);
                    }
                }
                return false;
            } catch (FerryException e) {
                failure = e;
                return true;
            }
        }

        @Override
        public void close() {
            DetachedQuery.this.close();
        }
    }

    private static long roughBytes(@Nullable Object value) {
        long bytes = 2 * Long.BYTES;
        if (value instanceof String text) {
            bytes += text.length();
        } else if (value instanceof Number) {
            return bytes;
        } else if (value instanceof ByteString binary) {
            bytes += binary.size();
        } else if (value instanceof Collection<?> items) {
            for (Object item : items) {
                bytes += roughBytes(item);
            }
        } else if (value instanceof Map<?, ?> map) {
            bytes += roughBytes(map.keySet()) + roughBytes(map.values());
        }
        return bytes;
    }
}
