package dev.ferry.consumer.jdbc;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A column as a driver describes it. Its values are checked, since not every database holds them to that type. */
record StandardColumn(
        String name, String typeName, @Nullable Type type, String selected, boolean isPadded) implements Column {
    private static final int MICROSECONDS = 6;
    private static final int NANOSECONDS = 9;

    static StandardColumn of(ResultSetMetaData columns, int index, Vendor vendor) throws SQLException {
        String name = columns.getColumnLabel(index);
        int code = columns.getColumnType(index);
        return new StandardColumn(
                name,
                columns.getColumnTypeName(index),
                type(columns, index),
                vendor.quoted(List.of(name)),
                code == Types.CHAR || code == Types.NCHAR);
    }

    private static @Nullable Type type(ResultSetMetaData columns, int index) throws SQLException {
        String name = columns.getColumnTypeName(index).toUpperCase(Locale.ROOT);
        boolean unsigned = name.contains("UNSIGNED");
        int scale = columns.getScale(index);
        int subseconds = scale > MICROSECONDS ? NANOSECONDS : MICROSECONDS;
        return switch (columns.getColumnType(index)) {
            case Types.BOOLEAN -> Type.BOOLEAN;
            case Types.BIT -> columns.getPrecision(index) <= 1 ? Type.BOOLEAN : null;
            case Types.TINYINT -> Type.I16;
            case Types.SMALLINT -> unsigned ? Type.I32 : Type.I16;
            case Types.INTEGER -> unsigned ? Type.I64 : Type.I32;
            case Types.BIGINT -> unsigned ? Type.decimal(20, 0) : Type.I64;
            // Some drivers say FLOAT for four bytes, and others REAL for eight.
            case Types.REAL, Types.FLOAT, Types.DOUBLE ->
                Float.class.getName().equals(columns.getColumnClassName(index)) ? Type.FP32 : Type.FP64;
            case Types.DECIMAL, Types.NUMERIC -> Stored.decimal(columns.getPrecision(index), scale);
            case Types.CHAR,
                    Types.NCHAR,
                    Types.VARCHAR,
                    Types.NVARCHAR,
                    Types.LONGVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.CLOB,
                    Types.NCLOB -> Type.STRING;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                name.equals("UUID") ? Type.UUID : Type.BINARY;
            case Types.DATE -> Type.DATE;
            case Types.TIME -> Type.time(subseconds);
            case Types.TIMESTAMP -> Type.timestamp(subseconds);
            case Types.TIMESTAMP_WITH_TIMEZONE -> Type.timestampTz(subseconds);
            default -> name.equals("UUID") ? Type.UUID : null;
        };
    }

    /** Times are asked for in the classes of {@code java.time}, which the JVM's zone has no part in. */
    @Nullable
    Object fetch(ResultSet row, int index) throws SQLException {
        Kind kind = Objects.requireNonNull(type).kind();
        return switch (kind) {
            case DATE, TIME, TIMESTAMP -> {
                // A driver that is asked for a class may convert its own value by way of the Julian calendar.
                // Where the database keeps text or a number, it may misread the one and must guess the other's unit.
                Object own = row.getObject(index);
                boolean isAsStored = own == null || own instanceof String || own instanceof Number;
                yield isAsStored || kind.valueClass().isInstance(own) ? own : row.getObject(index, kind.valueClass());
            }
            case TIMESTAMP_TZ -> row.getObject(index, OffsetDateTime.class);
            case STRING -> row.getString(index);
            case BINARY -> {
                byte[] bytes = row.getBytes(index);
                yield bytes == null ? null : ByteString.copyFrom(bytes);
            }
            default -> row.getObject(index);
        };
    }

    @Override
    public @Nullable Object value(Object fetched, Type wanted) {
        Type stored = Objects.requireNonNull(type);
        Object value = fetched instanceof OffsetDateTime moment ? moment.toInstant() : fetched;
        if (isPadded) {
            value = Stored.unpadded((String) value);
        }
        if (Values.fits(value, stored)) {
            return Conversions.convert(value, stored, wanted);
        }
        if ((value instanceof Number && (stored.kind().isNumeric() || stored.is(Kind.BOOLEAN)))
                || value instanceof String
                || value instanceof Temporal) {
            return Conversions.parse(value.toString(), wanted);
        }
        throw new IllegalArgumentException("the driver gave a " + value.getClass());
    }

    /** Only whole numbers are sure to compare alike everywhere. */
    @Override
    public Optional<Sql> test(Condition.Test test) {
        List<@Nullable Object> values = test.values().stream()
                .<@Nullable Object>map(
                        value -> value instanceof Number number ? Conversions.exactly(number, Type.I64) : null)
                .toList();
        return Objects.requireNonNull(type).kind().isInteger() && !values.contains(null)
                ? Optional.of(Sql.test(selected, test.operator(), "?", values))
                : Optional.empty();
    }
}
