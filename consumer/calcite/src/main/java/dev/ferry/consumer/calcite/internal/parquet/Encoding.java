package dev.ferry.consumer.calcite.internal.parquet;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.calcite.internal.value.Casting;
import dev.ferry.consumer.calcite.internal.value.Numbers;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.CompoundInterval;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** How a column is stored in Parquet, and how to write a value of it that is not null. */
record Encoding(org.apache.parquet.schema.Type stored, BiConsumer<Object, RecordConsumer> writer) {
    private static final int LONG_DIGITS = 18;
    private static final int WIDE_BYTES = 16;
    private static final int INTERVAL_BYTES = 12;

    static List<Encoding> fields(Type struct) {
        List<String> names = IntStream.range(0, struct.children().size())
                .mapToObj(struct::fieldName)
                .toList();
        if (names.isEmpty() || new HashSet<>(names).size() < names.size()) {
            throw FerryException.unsupported(
                    "Parquet needs at least one column, and a different name for each, but these are "
                            + Columns.list(names));
        }
        return IntStream.range(0, names.size())
                .mapToObj(i -> of(names.get(i), struct.child(i), Repetition.OPTIONAL))
                .toList();
    }

    static void writeFields(List<Encoding> fields, List<?> values, RecordConsumer out) {
        for (int i = 0; i < fields.size(); i++) {
            Encoding field = fields.get(i);
            Object value = values.get(i);
            if (value != null) {
                out.startField(field.stored.getName(), i);
                field.writer.accept(value, out);
                out.endField(field.stored.getName(), i);
            }
        }
    }

    private static Encoding of(String name, Type type, Repetition repetition) {
        Primitive as = (physical, length, logical, writer) -> new Encoding(
                Types.primitive(physical, repetition).length(length).as(logical).named(name), writer);
        ChronoUnit unit = type.precision() <= 6 ? ChronoUnit.MICROS : ChronoUnit.NANOS;
        return switch (type.kind()) {
            case BOOLEAN -> as.of(PrimitiveTypeName.BOOLEAN, 0, null, (value, out) -> out.addBoolean((Boolean) value));
            case I8, I16, I32 ->
                as.of(
                        PrimitiveTypeName.INT32,
                        0,
                        LogicalTypeAnnotation.intType(Long.bitCount(Numbers.max(type.kind())) + 1, true),
                        (value, out) -> out.addInteger(((Number) value).intValue()));
            case I64 -> as.longs(null, value -> (Long) value);
            case FP32 -> as.of(PrimitiveTypeName.FLOAT, 0, null, (value, out) -> out.addFloat((Float) value));
            case FP64 -> as.of(PrimitiveTypeName.DOUBLE, 0, null, (value, out) -> out.addDouble((Double) value));
            case DECIMAL -> {
                LogicalTypeAnnotation logical = LogicalTypeAnnotation.decimalType(type.scale(), type.precision());
                yield type.precision() <= LONG_DIGITS
                        ? as.longs(
                                logical,
                                value -> ((BigDecimal) value).unscaledValue().longValueExact())
                        : as.bytes(WIDE_BYTES, logical, value -> wide(((BigDecimal) value).unscaledValue()));
            }
            case STRING, VARCHAR, FIXED_CHAR ->
                as.bytes(
                        0,
                        LogicalTypeAnnotation.stringType(),
                        value -> ((String) value).getBytes(StandardCharsets.UTF_8));
            case BINARY, FIXED_BINARY -> as.bytes(type.length(), null, value -> ((ByteString) value).toByteArray());
            case DATE ->
                as.of(
                        PrimitiveTypeName.INT32,
                        0,
                        LogicalTypeAnnotation.dateType(),
                        (value, out) -> out.addInteger(
                                exactly(name, value, () -> Math.toIntExact(((LocalDate) value).toEpochDay()))));
            case TIME ->
                as.longs(
                        LogicalTypeAnnotation.timeType(false, TimeUnit.valueOf(unit.name())),
                        value -> sinceEpoch(value, unit));
            case TIMESTAMP, TIMESTAMP_TZ ->
                as.longs(
                        LogicalTypeAnnotation.timestampType(type.is(Kind.TIMESTAMP_TZ), TimeUnit.valueOf(unit.name())),
                        value -> exactly(name, value, () -> sinceEpoch(value, unit)));
            case INTERVAL_YEAR, INTERVAL_DAY, INTERVAL_COMPOUND -> {
                UnaryOperator<Object> compound = Casting.of(type, Type.intervalCompound(9));
                yield as.bytes(
                        INTERVAL_BYTES,
                        LogicalTypeAnnotation.intervalType(),
                        value -> exactly(name, value, () -> interval((CompoundInterval) compound.apply(value))));
            }
            case UUID ->
                as.bytes(
                        WIDE_BYTES,
                        LogicalTypeAnnotation.uuidType(),
                        value -> pair(
                                ((UUID) value).getMostSignificantBits(), ((UUID) value).getLeastSignificantBits()));
            case STRUCT -> group(name, repetition, fields(type));
            case LIST ->
                repeated(
                        name,
                        repetition,
                        LogicalTypeAnnotation.listType(),
                        group("list", Repetition.REPEATED, List.of(of("element", type.child(0), Repetition.OPTIONAL))),
                        value -> ((List<?>) value)
                                .stream()
                                        .<List<?>>map(Collections::singletonList)
                                        .toList());
            case MAP ->
                repeated(
                        name,
                        repetition,
                        LogicalTypeAnnotation.mapType(),
                        group(
                                "key_value",
                                Repetition.REPEATED,
                                List.of(
                                        of("key", type.child(0), Repetition.REQUIRED),
                                        of("value", type.child(1), Repetition.OPTIONAL))),
                        value -> ((Map<?, ?>) value)
                                .entrySet().stream()
                                        .<List<?>>map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
                                        .toList());
            case FUNCTION, UNBOUND -> throw FerryException.unsupported("Parquet has no type for " + type.label());
        };
    }

