package dev.ferry.consumer.calcite.internal.batch;

import dev.ferry.consumer.api.internal.io.RowBuffer;
import dev.ferry.consumer.calcite.internal.value.Order;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column, as longs where one {@link Packing} holds them all and else as objects. The two forms mean
 * the same, and may alternate from batch to batch. Its arrays may be longer than its batch.
 */
public final class Column {
    private static final long[] NO_NUMBERS = new long[0];
    private static final @Nullable Object[] NO_OBJECTS = new Object[0];
    private static final int OVERHEAD_BYTES = 64;
    private static final long NULL_HASH = 0x5851F42D4C957F2DL;

    private final @Nullable Packing packing;
    private final long[] numbers;
    private final boolean @Nullable [] nulls;
    private final @Nullable Object[] objects;

    /** Without {@code nulls}, no value is null. */
    public Column(Packing packing, long[] numbers, boolean @Nullable [] nulls) {
        this.packing = packing;
        this.numbers = numbers;
        this.nulls = nulls;
        this.objects = NO_OBJECTS;
    }

    public Column(@Nullable Object[] objects) {
        this.packing = null;
        this.numbers = NO_NUMBERS;
        this.nulls = null;
        this.objects = objects;
    }

    /** Packed if they can be. */
    public static Column of(@Nullable Object[] values) {
        ColumnBuilder column = new ColumnBuilder(values.length);
        for (Object value : values) {
            if (value != null && Packing.ofValue(value) == null) {
                return new Column(values);
            }
            column.add(value);
        }
        return column.build();
    }

    public static Column of(int size, IntFunction<@Nullable Object> value) {
        @Nullable Object[] values = new Object[size];
        for (int row = 0; row < size; row++) {
            values[row] = value.apply(row);
        }
        return of(values);
    }

    public static Column ofLongs(long[] numbers) {
        return new Column(Packing.I64, numbers, null);
    }

    public static Column counting(long first, int size) {
        long[] numbers = new long[size];
        for (int row = 0; row < size; row++) {
            numbers[row] = first + row;
        }
        return ofLongs(numbers);
    }

    public static Column constant(@Nullable Object value, int size) {
        Packing packing = value == null ? null : Packing.ofValue(value);
        if (value == null || packing == null) {
            @Nullable Object[] objects = new Object[size];
            Arrays.fill(objects, value);
            return new Column(objects);
        }
        long[] numbers = new long[size];
        Arrays.fill(numbers, packing.pack(value));
        return new Column(packing, numbers, null);
    }

    public @Nullable Packing packing() {
        return packing;
    }

    /** Those of a packed column. The number of a null is arbitrary. */
    public long[] numbers() {
        return numbers;
    }

    public boolean @Nullable [] nulls() {
        return nulls;
    }

    @Nullable
    Object[] objects() {
        return objects;
    }

    public boolean isNull(int row) {
        return packing == null ? objects[row] == null : nulls != null && nulls[row];
    }

    public boolean isTrue(int row) {
        return packing == null ? Objects.equals(objects[row], true) : numbers[row] != 0 && !isNull(row);
    }

    public @Nullable Object get(int row) {
        return packing == null ? objects[row] : isNull(row) ? null : packing.unpack(numbers[row]);
    }

    /** The values of these rows, and null for a row of -1. */
    public Column take(int[] rows) {
        if (packing == null) {
            @Nullable Object[] taken = new Object[rows.length];
            for (int i = 0; i < rows.length; i++) {
                taken[i] = rows[i] < 0 ? null : objects[rows[i]];
            }
            return new Column(taken);
        }
        long[] taken = new long[rows.length];
        boolean[] missing = null;
        for (int i = 0; i < rows.length; i++) {
            int row = rows[i];
            if (row >= 0 && (nulls == null || !nulls[row])) {
                taken[i] = numbers[row];
            } else {
                missing = missing == null ? new boolean[rows.length] : missing;
                missing[i] = true;
            }
        }
        return new Column(packing, taken, missing);
    }

    /** Those of the first rows that hold true. */
    public int[] trueRows(int size) {
        if (packing == null || nulls != null) {
            return Picks.where(size, this::isTrue);
        }
        int[] rows = new int[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += (int) numbers[row];
        }
        return count == size ? rows : Arrays.copyOf(rows, count);
    }

    /** As {@link Order#compare} has it. */
    public int compare(int row, Column other, int otherRow) {
        if (packing == null || packing != other.packing || isNull(row) || other.isNull(otherRow)) {
            return Order.compare(get(row), other.get(otherRow));
        }
        return Long.compare(packing.rank(numbers[row]), packing.rank(other.numbers[otherRow]));
    }

    public boolean equal(int row, Column other, int otherRow) {
        return packing == null ? Order.equal(objects[row], other.get(otherRow)) : compare(row, other, otherRow) == 0;
    }

    /** Adds each row's value to its hash. Equal values add the same, packed or not. */
    void addTo(long[] hashes) {
        if (packing == null) {
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = mixed(hashes[row] + hash(objects[row]));
            }
        } else {
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = mixed(hashes[row] + (isNull(row) ? NULL_HASH : packing.rank(numbers[row])));
            }
        }
    }

    private static long hash(@Nullable Object value) {
        if (value == null) {
            return NULL_HASH;
        }
        Packing packing = Packing.ofValue(value);
        return packing == null ? Order.hash(value) : packing.rank(packing.pack(value));
    }

    private static long mixed(long bits) {
        long product = (bits ^ (bits >>> Integer.SIZE)) * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> Integer.SIZE);
    }

    /** About the heap that it takes. A value that rows share counts for each. */
    long bytes(int size) {
        long bytes = OVERHEAD_BYTES + (long) numbers.length * Long.BYTES + (nulls == null ? 0 : nulls.length);
        for (int row = 0; packing == null && row < size; row++) {
            bytes += RowBuffer.size(objects[row]);
        }
        return bytes;
    }
}
