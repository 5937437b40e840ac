package dev.ferry.consumer.duckdb.internal.dialect;

import dev.ferry.consumer.sql.Labels;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The DuckDB type of each of the plan's types. Two kinds differ inside a query. A struct is a tuple there, as DuckDB
 * matches fields by name and a plan by position. A compound interval is its months and seconds, as DuckDB takes a
 * month for 30 days when it compares.
 */
final class SqlTypes {
    static final int MICRO_DIGITS = 6;
    static final int NANO_DIGITS = 9;
    static final String SECONDS = "DECIMAL(28,9)";

    private SqlTypes() {}

    /** The type in tables and results. */
    static String stored(Type type) {
        return name(type, true);
    }

    /** The type inside a query. */
    static String computed(Type type) {
        return name(type, false);
    }

    /** Whether the type has more digits of a second than DuckDB's usual types. */
    static boolean hasNanos(Type type) {
        return type.kind().hasSubseconds() && type.precision() > MICRO_DIGITS;
    }

    static int bits(Type integer) {
        return switch (integer.kind()) {
            case I8 -> Byte.SIZE;
            case I16 -> Short.SIZE;
            case I32 -> Integer.SIZE;
            default -> Long.SIZE;
        };
    }

    static String decimal(int precision, int scale) {
        return "DECIMAL(" + precision + "," + scale + ")";
    }

    private static String name(Type type, boolean stored) {
        if (type.kind().hasSubseconds() && type.precision() > NANO_DIGITS) {
            throw FerryException.unsupported(
                    "DuckDB cannot hold " + type.label() + ": it keeps at most 9 digits of a second");
        }
        boolean nanos = hasNanos(type);
        return switch (type.kind()) {
            case BOOLEAN -> "BOOLEAN";
            case I8 -> "TINYINT";
            case I16 -> "SMALLINT";
            case I32 -> "INTEGER";
            case I64 -> "BIGINT";
            case FP32 -> "FLOAT";
            case FP64 -> "DOUBLE";
            case DECIMAL -> decimal(type.precision(), type.scale());
            case STRING, VARCHAR, FIXED_CHAR -> "VARCHAR";
            case BINARY, FIXED_BINARY -> "BLOB";
            case DATE -> "DATE";
            case TIME -> nanos ? "TIME_NS" : "TIME";
            case TIMESTAMP -> nanos ? "TIMESTAMP_NS" : "TIMESTAMP";
            case TIMESTAMP_TZ -> nanos ? "TIMESTAMPTZ_NS" : "TIMESTAMPTZ";
            case INTERVAL_YEAR -> "INTERVAL";
            case INTERVAL_DAY -> nanos ? SECONDS : "INTERVAL";
            case INTERVAL_COMPOUND -> stored && !nanos ? "INTERVAL" : "STRUCT(months INTEGER, seconds " + SECONDS + ")";
            case UUID -> "UUID";
            case LIST -> name(type.child(0), stored) + "[]";
            case MAP -> "MAP(" + name(type.child(0), stored) + ", " + name(type.child(1), stored) + ")";
            case STRUCT -> struct(type, stored);
            case FUNCTION, UNBOUND ->
                throw FerryException.unsupported("DuckDB has no values of the type " + type.label());
        };
    }

    private static String struct(Type type, boolean stored) {
        int size = type.children().size();
        List<String> names = Labels.distinct(
                IntStream.range(0, size).mapToObj(type::fieldName).toList());
        List<String> fields = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            fields.add((stored ? Quoting.identifier(names.get(i)) + " " : "") + name(type.child(i), stored));
        }
        return size == 0 ? "STRUCT" : (stored ? "STRUCT(" : "TUPLE(") + String.join(", ", fields) + ")";
    }
}
