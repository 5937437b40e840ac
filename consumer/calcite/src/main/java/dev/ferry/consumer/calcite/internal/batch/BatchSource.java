package dev.ferry.consumer.calcite.internal.batch;

import dev.ferry.consumer.calcite.internal.value.RowSource;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.LongStream;

/** A table as one read sees it: with that read's columns and types. */
public final class BatchSource {
    private final DoubleSupplier size;
    private final Function<int[], Parts> open;

    public BatchSource(DoubleSupplier size, Function<int[], Parts> open) {
        this.size = size;
        this.open = open;
    }

    public static BatchSource of(RowSource rows) {
        return new BatchSource(
                rows::estimatedRows, columns -> Parts.serial(() -> BatchStream.ofRows(rows.scan(columns))));
    }

    /** The numbers from 0, made as they are asked for. */
    public static BatchSource range(long count) {
        int rowsPerPart = 32 * Batch.MAX_ROWS;
        return new BatchSource(
                () -> (double) count,
                columns -> Parts.of(LongStream.range(0, count / rowsPerPart + 1)
                        .map(part -> part * rowsPerPart)
                        .mapToObj(first -> BatchStream.numbered(
                                (int) Math.min(rowsPerPart, count - first),
                                Batch.MAX_ROWS,
                                rows -> Batch.of(rows.length, Column.counting(first + rows[0], rows.length))
                                        .select(columns)))
                        .iterator()));
    }

    /** A guess, which bears on speed alone. */
    public double estimatedRows() {
        return size.getAsDouble();
    }

    /** Rows that hold just these columns. */
    public Parts scan(int[] columns) {
        return open.apply(columns);
    }
}
