package dev.ferry.consumer.calcite.internal.batch;

import dev.ferry.consumer.api.internal.io.RowBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column that grows. It is packed until it gets a value that its packing does not hold. */
public final class ColumnBuilder {
    private Column column;
    private int capacity;
    private int size;
    private boolean hasValue;
    private boolean hasNull;
    private long objectBytes;

    public ColumnBuilder(int capacity) {
        this.capacity = capacity;
        column = new Column(Packing.I64, new long[capacity], new boolean[capacity]);
    }

    /** The values so far. It is valid until the next change. */
    public Column column() {
        return column;
    }

    public Column build() {
        Packing packing = column.packing();
        return packing == null || hasNull ? column : new Column(packing, column.numbers(), null);
    }

    public int size() {
        return size;
    }

    /** About the heap that it takes, less the objects that came through {@link #addAll}. */
    public long bytes() {
        return (Long.BYTES + 1L) * capacity + objectBytes;
    }

    public void add(@Nullable Object value) {
        set(extend(1), value);
    }

    public void add(Column from, int row) {
        set(extend(1), from, row);
    }

    void addAll(Column from, int count) {
        boolean[] nulls = column.nulls();
        if (from.packing() == null && nulls == null) {
            int at = extend(count);
            System.arraycopy(from.objects(), 0, column.objects(), at, count);
        } else if (hasValue && from.packing() == column.packing() && from.nulls() == null) {
            int at = extend(count);
            System.arraycopy(from.numbers(), 0, column.numbers(), at, count);
        } else {
            for (int row = 0; row < count; row++) {
                add(from, row);
            }
        }
    }

    /** Makes room for more values, and gives the place of the first. */
    private int extend(int count) {
        if (size + count > capacity) {
            capacity = Math.max(size + count, capacity + capacity / 2);
            Packing packing = column.packing();
            column = packing == null
                    ? new Column(Arrays.copyOf(column.objects(), capacity))
                    : new Column(packing, Arrays.copyOf(column.numbers(), capacity), Arrays.copyOf(nulls(), capacity));
        }
        size += count;
        return size - count;
    }

    private boolean[] nulls() {
        return Objects.requireNonNull(column.nulls());
    }

    public void set(int at, Column from, int row) {
        if (hasValue && from.packing() != null && from.packing() == column.packing() && !from.isNull(row)) {
            column.numbers()[at] = from.numbers()[row];
            nulls()[at] = false;
        } else {
            set(at, from.get(row));
        }
    }

    private void set(int at, @Nullable Object value) {
        if (value != null && column.packing() != null) {
            adapt(Packing.ofValue(value), at);
        }
        Packing packing = column.packing();
        if (packing == null) {
            Object before = column.objects()[at];
            objectBytes += RowBuffer.size(value) - (before == null ? 0 : RowBuffer.size(before));
            column.objects()[at] = value;
        } else {
            column.numbers()[at] = value == null ? 0 : packing.pack(value);
            nulls()[at] = value == null;
            hasNull |= value == null;
        }
    }

    /** The first value chooses the packing. The one at {@code unset} is about to be replaced. */
    private void adapt(@Nullable Packing needed, int unset) {
        if (needed != null && !hasValue) {
            column = new Column(needed, column.numbers(), column.nulls());
        } else if (needed != column.packing()) {
            @Nullable Object[] objects = new Object[capacity];
            for (int row = 0; row < size; row++) {
                objects[row] = row == unset ? null : column.get(row);
                objectBytes += RowBuffer.size(objects[row]);
            }
            column = new Column(objects);
        }
        hasValue = true;
    }
}
