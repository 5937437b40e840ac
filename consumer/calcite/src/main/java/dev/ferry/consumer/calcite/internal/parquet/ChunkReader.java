package dev.ferry.consumer.calcite.internal.parquet;

import dev.ferry.consumer.api.internal.pages.ColumnValues;
import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.Column;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One column of one row group. */
interface ChunkReader extends AutoCloseable {
    /** The values of some rows, which are decoded when they are asked for. */
    @FunctionalInterface
    interface Slice {
        /** As {@link Batch.Loader#load}. */
        Column load(int @Nullable [] rows) throws IOException;
    }

    /** The most rows that the next slice can have. The row group must have more. */
    default int available() throws IOException {
        return Integer.MAX_VALUE;
    }

    /** It can be loaded until the next one is asked for. */
    Slice next(int rows) throws IOException;

    @Override
    default void close() {}

    /** By Parquet's own readers, which know every encoding and nested values, and give a value at a time. */
    static ChunkReader of(ColumnValues values) {
        return rows -> {
            Column column = Column.of(rows, row -> values.next());
            return some -> some == null ? column : column.take(some);
        };
    }
}
