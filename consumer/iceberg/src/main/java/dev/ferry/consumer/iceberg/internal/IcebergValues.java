package dev.ferry.consumer.iceberg.internal;

import com.google.protobuf.ByteString;
import dev.ferry.plans.types.Type;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/** Iceberg's types that are not nested, and the values that its metadata holds of them, as Ferry's. */
final class IcebergValues {
    private IcebergValues() {}

    static Optional<Type> type(org.apache.iceberg.types.Type type) {
        return Optional.ofNullable(
                switch (type.typeId()) {
                    case BOOLEAN -> Type.BOOLEAN;
                    case INTEGER -> Type.I32;
                    case LONG -> Type.I64;
                    case FLOAT -> Type.FP32;
                    case DOUBLE -> Type.FP64;
                    case DECIMAL ->
                        Type.decimal(((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
                    case DATE -> Type.DATE;
                    case TIME -> Type.time(6);
                    case TIMESTAMP -> timestamp(((Types.TimestampType) type).shouldAdjustToUTC(), 6);
                    case TIMESTAMP_NANO -> timestamp(((Types.TimestampNanoType) type).shouldAdjustToUTC(), 9);
                    // A column of unknown type holds only nulls.
                    case STRING, UNKNOWN -> Type.STRING;
                    case UUID -> Type.UUID;
                    case FIXED -> Type.fixedBinary(((Types.FixedType) type).length());
                    case BINARY -> Type.BINARY;
                    default -> null;
                });
    }

    private static Type timestamp(boolean isInstant, int digits) {
        return isInstant ? Type.timestampTz(digits) : Type.timestamp(digits);
    }

    /** A partition's value or a default. A number may be of a later, wider type of its column. */
    static @Nullable Object of(@Nullable Object value, Type type) {
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case I32 -> ((Number) value).intValue();
            case I64 -> ((Number) value).longValue();
            case FP32 -> ((Number) value).floatValue();
            case FP64 -> ((Number) value).doubleValue();
            case DATE -> LocalDate.ofEpochDay((Integer) value);
            case TIME -> LocalTime.MIDNIGHT.plus((Long) value, ChronoUnit.MICROS);
            case TIMESTAMP -> LocalDateTime.ofInstant(instant((Long) value, type), ZoneOffset.UTC);
            case TIMESTAMP_TZ -> instant((Long) value, type);
            case STRING -> value.toString();
            case UUID -> value instanceof ByteBuffer bytes ? UUIDUtil.convert(bytes.duplicate()) : value;
            case BINARY, FIXED_BINARY -> ByteString.copyFrom(((ByteBuffer) value).duplicate());
            default -> value;
        };
    }

    private static Instant instant(long ticks, Type type) {
        return Instant.EPOCH.plus(ticks, type.precision() == 9 ? ChronoUnit.NANOS : ChronoUnit.MICROS);
    }
}
