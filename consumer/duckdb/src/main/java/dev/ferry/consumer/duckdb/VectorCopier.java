package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.Vector;
import dev.ferry.plans.FerryException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.duckdb.DuckDBWritableVector;

/**
 * Copies a batch's vectors into DuckDB's. The driver's setters take a value at a time, which costs more than parsing it
 * did, so numbers and text go straight into the memory that DuckDB's C interface lays out.
 */
final class VectorCopier {
    private static final java.lang.reflect.Field DATA = field("data");
    private static final java.lang.reflect.Field VALIDITY = field("validity");

    /** A text is its length in four bytes, and then either so many bytes of its own, or a pointer. */
    private static final int INLINE_BYTES = 12;

    private long[] texts = {};

    private static java.lang.reflect.Field field(String name) {
        try {
            java.lang.reflect.Field field = DuckDBWritableVector.class.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (ReflectiveOperationException e) {
            throw FerryException.internal("this version of DuckDB's driver keeps its vectors elsewhere", e);
        }
    }

    private static ByteBuffer memory(java.lang.reflect.Field part, DuckDBWritableVector vector) {
        try {
            return (ByteBuffer) part.get(vector);
        } catch (IllegalAccessException e) {
            throw FerryException.internal("the vectors of DuckDB's driver are closed to Ferry", e);
        }
    }

    void copy(Vector from, int rows, DuckDBWritableVector to) {
        switch (from.storage()) {
            case NUMBER -> copyNumbers(from.numbers(), rows, memory(DATA, to), to.rowCount());
            case TEXT -> copyTexts(from, rows, to);
            case OBJECT -> {
                for (int row = 0; row < rows; row++) {
                    Vectors.write(to, row, from.get(row), from.type());
                }
            }
        }
        ByteBuffer validity = memory(VALIDITY, to);
        for (int first = 0; first < rows; first += Long.SIZE) {
            long bits = -1;
            for (int row = first; row < Math.min(rows, first + Long.SIZE); row++) {
                bits ^= from.isNull(row) ? 1L << (row - first) : 0;
            }
            validity.putLong(first / Byte.SIZE, bits);
        }
    }

    private static void copyNumbers(long[] numbers, int rows, ByteBuffer memory, long capacity) {
        long width = memory.capacity() / capacity;
        if (width == Long.BYTES) {
            memory.asLongBuffer().put(numbers, 0, rows);
            return;
        }
        for (int row = 0; row < rows; row++) {
            if (width == Integer.BYTES) {
                memory.putInt(row * Integer.BYTES, (int) numbers[row]);
            } else if (width == Short.BYTES) {
                memory.putShort(row * Short.BYTES, (short) numbers[row]);
            } else {
                memory.put(row, (byte) numbers[row]);
            }
        }
    }

    /** DuckDB must own the long texts. They go to its first rows in one call, and their pointers then to their own. */
    private void copyTexts(Vector from, int rows, DuckDBWritableVector to) {
        byte[] bytes = from.bytes();
        List<byte[]> longTexts = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            if (from.start(row + 1) - from.start(row) > INLINE_BYTES) {
                longTexts.add(Arrays.copyOfRange(bytes, from.start(row), from.start(row + 1)));
            }
        }
        to.setStringUtf8Batch(0, longTexts.toArray(new byte[0][]));
        LongBuffer memory = memory(DATA, to).asLongBuffer();
        ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        texts = texts.length < 2 * rows ? new long[2 * rows] : texts;
        for (int row = 0, pointer = 0; row < rows; row++) {
            int start = from.start(row);
            int length = from.start(row + 1) - start;
            if (length > INLINE_BYTES) {
                texts[2 * row] = memory.get(pointer++);
                texts[2 * row + 1] = memory.get(pointer++);
            } else {
                texts[2 * row] = length | first(length, words.getLong(start)) << Integer.SIZE;
                texts[2 * row + 1] = first(length - Integer.BYTES, words.getLong(start + Integer.BYTES));
            }
        }
        memory.put(0, texts, 0, 2 * rows);
    }

    /** The word with zeros after so many bytes. */
    private static long first(int count, long word) {
        int bits = Math.max(0, Math.min(Long.BYTES, count)) * Byte.SIZE / 2;
        // In two steps, since Java does not shift by a word's whole width.
        return word & ~(-1L << bits << bits);
    }
}
