package dev.ferry.consumer.api.internal.io;

import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.plans.FerryException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows that wait on disk, in a {@link Scratch} folder, with their values exactly as they were. */
public record RowFile(Path path, long rows) {
    private static final int BUFFER_BYTES = 1 << 16;

    /** An object stream remembers each object until it is reset. */
    private static final int BYTES_PER_RESET = 1 << 18;

    /** What {@code writeUTF} takes, whatever the characters are. */
    private static final int SHORT_TEXT = 0xFFFF / 3;

    /** The commonest values are written as primitives, which is many times faster than as objects. */
    private static final int OBJECT = 0;

    private static final int LONG = 1;
    private static final int DOUBLE = 2;
    private static final int TIMESTAMP = 3;
    private static final int INTEGER = 4;
    private static final int TEXT = 5;
    private static final int DATE = 6;
    private static final int DECIMAL = 7;
    private static final int LONG_DIGITS = 18;

    /** Takes all of the rows, to a path at which there is no file. */
    public static RowFile write(Path path, Supplier<@Nullable Object @Nullable []> source) {
        try (OutputStream file = Files.newOutputStream(path, StandardOpenOption.CREATE_NEW);
                ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(file, BUFFER_BYTES))) {
            long rows = 0;
            long sinceReset = 0;
            for (var row = source.get(); row != null; row = source.get()) {
                if (sinceReset > BYTES_PER_RESET) {
                    out.reset();
                    sinceReset = 0;
                }
                out.writeInt(row.length);
                for (Object value : row) {
                    sinceReset += writeValue(out, value);
                }
                rows++;
            }
            return new RowFile(path, rows);
        } catch (IOException e) {
            throw IoErrors.writing(path, e);
        }
    }

    /** Gives the bytes that the stream remembers for it. */
    public static long writeValue(ObjectOutputStream out, @Nullable Object value) throws IOException {
        if (value instanceof Long number) {
            out.writeByte(LONG);
            out.writeLong(number);
        } else if (value instanceof Double number) {
            out.writeByte(DOUBLE);
            out.writeDouble(number);
        } else if (value instanceof LocalDateTime time) {
            out.writeByte(TIMESTAMP);
            out.writeLong(time.toEpochSecond(ZoneOffset.UTC));
            out.writeInt(time.get(ChronoField.NANO_OF_SECOND));
        } else if (value instanceof Integer number) {
            out.writeByte(INTEGER);
            out.writeInt(number);
        } else if (value instanceof String text && text.length() <= SHORT_TEXT) {
            out.writeByte(TEXT);
            out.writeUTF(text);
        } else if (value instanceof LocalDate date) {
            out.writeByte(DATE);
            out.writeLong(date.toEpochDay());
        } else if (value instanceof BigDecimal number && number.precision() <= LONG_DIGITS) {
            out.writeByte(DECIMAL);
            out.writeLong(number.scaleByPowerOfTen(number.scale()).longValue());
            out.writeInt(number.scale());
        } else {
            out.writeByte(OBJECT);
            out.writeObject(copy(value));
            return RowBuffer.size(value);
        }
        return 0;
    }

    public static @Nullable Object readValue(ObjectInputStream in) throws IOException, ClassNotFoundException {
        return switch (in.readByte()) {
            case LONG -> (Object) in.readLong();
            case DOUBLE -> (Object) in.readDouble();
            case TIMESTAMP -> LocalDateTime.ofEpochSecond(in.readLong(), in.readInt(), ZoneOffset.UTC);
            case INTEGER -> (Object) in.readInt();
            case TEXT -> in.readUTF();
            case DATE -> LocalDate.ofEpochDay(in.readLong());
            case DECIMAL -> BigDecimal.valueOf(in.readLong(), in.readInt());
            default -> in.readObject();
        };
    }

    /** Not every list or map is serializable. */
    private static @Nullable Object copy(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            map.forEach((key, item) -> entries.put(copy(key), copy(item)));
            return entries;
        }
        return value instanceof List<?> items
                ? items.stream().map(RowFile::copy).toList()
                : value;
    }

    public Cursor open() {
        try {
            return new Reader(new ObjectInputStream(new BufferedInputStream(Files.newInputStream(path), BUFFER_BYTES)));
        } catch (IOException e) {
            throw IoErrors.reading(path, e);
        }
    }

    private final class Reader implements Cursor {
        private final ObjectInputStream in;
        private long done;

        Reader(ObjectInputStream in) {
            this.in = in;
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            if (done == rows) {
                return null;
            }
            try {
                @Nullable Object[] row = new Object[in.readInt()];
                for (int i = 0; i < row.length; i++) {
                    row[i] = readValue(in);
                }
                done++;
                return row;
            } catch (IOException e) {
                throw IoErrors.reading(path, e);
            } catch (ClassNotFoundException e) {
                throw FerryException.internal("a value on disk cannot be read again", e);
            }
        }

        @Override
        public void close() {
            try {
                in.close();
            } catch (IOException e) {
                throw IoErrors.reading(path, e);
            }
        }
    }
}