    /** Makes the encodings of one named column. */
    @FunctionalInterface
    private interface Primitive {
        Encoding of(
                PrimitiveTypeName physical,
                int length,
                @Nullable LogicalTypeAnnotation logical,
                BiConsumer<Object, RecordConsumer> writer);

        default Encoding longs(@Nullable LogicalTypeAnnotation logical, Function<Object, Long> encode) {
            return of(PrimitiveTypeName.INT64, 0, logical, (value, out) -> out.addLong(encode.apply(value)));
        }

        /** A length of 0 is any length. */
        default Encoding bytes(int length, @Nullable LogicalTypeAnnotation logical, Function<Object, byte[]> encode) {
            return of(
                    length == 0 ? PrimitiveTypeName.BINARY : PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY,
                    length,
                    logical,
                    (value, out) -> out.addBinary(Binary.fromConstantByteArray(encode.apply(value))));
        }
    }

    private static Encoding group(String name, Repetition repetition, List<Encoding> fields) {
        Types.GroupBuilder<org.apache.parquet.schema.GroupType> group = Types.buildGroup(repetition);
        fields.forEach(field -> group.addField(field.stored));
        return new Encoding(group.named(name), (value, out) -> {
            out.startGroup();
            writeFields(fields, (List<?>) value, out);
            out.endGroup();
        });
    }

    private static Encoding repeated(
            String name,
            Repetition repetition,
            LogicalTypeAnnotation logical,
            Encoding entry,
            Function<Object, List<List<?>>> entries) {
        return new Encoding(
                Types.buildGroup(repetition).as(logical).addField(entry.stored).named(name), (value, out) -> {
                    List<List<?>> all = entries.apply(value);
                    out.startGroup();
                    if (!all.isEmpty()) {
                        out.startField(entry.stored.getName(), 0);
                        all.forEach(each -> entry.writer.accept(each, out));
                        out.endField(entry.stored.getName(), 0);
                    }
                    out.endGroup();
                });
    }

    private static <T> T exactly(String column, Object value, Supplier<T> encode) {
        try {
            return encode.get();
        } catch (ArithmeticException e) {
            throw FerryException.unsupported("Parquet cannot hold the value " + value + " of column " + column
                    + " exactly; choose another format");
        }
    }

    private static long sinceEpoch(Object value, ChronoUnit unit) {
        return Duration.between(LocalDate.EPOCH.atStartOfDay(), Casting.local(value))
                .dividedBy(unit.getDuration());
    }

    private static byte[] wide(BigInteger value) {
        return pair(value.shiftRight(Long.SIZE).longValue(), value.longValue());
    }

    private static byte[] pair(long high, long low) {
        return ByteBuffer.allocate(WIDE_BYTES).putLong(high).putLong(low).array();
    }

    /** Parquet's intervals count months, days and milliseconds, and none may be negative. */
    private static byte[] interval(CompoundInterval value) {
        Duration time = value.time();
        if (value.months().isNegative() || time.isNegative() || time.toNanosPart() % 1_000_000 != 0) {
            throw new ArithmeticException();
        }
        return ByteBuffer.allocate(INTERVAL_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(Math.toIntExact(value.months().toTotalMonths()))
                .putInt(Math.toIntExact(time.toDays()))
                .putInt((int) time.minusDays(time.toDays()).toMillis())
                .array();
    }
}
