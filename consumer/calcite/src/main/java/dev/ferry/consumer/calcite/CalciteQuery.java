package dev.ferry.consumer.calcite;

import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.ExportFormat;
import dev.ferry.consumer.api.spi.Profile;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.consumer.calcite.internal.parquet.ParquetOutput;
import dev.ferry.consumer.calcite.internal.run.Compiler;
import dev.ferry.consumer.calcite.internal.run.Execution;
import dev.ferry.consumer.calcite.internal.run.Meter;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.types.Schema;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** One lowered root, and its run. Rows are pulled in batches, each on a stack that is deep enough for any plan. */
final class CalciteQuery implements Query, Cursor {
    private static final int FIRST_BATCH_ROWS = 16;
    private static final int MAX_BATCH_VALUES = 1 << 16;

    private final RelNode relation;
    private final Schema schema;
    private final Deque<@Nullable Object[]> batch = new ArrayDeque<>();
    private volatile boolean cancelled;
    private final Execution execution = new Execution(() -> cancelled);
    private @Nullable RowStream rows;
    private @Nullable FerryException failure;
    private @Nullable Meter meter;
    private int batchRows = FIRST_BATCH_ROWS;

    CalciteQuery(RelNode relation, Schema schema) {
        this.relation = relation;
        this.schema = schema;
    }

    @Override
    public synchronized Cursor open() {
        rows = RowStream.concat(List.of(relation), root -> Compiler.run(root, execution, meter));
        return this;
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        if (batch.isEmpty()) {
            try {
                DeepStack.call(this::fill);
            } catch (FerryException interrupted) {
                cancel();
                throw interrupted;
            }
        }
        if (batch.isEmpty() && failure != null) {
            throw failure;
        }
        return batch.poll();
    }

    /** A failure waits behind the rows that came before it. */
    private synchronized int fill() {
        try {
            while (rows != null && batch.size() < batchRows) {
                var row = rows.next();
                if (row == null) {
                    release();
                } else {
                    batch.add(row.clone());
                }
            }
            batchRows = Math.min(batchRows * 2, Math.max(FIRST_BATCH_ROWS, MAX_BATCH_VALUES / (schema.size() + 1)));
        } catch (FerryException e) {
            release();
            failure = e;
        } catch (CancellationException e) {
            release();
            failure = FerryException.queryFailed("the query was cancelled");
        } catch (OutOfMemoryError e) {
            release();
            failure = outOfMemory();
        }
        return batch.size();
    }

    private static FerryException outOfMemory() {
        return FerryException.queryFailed(
                "the calcite engine ran out of memory (the Java heap is "
                        + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MB): it keeps joins, groups and sorts in memory. Use --engine duckdb, which spills to disk, or give Java more with -Xmx");
    }

    @Override
    public boolean export(Path file, ExportFormat format) {
        if (format != ExportFormat.PARQUET) {
            return false;
        }
        try (Cursor result = open()) {
            ParquetOutput.write(schema, result::next, file);
        } catch (OutOfMemoryError e) {
            throw outOfMemory();
        }
        return true;
    }

    @Override
    public Profile profile() {
        Meter top = new Meter();
        meter = top;
        try (Cursor result = open()) {
            long count = 0;
            while (result.next() != null) {
                count++;
            }
            return top.profile(count);
        }
    }

    @Override
    public void cancel() {
        cancelled = true;
    }

    private void release() {
        rows = null;
        execution.close();
    }

    @Override
    public void close() {
        // First, so that a batch under way on another thread ends and gives up the lock.
        cancel();
        synchronized (this) {
            if (rows != null) {
                failure = FerryException.queryFailed("the query was cancelled");
            }
            release();
        }
    }
}
