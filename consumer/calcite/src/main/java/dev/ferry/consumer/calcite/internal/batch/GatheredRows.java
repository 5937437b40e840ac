package dev.ferry.consumer.calcite.internal.batch;

import dev.ferry.consumer.api.internal.io.RowBuffer;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.FerryException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as batches. These start small, so that a limit takes little more from the source than it needs. */
final class GatheredRows implements BatchStream {
    private final RowStream source;
    private int wanted = 1;
    private boolean ended;

    /** It waits behind the rows that came before it. */
    private @Nullable FerryException failure;

    GatheredRows(RowStream source) {
        this.source = source;
    }

    @Override
    public @Nullable Batch next() {
        List<@Nullable Object[]> rows = new ArrayList<>();
        try {
            for (long bytes = 0; !ended && rows.size() < wanted && bytes < 2 * Batch.FULL_BYTES; ) {
                var row = source.next();
                ended = row == null;
                if (row != null) {
                    rows.add(row);
                    bytes += RowBuffer.sizeOfRow(row);
                }
            }
        } catch (FerryException e) {
            failure = e;
            ended = true;
        }
        wanted = Math.min(2 * wanted, Batch.MAX_ROWS);
        if (rows.isEmpty() && failure != null) {
            throw failure;
        }
        return rows.isEmpty() ? null : Batch.ofRows(rows);
    }

    @Override
    public void close() {
        source.close();
    }
}
