package dev.ferry.consumer.spark.internal.dialect;

import dev.ferry.consumer.sql.Labels;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The Spark type that holds each of a plan's types. */
public final class SqlTypes {
    /** Holds what Spark has no type for: a time of day, and a timestamp or an interval with nanoseconds. */
    static final String SECONDS = "DECIMAL(24,9)";

    static final int MICRO_DIGITS = 6;
    static final int NANO_DIGITS = 9;

    private SqlTypes() {}

    public static String of(Type type) {
        if (type.kind().hasSubseconds() && type.precision() > NANO_DIGITS) {
            throw FerryException.unsupported(
                    "Spark cannot hold " + type.label() + ": 9 digits of a second are the most");
        }
        return isSeconds(type)
                ? SECONDS
                : switch (type.kind()) {
                    case BOOLEAN -> "BOOLEAN";
                    case I8 -> "TINYINT";
                    case I16 -> "SMALLINT";
                    case I32 -> "INT";
                    case I64 -> "BIGINT";
                    case FP32 -> "FLOAT";
                    case FP64 -> "DOUBLE";
                    case DECIMAL -> "DECIMAL(" + type.precision() + "," + type.scale() + ")";
                    case STRING, VARCHAR, FIXED_CHAR, UUID -> "STRING";
                    case BINARY, FIXED_BINARY -> "BINARY";
                    case DATE -> "DATE";
                    case TIMESTAMP -> "TIMESTAMP_NTZ";
                    case TIMESTAMP_TZ -> "TIMESTAMP_LTZ";
                    case INTERVAL_YEAR -> "INTERVAL YEAR TO MONTH";
                    case INTERVAL_DAY -> "INTERVAL DAY TO SECOND";
                    case INTERVAL_COMPOUND -> "STRUCT<months: INT, seconds: " + SECONDS + ">";
                    case LIST -> "ARRAY<" + of(type.child(0)) + ">";
                    case MAP -> "MAP<" + of(type.child(0)) + ", " + of(type.child(1)) + ">";
                    case STRUCT ->
                        IntStream.range(0, type.children().size())
                                .mapToObj(i -> field(i) + ": " + of(type.child(i)))
                                .collect(Collectors.joining(", ", "STRUCT<", " >"));
                    default -> throw FerryException.unsupported("Spark has no type for " + type.label());
                };
    }

    /** Whether a value is a decimal count of seconds: since midnight, since 1970, or in the interval. */
    public static boolean isSeconds(Type type) {
        return type.is(Kind.TIME)
                || (type.kind().hasSubseconds() && !type.is(Kind.INTERVAL_COMPOUND) && type.precision() > MICRO_DIGITS);
    }

    /** Spark tells structs apart by their fields' names and a plan does not, so inside a query they are numbered. */
    static String field(int index) {
        return "f" + index;
    }

    /** The type in a result, where a struct's fields have their names. */
    public static String named(Type type) {
        return switch (type.kind()) {
            case LIST -> "ARRAY<" + named(type.child(0)) + ">";
            case MAP -> "MAP<" + named(type.child(0)) + ", " + named(type.child(1)) + ">";
            case STRUCT -> {
                List<String> names =
                        Labels.distinct(IntStream.range(0, type.children().size())
                                .mapToObj(type::fieldName)
                                .toList());
                yield IntStream.range(0, names.size())
                        .mapToObj(i -> Literals.identifier(names.get(i)) + ": " + named(type.child(i)))
                        .collect(Collectors.joining(", ", "STRUCT<", " >"));
            }
            default -> of(type);
        };
    }

    static int bits(Type type) {
        return switch (type.kind()) {
            case I8 -> Byte.SIZE;
            case I16 -> Short.SIZE;
            case I32 -> Integer.SIZE;
            default -> Long.SIZE;
        };
    }

    /** How many digits a value of the integer or decimal type may have before the point. */
    static int wholeDigits(Type type) {
        return type.is(Kind.DECIMAL)
                ? type.precision() - type.scale()
                : BigInteger.ONE.shiftLeft(bits(type) - 1).toString().length();
    }

    static boolean isMoment(Type type) {
        return type.is(Kind.DATE) || type.is(Kind.TIMESTAMP) || type.is(Kind.TIMESTAMP_TZ);
    }
}
