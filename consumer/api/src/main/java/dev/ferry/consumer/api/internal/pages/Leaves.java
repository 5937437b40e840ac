package dev.ferry.consumer.api.internal.pages;

import com.google.protobuf.ByteString;
import dev.ferry.plans.types.CompoundInterval;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** The type of each of Parquet's primitive columns, and how its stored values become the plan's. */
public final class Leaves {
    private static final long EPOCH_JULIAN_DAY = 2_440_588;
    private static final Set<LogicalTypeAnnotation> TEXT = Set.of(
            LogicalTypeAnnotation.stringType(), LogicalTypeAnnotation.enumType(), LogicalTypeAnnotation.jsonType());

    /** {@code decode} takes a boxed primitive or a {@link Binary}. */
    public record Leaf(Type type, UnaryOperator<Object> decode) {}

    private Leaves() {}

    public static Leaf of(PrimitiveType column) {
        LogicalTypeAnnotation logical = column.getLogicalTypeAnnotation();
        if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
            return decimal(decimal.getPrecision(), decimal.getScale());
        }
        if (logical instanceof IntLogicalTypeAnnotation integer) {
            return integer(integer.getBitWidth(), integer.isSigned());
        }
        if (logical instanceof TimestampLogicalTypeAnnotation timestamp) {
            ChronoUnit unit = ChronoUnit.valueOf(timestamp.getUnit().name());
            return timestamp.isAdjustedToUTC()
                    ? new Leaf(Type.timestampTz(digits(unit)), stored -> Instant.EPOCH.plus((Long) stored, unit))
                    : new Leaf(
                            Type.timestamp(digits(unit)),
                            stored -> LocalDateTime.ofInstant(Instant.EPOCH.plus((Long) stored, unit), ZoneOffset.UTC));
        }
        if (logical instanceof TimeLogicalTypeAnnotation time) {
            ChronoUnit unit = ChronoUnit.valueOf(time.getUnit().name());
            return new Leaf(
                    Type.time(digits(unit)),
                    stored -> LocalTime.ofNanoOfDay(
                            ((Number) stored).longValue() * unit.getDuration().toNanos()));
        }
        if (logical instanceof LogicalTypeAnnotation.DateLogicalTypeAnnotation) {
            return new Leaf(Type.DATE, stored -> LocalDate.ofEpochDay((Integer) stored));
        }
        if (logical instanceof LogicalTypeAnnotation.UUIDLogicalTypeAnnotation) {
            return new Leaf(
                    Type.UUID, stored -> uuid(((Binary) stored).toByteBuffer().slice()));
        }
        if (logical instanceof LogicalTypeAnnotation.IntervalLogicalTypeAnnotation) {
            return new Leaf(Type.intervalCompound(3), stored -> interval(littleEndian(stored)));
        }
        if (logical instanceof LogicalTypeAnnotation.Float16LogicalTypeAnnotation) {
            return new Leaf(
                    Type.FP32, stored -> Values.halfFloat(littleEndian(stored).getShort()));
        }
        if (logical instanceof LogicalTypeAnnotation.UnknownLogicalTypeAnnotation) {
            return new Leaf(Type.UNBOUND, stored -> stored);
        }
        return logical != null && TEXT.contains(logical) ? new Leaf(Type.STRING, Leaves::text) : physical(column);
    }

    private static Leaf physical(PrimitiveType column) {
        UnaryOperator<Object> bytes = stored -> ByteString.copyFrom(((Binary) stored).toByteBuffer());
        return switch (column.getPrimitiveTypeName()) {
            case BOOLEAN -> new Leaf(Type.BOOLEAN, stored -> stored);
            case INT32 -> new Leaf(Type.I32, stored -> stored);
            case INT64 -> new Leaf(Type.I64, stored -> stored);
            case FLOAT -> new Leaf(Type.FP32, stored -> stored);
            case DOUBLE -> new Leaf(Type.FP64, stored -> stored);
            case BINARY -> new Leaf(Type.BINARY, bytes);
            case FIXED_LEN_BYTE_ARRAY -> new Leaf(Type.fixedBinary(column.getTypeLength()), bytes);
            case INT96 -> new Leaf(Type.timestamp(9), stored -> julian(littleEndian(stored)));
        };
    }

    private static Leaf integer(int bits, boolean signed) {
        if (!signed && bits == Long.SIZE) {
            return new Leaf(Type.decimal(20, 0), stored -> new BigDecimal(Long.toUnsignedString((Long) stored)));
        }
        Type type =
                switch (signed ? bits : bits * 2) {
                    case Byte.SIZE -> Type.I8;
                    case Short.SIZE -> Type.I16;
                    case Integer.SIZE -> Type.I32;
                    default -> Type.I64;
                };
        return new Leaf(
                type,
                switch (type.kind()) {
                    case I8 -> stored -> ((Integer) stored).byteValue();
                    case I16 -> stored -> ((Integer) stored).shortValue();
                    default ->
                        !signed && bits == Integer.SIZE
                                ? stored -> Integer.toUnsignedLong((Integer) stored)
                                : stored -> stored;
                });
    }

    /** One that is wider than the spec's decimals is read as text, which converts where that loses nothing. */
    private static Leaf decimal(int precision, int scale) {
        Function<Object, BigDecimal> decode = stored -> stored instanceof Binary bytes
                ? new BigDecimal(new BigInteger(bytes.getBytes()), scale)
                : BigDecimal.valueOf(((Number) stored).longValue(), scale);
        return precision > Type.MAX_DECIMAL_PRECISION
                ? new Leaf(Type.STRING, stored -> decode.apply(stored).toPlainString())
                : new Leaf(Type.decimal(precision, scale), decode::apply);
    }

    private static int digits(ChronoUnit unit) {
        return unit == ChronoUnit.MILLIS ? 3 : unit == ChronoUnit.MICROS ? 6 : 9;
    }

    private static Object text(Object stored) {
        Binary bytes = (Binary) stored;
        String text = bytes.toStringUsingUTF8();
        if (text.indexOf('\uFFFD') >= 0
                && !ByteString.copyFrom(bytes.toByteBuffer()).isValidUtf8()) {
            throw new IllegalArgumentException("a text value is not UTF-8");
        }
        return text;
    }

    private static ByteBuffer littleEndian(Object stored) {
        return ((Binary) stored).toByteBuffer().slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    private static UUID uuid(ByteBuffer bytes) {
        return new UUID(bytes.getLong(), bytes.getLong());
    }

    private static CompoundInterval interval(ByteBuffer bytes) {
        return new CompoundInterval(
                Period.ofMonths(bytes.getInt()).normalized(),
                Duration.ofDays(bytes.getInt()).plusMillis(Integer.toUnsignedLong(bytes.getInt())));
    }

    private static LocalDateTime julian(ByteBuffer bytes) {
        long nanos = bytes.getLong();
        return LocalDate.ofEpochDay(bytes.getInt() - EPOCH_JULIAN_DAY)
                .atStartOfDay()
                .plusNanos(nanos);
    }
}
