package dev.ferry.consumer.calcite.internal.table;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.calcite.internal.value.Casting;
import dev.ferry.consumer.calcite.internal.value.Numbers;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.sql.Array;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import org.apache.calcite.avatica.util.DateTimeUtils;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** Calcite's types and values as the plan's. */
final class CalciteValues {
    private static final int MILLISECONDS = 3;
    /** Stands for a type that Substrait lacks, and that no read can ask for. */
    private static final Type FOREIGN = Type.of(Kind.FUNCTION, List.of());

    private CalciteValues() {}

    static Schema schema(RelDataType row) {
        return new Schema(row.getFieldList().stream()
                .map(field -> new Field(field.getName(), type(field.getType())))
                .toList());
    }

    static Type type(RelDataType type) {
        if (type.isStruct()) {
            return Type.struct(schema(type));
        }
        return switch (type.getSqlTypeName().getName()) {
            case "BOOLEAN" -> Type.BOOLEAN;
            case "TINYINT" -> Type.I8;
            case "SMALLINT" -> Type.I16;
            case "INTEGER" -> Type.I32;
            case "BIGINT" -> Type.I64;
            case "REAL" -> Type.FP32;
            case "FLOAT", "DOUBLE" -> Type.FP64;
            case "DECIMAL" -> decimal(type);
            case "CHAR", "VARCHAR" -> Type.STRING;
            case "BINARY", "VARBINARY" -> Type.BINARY;
            case "UUID" -> Type.UUID;
            case "DATE" -> Type.DATE;
            case "TIME" -> Type.time(MILLISECONDS);
            case "TIMESTAMP" -> Type.timestamp(MILLISECONDS);
            case "TIMESTAMP_WITH_LOCAL_TIME_ZONE" -> Type.timestampTz(MILLISECONDS);
            case "ARRAY", "MULTISET" -> Type.list(type(Objects.requireNonNull(type.getComponentType())));
            case "MAP" ->
                Type.map(
                        type(Objects.requireNonNull(type.getKeyType())),
                        type(Objects.requireNonNull(type.getValueType())));
            case "NULL" -> Type.UNBOUND;
            default ->
                switch (String.valueOf(type.getSqlTypeName().getFamily())) {
                    case "INTERVAL_YEAR_MONTH" -> Type.INTERVAL_YEAR;
                    case "INTERVAL_DAY_TIME" -> Type.intervalDay(MILLISECONDS);
                    default -> FOREIGN;
                };
        };
    }

    /** A Java BigDecimal column declares no digits. As text it keeps them all, and converts where that loses nothing. */
    private static Type decimal(RelDataType type) {
        boolean declared = type.getPrecision() >= 1
                && type.getPrecision() <= Type.MAX_DECIMAL_PRECISION
                && type.getScale() >= 0
                && type.getScale() <= type.getPrecision();
        return declared ? Type.decimal(type.getPrecision(), type.getScale()) : Type.STRING;
    }

    static Object value(Object given, Type type, String label, Field column) {
        try {
            return value(given, type);
        } catch (IllegalArgumentException | ClassCastException | SQLException e) {
            throw Columns.badValue(label, column, type.label(), String.valueOf(given));
        }
    }

    /** JDBC wraps dates, arrays and structs at the top, and leaves those inside a map as Calcite holds them. */
    private static Object value(Object given, Type type) throws SQLException {
        TimeZone utc = TimeZone.getTimeZone(ZoneOffset.UTC);
        return switch (type.kind()) {
            case I8, I16, I32, I64, DECIMAL -> Objects.requireNonNull(Conversions.parse(given.toString(), type));
            case FP32, FP64 -> Numbers.real(((Number) given).doubleValue(), type.kind());
            case STRING -> given.toString();
            case BINARY ->
                ByteString.copyFrom(
                        given instanceof byte[] bytes
                                ? bytes
                                : ((org.apache.calcite.avatica.util.ByteString) given).getBytes());
            case DATE ->
                LocalDate.ofEpochDay(
                        given instanceof java.sql.Date date
                                ? DateTimeUtils.sqlDateToUnixDate(date, utc)
                                : whole(given));
            case TIME ->
                LocalTime.MIDNIGHT.plus(Duration.ofMillis(
                        given instanceof Time time ? DateTimeUtils.sqlTimeToUnixTime(time, utc) : whole(given)));
            case TIMESTAMP, TIMESTAMP_TZ ->
                Casting.moment(
                        Casting.local(Instant.ofEpochMilli(
                                given instanceof Timestamp time
                                        ? DateTimeUtils.sqlTimestampToUnixTimestamp(time, utc)
                                        : whole(given))),
                        type);
            case INTERVAL_YEAR -> Period.ofMonths((int) whole(given)).normalized();
            case INTERVAL_DAY -> Duration.ofMillis(whole(given));
            case LIST, STRUCT, MAP -> nested(given, type);
            default -> given;
        };
    }

    private static long whole(Object given) {
        return ((Number) given).longValue();
    }

    private static Object nested(Object given, Type type) throws SQLException {
        List<@Nullable Object> parts = new ArrayList<>();
        Object held = given instanceof Array array
                ? array.getArray()
                : given instanceof Struct struct ? struct.getAttributes() : given;
        if (held instanceof Map<?, ?> map) {
            map.forEach((key, item) -> Collections.addAll(parts, key, item));
        } else if (held instanceof List<?> items) {
            parts.addAll(items);
        } else {
            for (int i = 0; i < java.lang.reflect.Array.getLength(held); i++) {
                parts.add(java.lang.reflect.Array.get(held, i));
            }
        }
        for (int i = 0; i < parts.size(); i++) {
            Object part = parts.get(i);
            parts.set(
                    i,
                    part == null
                            ? null
                            : value(part, type.child(i % type.children().size())));
        }
        return type.is(Kind.MAP) ? Casting.map(parts) : parts;
    }
}
