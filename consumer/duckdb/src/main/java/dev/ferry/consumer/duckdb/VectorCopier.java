package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.Vector;
import dev.ferry.plans.FerryException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.duckdb.DuckDBWritableVector;

/**
 * Copies a batch's vectors into DuckDB's. The driver's setters take a value at a time, which costs more than parsing it
 * did, so numbers and text go straight into the memory that DuckDB's C interface lays out.
 */
final class VectorCopier {
    private static final java.lang.reflect.Field DATA = field("data");
    private static final java.lang.reflect.Field VALIDITY = field("validity");

    /** A text is its length in four bytes, and then either so many bytes of its own, or four and a pointer. */
    private static final int INLINE_BYTES = 12;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** At n + 4, the mask that keeps the first n bytes of a word. */
    private static final long[] FIRST_BYTES = IntStream.rangeClosed(-Integer.BYTES, INLINE_BYTES)
            .mapToLong(count -> count <= 0 ? 0 : count >= Long.BYTES ? -1 : (1L << (count * Byte.SIZE)) - 1)
            .toArray();

    private long[] texts = {};
    private int[] longRows = {};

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
        if (longRows.length < rows) {
            texts = new long[2 * rows];
            longRows = new int[rows];
        }
        int longCount = 0;
        for (int row = 0; row < rows; row++) {
            int start = from.start(row);
            int length = from.start(row + 1) - start;
            int inline = Math.min(length, INLINE_BYTES);
            texts[2 * row] =
                    length | ((long) WORDS.get(bytes, start) & FIRST_BYTES[inline + Integer.BYTES]) << Integer.SIZE;
            texts[2 * row + 1] = (long) WORDS.get(bytes, start + Integer.BYTES) & FIRST_BYTES[inline];
            longRows[longCount] = row;
            longCount += (INLINE_BYTES - length) >>> 31;
        }
        byte[][] longTexts = new byte[longCount][];
        Arrays.setAll(longTexts, i -> Arrays.copyOfRange(bytes, from.start(longRows[i]), from.start(longRows[i] + 1)));
        to.setStringUtf8Batch(0, longTexts);
        LongBuffer memory = memory(DATA, to).asLongBuffer();
        for (int i = 0; i < longCount; i++) {
            texts[2 * longRows[i] + 1] = memory.get(2 * i + 1);
        }
        memory.put(0, texts, 0, 2 * rows);
    }
}
