package dev.ferry.consumer.calcite.internal.batch;

import dev.ferry.consumer.api.spi.Vector;
import dev.ferry.consumer.calcite.internal.value.Numbers;
import dev.ferry.consumer.calcite.internal.value.Order;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How values of one class are held as longs. There is one instance for each class, and for each scale of decimals. */
public final class Packing {
    private static final List<Packing> ALL = new ArrayList<>();
    private static final long MICROS = 1_000_000;

    public static final Packing BOOLEAN = add(Kind.BOOLEAN, 0);
    public static final Packing I32 = add(Kind.I32, 0);
    public static final Packing I64 = add(Kind.I64, 0);
    public static final Packing FP32 = add(Kind.FP32, 0);
    public static final Packing FP64 = add(Kind.FP64, 0);
    private static final Packing I8 = add(Kind.I8, 0);
    private static final Packing I16 = add(Kind.I16, 0);
    private static final Packing DATE = add(Kind.DATE, 0);
    private static final Packing TIMESTAMP = add(Kind.TIMESTAMP, 0);
    private static final Packing INSTANT = add(Kind.TIMESTAMP_TZ, 0);
    private static final List<Packing> DECIMALS = IntStream.rangeClosed(0, Type.MAX_DECIMAL_PRECISION)
            .mapToObj(scale -> add(Kind.DECIMAL, scale))
            .toList();

    private final Kind kind;
    private final int scale;
    private final int number;

    private Packing(Kind kind, int scale, int number) {
        this.kind = kind;
        this.scale = scale;
        this.number = number;
    }

    private static Packing add(Kind kind, int scale) {
        Packing packing = new Packing(kind, scale, ALL.size());
        ALL.add(packing);
        return packing;
    }

    /** For those of the type's values that fit a long. The longs are those of a {@link Vector}. */
    public static @Nullable Packing of(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> BOOLEAN;
            case I8 -> I8;
            case I16 -> I16;
            case I32 -> I32;
            case I64 -> I64;
            case FP32 -> FP32;
            case FP64 -> FP64;
            case DATE -> DATE;
            case TIMESTAMP -> TIMESTAMP;
            case TIMESTAMP_TZ -> INSTANT;
            case DECIMAL -> decimal(type.scale());
            default -> null;
        };
    }

    public static Packing decimal(int scale) {
        return DECIMALS.get(scale);
    }

    /** The one that holds this value exactly, if any does. */
    static @Nullable Packing ofValue(Object value) {
        if (value instanceof String) {
            return null;
        }
        if (value instanceof Boolean) {
            return BOOLEAN;
        }
        if (value instanceof BigDecimal number) {
            boolean fits = number.scale() >= 0
                    && number.scale() < DECIMALS.size()
                    && number.unscaledValue().bitLength() < Long.SIZE;
            return fits ? decimal(number.scale()) : null;
        }
        if (value instanceof Number) {
            return ofPrimitive(value);
        }
        if (value instanceof LocalDateTime time) {
            return fitsMicros(time.toInstant(ZoneOffset.UTC)) ? TIMESTAMP : null;
        }
        if (value instanceof Instant time) {
            return fitsMicros(time) ? INSTANT : null;
        }
        return value instanceof LocalDate ? DATE : null;
    }

    private static Packing ofPrimitive(Object number) {
        if (number instanceof Long || number instanceof Double) {
            return number instanceof Long ? I64 : FP64;
        }
        return number instanceof Integer ? I32 : number instanceof Float ? FP32 : number instanceof Short ? I16 : I8;
    }

    private static boolean fitsMicros(Instant time) {
        return instant(micros(time)).equals(time);
    }

    private static long micros(Instant time) {
        return time.getEpochSecond() * MICROS + time.getNano() / 1000;
    }

    private static Instant instant(long micros) {
        return Instant.ofEpochSecond(Math.floorDiv(micros, MICROS), Math.floorMod(micros, MICROS) * 1000);
    }

    public static Packing numbered(int number) {
        return ALL.get(number);
    }

    public int number() {
        return number;
    }

    /** Whether the longs are the digits of an integer or a decimal. */
    public boolean isExact() {
        return kind == Kind.DECIMAL || kind.isInteger();
    }

    public boolean isFloat() {
        return kind == Kind.FP64 || kind == Kind.FP32;
    }

    public int scale() {
        return scale;
    }

    long pack(Object value) {
        return switch (kind) {
            case BOOLEAN -> (Boolean) value ? 1 : 0;
            case FP32 -> Float.floatToRawIntBits((Float) value);
            case FP64 -> Double.doubleToRawLongBits((Double) value);
            case DECIMAL -> ((BigDecimal) value).unscaledValue().longValue();
            case DATE -> ((LocalDate) value).toEpochDay();
            case TIMESTAMP -> micros(((LocalDateTime) value).toInstant(ZoneOffset.UTC));
            case TIMESTAMP_TZ -> micros((Instant) value);
            default -> ((Number) value).longValue();
        };
    }

    Object unpack(long packed) {
        return switch (kind) {
            case BOOLEAN -> (Object) (packed != 0);
            case I8, I16, I32, I64 -> Numbers.integer(packed, kind);
            case FP32, FP64 -> Numbers.real(real(packed), kind);
            case DECIMAL -> BigDecimal.valueOf(packed, scale);
            case DATE -> LocalDate.ofEpochDay(packed);
            case TIMESTAMP -> LocalDateTime.ofInstant(instant(packed), ZoneOffset.UTC);
            default -> instant(packed);
        };
    }

    /** The value of a packed float. */
    public double real(long packed) {
        return kind == Kind.FP64 ? Double.longBitsToDouble(packed) : Float.intBitsToFloat((int) packed);
    }

    /** A number that has the value's place in the {@link Order}. */
    public long rank(long packed) {
        if (!isFloat()) {
            return packed;
        }
        long bits = Double.doubleToLongBits(real(packed) + 0.0);
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }
}
