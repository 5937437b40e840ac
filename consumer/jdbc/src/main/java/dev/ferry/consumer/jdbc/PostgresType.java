package dev.ferry.consumer.jdbc;

import dev.ferry.plans.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A type of PostgreSQL's that is neither a domain nor an array.
 *
 * @param name as in {@code pg_type}, or {@code enum}
 */
record PostgresType(String name, Type type) {
    private static final int MICROSECONDS = 6;
    private static final int MODIFIER_OFFSET = 4;
    private static final int SCALE_BITS = 11;

    /** Null for a type that Substrait lacks. */
    static @Nullable PostgresType of(String name, int modifier) {
        Type type =
                switch (name) {
                    case "bool" -> Type.BOOLEAN;
                    case "int2" -> Type.I16;
                    case "int4" -> Type.I32;
                    case "int8", "oid" -> Type.I64;
                    case "float4" -> Type.FP32;
                    case "float8" -> Type.FP64;
                    case "numeric" -> decimal(modifier - MODIFIER_OFFSET);
                    case "text", "varchar", "bpchar", "name", "char", "citext", "enum", "json", "jsonb", "xml" ->
                        Type.STRING;
                    case "bytea" -> Type.BINARY;
                    case "uuid" -> Type.UUID;
                    case "date" -> Type.DATE;
                    case "time" -> Type.time(MICROSECONDS);
                    case "timestamp" -> Type.timestamp(MICROSECONDS);
                    case "timestamptz" -> Type.timestampTz(MICROSECONDS);
                    case "interval" -> Type.intervalCompound(MICROSECONDS);
                    default -> null;
                };
        return type == null ? null : new PostgresType(name, type);
    }

    /** The precision is in the upper half, and the scale, with its sign, in the lowest bits. */
    private static Type decimal(int digits) {
        return Stored.decimal(
                digits >> Short.SIZE, digits << (Integer.SIZE - SCALE_BITS) >> (Integer.SIZE - SCALE_BITS));
    }
}
