package dev.ferry.consumer.api.spi;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch. Its rows are set in order, and setting one again forgets those after it. The commonest types
 * are held without objects, so that native code can take them in bulk.
 */
public final class Vector {
    private static final int MAX_ROWS = 2048;
    private static final int MAX_VALUES = 1 << 18;
    private static final int FULL_BYTES = 1 << 24;
    private static final int MICRO_DIGITS = 6;
    private static final int LONG_DIGITS = 18;

    /** So many bytes follow the last text, so that it can be read and written past its end. */
    private static final int PADDING = 16;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    public enum Storage {
        /** In {@link #numbers}: 0 or 1, an integer, a decimal's digits, days or microseconds since 1970, a float's bits. */
        NUMBER,
        /** In {@link #bytes}, as UTF-8. */
        TEXT,
        OBJECT;

        public static Storage of(Type type) {
            return switch (type.kind()) {
                case BOOLEAN, I8, I16, I32, I64, FP32, FP64, DATE -> NUMBER;
                case DECIMAL -> type.precision() <= LONG_DIGITS ? NUMBER : OBJECT;
                case TIMESTAMP, TIMESTAMP_TZ -> type.precision() <= MICRO_DIGITS ? NUMBER : OBJECT;
                case STRING, VARCHAR, FIXED_CHAR -> TEXT;
                default -> OBJECT;
            };
        }
    }

    private final Type type;
    private final Storage storage;
    private final boolean[] nulls;
    private final long[] numbers;
    private final int[] starts;
    private final @Nullable Object[] objects;
    private byte[] bytes = new byte[PADDING];

    public Vector(Type type, int rows) {
        this.type = type;
        storage = Storage.of(type);
        nulls = new boolean[rows];
        numbers = new long[storage == Storage.NUMBER ? rows : 0];
        starts = new int[storage == Storage.TEXT ? rows + 1 : 0];
        objects = new Object[storage == Storage.OBJECT ? rows : 0];
    }

    /** Vectors for these columns, of {@link #rowsFor} rows. */
    public static Vector[] of(Schema schema, int[] columns) {
        return Arrays.stream(columns)
                .mapToObj(column -> new Vector(schema.type(column), rowsFor(columns.length)))
                .toArray(Vector[]::new);
    }

    /** How many rows a batch of so many columns has. */
    public static int rowsFor(int columns) {
        return Math.min(MAX_ROWS, 1 + MAX_VALUES / (columns + 1));
    }

    public Type type() {
        return type;
    }

    public Storage storage() {
        return storage;
    }

    public boolean isNull(int row) {
        return nulls[row];
    }

    public long[] numbers() {
        return numbers;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Where a row's text starts in {@link #bytes}, and that of the row before ends. */
    public int start(int row) {
        return starts[row];
    }

    boolean isFull(int row) {
        return storage == Storage.TEXT && starts[row + 1] > FULL_BYTES;
    }

    public void setNull(int row) {
        nulls[row] = true;
        if (storage == Storage.TEXT) {
            starts[row + 1] = starts[row];
        }
    }

    public void setNumber(int row, long number) {
        nulls[row] = false;
        numbers[row] = number;
    }

    /**
     * Takes text a byte for each character. That is right if they stand for bytes of valid UTF-8, or else are ASCII.
     *
     * @return false if neither is so
     */
    public boolean setText(int row, char[] text, int from, int to, boolean inBytes) {
        int at = starts[row];
        byte[] utf8 = room(at + to - from);
        nulls[row] = false;
        starts[row + 1] = at + to - from;
        if (inBytes && to - from <= PADDING && from + PADDING <= text.length) {
            // Taking as many for all short texts leaves no end of a loop to mispredict.
            WORDS.set(utf8, at, word(text, from));
            WORDS.set(utf8, at + Long.BYTES, word(text, from + Long.BYTES));
            return true;
        }
        int all = 0;
        for (int i = 0; i < to - from; i++) {
            utf8[at + i] = (byte) text[from + i];
            all |= text[from + i];
        }
        return inBytes || all < 0x80;
    }

    private static long word(char[] bytes, int at) {
        int high = bytes[at + 7] << 24 | bytes[at + 6] << 16 | bytes[at + 5] << 8 | bytes[at + 4];
        return (long) high << 32
                | Integer.toUnsignedLong(bytes[at + 3] << 24 | bytes[at + 2] << 16 | bytes[at + 1] << 8 | bytes[at]);
    }

    private byte[] room(int size) {
        if (bytes.length < size + PADDING) {
            bytes = Arrays.copyOf(bytes, size + size / 2 + PADDING);
        }
        return bytes;
    }

    /** Takes a value of the class that {@code Kind.valueClass()} names. */
    public void set(int row, @Nullable Object value) {
        if (value == null) {
            setNull(row);
            return;
        }
        nulls[row] = false;
        switch (storage) {
            case NUMBER -> numbers[row] = asNumber(value);
            case OBJECT -> objects[row] = value;
            case TEXT -> {
                byte[] utf8 = ((String) value).getBytes(StandardCharsets.UTF_8);
                System.arraycopy(utf8, 0, room(starts[row] + utf8.length), starts[row], utf8.length);
                starts[row + 1] = starts[row] + utf8.length;
            }
        }
    }

    private long asNumber(Object value) {
        try {
            return switch (type.kind()) {
                case BOOLEAN -> (Boolean) value ? 1 : 0;
                case FP32 -> Float.floatToRawIntBits((Float) value);
                case FP64 -> Double.doubleToRawLongBits((Double) value);
                case DECIMAL -> ((BigDecimal) value).unscaledValue().longValueExact();
                case DATE -> Math.toIntExact(((LocalDate) value).toEpochDay());
                case TIMESTAMP -> micros(((LocalDateTime) value).toInstant(ZoneOffset.UTC));
                case TIMESTAMP_TZ -> micros((Instant) value);
                default -> ((Number) value).longValue();
            };
        } catch (ArithmeticException e) {
            throw new FerryException(ErrorKind.QUERY_FAILED, value + " is past the range of " + type.label(), e);
        }
    }

    private static long micros(Instant moment) {
        return Math.addExact(Math.multiplyExact(moment.getEpochSecond(), 1_000_000), moment.getNano() / 1000);
    }

    public @Nullable Object get(int row) {
        if (nulls[row]) {
            return null;
        }
        return switch (storage) {
            case NUMBER -> fromNumber(numbers[row]);
            case TEXT -> new String(bytes, starts[row], starts[row + 1] - starts[row], StandardCharsets.UTF_8);
            case OBJECT -> objects[row];
        };
    }

    private Object fromNumber(long number) {
        return switch (type.kind()) {
            case BOOLEAN -> (Object) (number != 0);
            case I8 -> (Object) (byte) number;
            case I16 -> (Object) (short) number;
            case I32 -> (Object) (int) number;
            case FP32 -> (Object) Float.intBitsToFloat((int) number);
            case FP64 -> (Object) Double.longBitsToDouble(number);
            case DECIMAL -> BigDecimal.valueOf(number, type.scale());
            case DATE -> LocalDate.ofEpochDay(number);
            case TIMESTAMP -> LocalDateTime.ofInstant(Instant.EPOCH.plus(number, ChronoUnit.MICROS), ZoneOffset.UTC);
            case TIMESTAMP_TZ -> Instant.EPOCH.plus(number, ChronoUnit.MICROS);
            default -> (Object) number;
        };
    }
}
