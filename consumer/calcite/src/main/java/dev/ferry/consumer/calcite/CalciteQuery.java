package dev.ferry.consumer.calcite;

import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.DetachedQuery;
import dev.ferry.consumer.api.spi.ExportFormat;
import dev.ferry.consumer.api.spi.Profile;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.parquet.ParquetOutput;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.resource.Resources;
import dev.ferry.consumer.calcite.internal.run.Compiler;
import dev.ferry.consumer.calcite.internal.run.Meter;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Schema;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** One lowered root, and its run. It recurses over the plan, so it needs the stack of a {@link DetachedQuery}. */
final class CalciteQuery implements Query {
    private final RelNode relation;
    private final Schema schema;
    private final Resources resources;
    private volatile boolean cancelled;

    CalciteQuery(RelNode relation, Schema schema, Resources resources) {
        this.relation = relation;
        this.schema = schema;
        this.resources = resources;
    }

    @Override
    public Cursor open() {
        return new Run(null);
    }

    /** It starts at the first row, and frees what it holds as soon as it ends or fails. */
    private final class Run implements Cursor {
        private final Execution execution = new Execution(resources, () -> cancelled);
        private RowStream rows;

        Run(@Nullable Meter meter) {
            rows = BatchStream.NONE
                    .then(() -> Compiler.run(relation, execution, meter))
                    .rows();
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            boolean goesOn = false;
            try {
                var row = rows.next();
                goesOn = row != null;
                return row;
            } catch (CancellationException e) {
                throw Deadline.cancellation();
            } catch (OutOfMemoryError e) {
                close();
                throw outOfMemory();
            } finally {
                if (!goesOn) {
                    close();
                }
            }
        }

        @Override
        public void close() {
            rows = () -> null;
            execution.close();
        }
    }

    private static FerryException outOfMemory() {
        return FerryException.queryFailed(
                "out of memory: the Java heap of "
                        + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MB has no room for this query's values on the calcite engine. Give Java more with -Xmx, or use --engine duckdb");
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
        try (Run result = new Run(top)) {
            long count = 0;
            while (result.next() != null) {
                count++;
            }
            return top.profile(count, result.execution.spilledBytes());
        }
    }

    @Override
    public void cancel() {
        cancelled = true;
    }
}
