package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.let;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;

import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;

/**
 * Dates, times and lengths of time as whole numbers: nanoseconds for a type that has them, and else microseconds.
 * DuckDB's own arithmetic drops nanoseconds, and on an instant it depends on the session's time zone.
 */
final class Ticks {
    private static final long SECONDS_PER_DAY = 86_400;

    private Ticks() {}

    static long perSecond(Type type) {
        return SqlTypes.hasNanos(type) ? 1_000_000_000 : 1_000_000;
    }

    static long perDay(Type type) {
        return perSecond(type) * SECONDS_PER_DAY;
    }

    /** The ticks since 1970 or midnight, or the ticks in a day interval. */
    static Sql of(Sql value, Type type) {
        if (!SqlTypes.hasNanos(type)) {
            return sql("epoch_us($0)", value);
        }
        return sql(type.is(Kind.INTERVAL_DAY) ? "CAST($0 * 1000000000 AS HUGEINT)" : "epoch_ns($0)", value);
    }

    /** As a HUGEINT, with which no arithmetic on times overflows. */
    static Sql wide(Sql value, Type type) {
        return Snippets.cast(of(value, type), "HUGEINT");
    }

    /** In the ticks of another type, which are no longer than the value's own. */
    static Sql wide(Sql value, Type type, Type unit) {
        return perSecond(type) == perSecond(unit) ? wide(value, type) : sql("$0 * 1000", wide(value, type));
    }

    /** The value that has these ticks. A time goes round at midnight, and a date drops the time of day. */
    static Sql toValue(Sql ticks, Type type) {
        boolean nanos = SqlTypes.hasNanos(type);
        if (nanos && type.is(Kind.INTERVAL_DAY)) {
            return seconds(ticks);
        }
        Sql count = Snippets.cast(ticks, "BIGINT");
        return switch (type.kind()) {
            case INTERVAL_DAY -> sql("to_microseconds($0)", count);
            case TIMESTAMP -> sql(nanos ? "make_timestamp_ns($0)" : "make_timestamp($0)", count);
            case TIMESTAMP_TZ -> sql(nanos ? "timezone('UTC', make_timestamp_ns($0))" : "make_timestamptz($0)", count);
            default -> Snippets.cast(sql(nanos ? "make_timestamp_ns($0)" : "make_timestamp($0)", count), type);
        };
    }

    static Sql seconds(Sql nanos) {
        return sql("CAST(CAST($0 AS DECIMAL(28,0)) * 0.000000001 AS " + SqlTypes.SECONDS + ")", nanos);
    }

    static Sql months(Sql interval) {
        return sql("CAST(year($0) * 12 + month($0) AS INTEGER)", interval);
    }

    /** The remainder that has the sign of the divisor, which is positive. */
    static Sql floorMod(Sql dividend, Sql divisor) {
        return sql("($0 % $1 + $1) % $1", dividend, divisor);
    }

    static Sql floorDiv(Sql dividend, Sql divisor) {
        return sql("$0 // $1 - CAST($0 % $1 < 0 AS INTEGER)", dividend, divisor);
    }

    /** The value as another type or precision, without the digits that it lacks: a moment rounds down, a length in. */
    static Sql convert(Sql value, Type from, Type to) {
        Sql ticks = of(value, from);
        int digits = to.is(Kind.DATE) ? SqlTypes.MICRO_DIGITS : to.precision();
        if (from.precision() > digits) {
            Sql unit = Sql.number(perSecond(from) * Values.nanosPerUnit(digits) / 1_000_000_000);
            ticks = let(
                    ticks,
                    all -> sql(
                            "$0 - $1",
                            all,
                            to.is(Kind.INTERVAL_DAY) ? sql("$0 % $1", all, unit) : floorMod(all, unit)));
        }
        if (SqlTypes.hasNanos(from) != SqlTypes.hasNanos(to)) {
            if (to.is(Kind.TIME)) {
                ticks = floorMod(ticks, Sql.number(perDay(from)));
            }
            ticks = sql(SqlTypes.hasNanos(to) ? "CAST($0 AS HUGEINT) * 1000" : "$0 // 1000", ticks);
        }
        return toValue(ticks, to);
    }

    /** A date or a timestamp in UTC, as a TIMESTAMP or DATE without nanoseconds, for DuckDB's calendar functions. */
    static Sql calendar(Sql value, Type type) {
        return SqlTypes.hasNanos(type) || type.is(Kind.TIMESTAMP_TZ)
                ? convert(value, type, Type.timestamp(SqlTypes.MICRO_DIGITS))
                : value;
    }

    /** The TIMESTAMP of ticks of the type. */
    static Sql timestamp(Sql ticks, Type type) {
        Sql micros = SqlTypes.hasNanos(type) ? floorDiv(ticks, Sql.number(1000)) : ticks;
        return sql("make_timestamp(CAST($0 AS BIGINT))", micros);
    }

    /** The ticks that are an interval of months later. */
    static Sql plusMonths(Sql ticks, Sql interval, Type type) {
        return let(ticks, interval, (start, months) -> {
            Sql micros = sql("CAST(epoch_us($0 + $1) AS HUGEINT)", timestamp(start, type), months);
            return SqlTypes.hasNanos(type) ? sql("$0 * 1000 + $1", micros, floorMod(start, Sql.number(1000))) : micros;
        });
    }
}
