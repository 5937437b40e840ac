package dev.ferry.consumer.calcite.internal.batch;

import java.util.Arrays;

/** Rows that are copied one by one from other batches. */
public final class BatchBuilder {
    private static final int FIRST_CAPACITY = 8;

    private final ColumnBuilder[] columns;
    private int size;

    public BatchBuilder(int width) {
        columns = new ColumnBuilder[width];
        Arrays.setAll(columns, i -> new ColumnBuilder(FIRST_CAPACITY));
    }

    public int size() {
        return size;
    }

    /** Takes as many of the row's columns as it has itself. */
    public void add(Batch from, int row) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].add(from.column(i), row);
        }
        size++;
    }

    public void addNulls() {
        for (ColumnBuilder column : columns) {
            column.add(null);
        }
        size++;
    }

    /** Whether one of its rows equals that of a batch. */
    public boolean equal(int at, Batch other, int row) {
        for (int i = 0; i < columns.length; i++) {
            if (!columns[i].column().equal(at, other.column(i), row)) {
                return false;
            }
        }
        return true;
    }

    public long bytes() {
        long bytes = 0;
        for (ColumnBuilder column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    public Batch build() {
        Column[] built = new Column[columns.length];
        Arrays.setAll(built, i -> columns[i].build());
        return Batch.of(size, built);
    }
}
