package dev.ferry.consumer.spark.internal.dialect;

import static dev.ferry.consumer.spark.internal.dialect.Snippets.let;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.sql;

import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.util.function.UnaryOperator;

/** Converts dates, times and lengths of time to and from exact counts of seconds, in which they all compute alike. */
final class Seconds {
    static final Sql DAY = Sql.number(86_400);
    static final Type LOCAL = Type.timestamp(SqlTypes.MICRO_DIGITS);

    private Seconds() {}

    static Sql of(Sql value, Type type) {
        if (SqlTypes.isSeconds(type)) {
            return value;
        }
        return switch (type.kind()) {
            case DATE -> fit(sql("unix_date($0) * 86400L", value));
            case INTERVAL_DAY -> fit(Snippets.cast(value, "INTERVAL SECOND"));
            default -> fit(sql("CAST(unix_micros(CAST($0 AS TIMESTAMP_LTZ)) AS DECIMAL(19,0)) * 0.000001BD", value));
        };
    }

    /** The seconds must have no more digits than the type, unless that is a date. */
    static Sql to(Sql seconds, Type type) {
        if (SqlTypes.isSeconds(type)) {
            return fit(seconds);
        }
        return Snippets.cast(
                type.is(Kind.INTERVAL_DAY)
                        ? Snippets.cast(seconds, "INTERVAL SECOND")
                        : sql("timestamp_micros(CAST(floor($0 * 1000000BD) AS BIGINT))", fit(seconds)),
                type);
    }

    static Sql fit(Sql seconds) {
        return Snippets.cast(seconds, SqlTypes.SECONDS);
    }

    /** Drops the digits that the type lacks: toward the past for a point in time, and toward zero for a length. */
    static Sql truncate(Sql seconds, Type type) {
        Sql unit = Sql.atom(BigDecimal.ONE.movePointLeft(type.precision()).toPlainString() + "BD");
        return fit(sql(type.kind().isInterval() ? "$0 - $0 % $1" : "$0 - pmod($0, $1)", seconds, unit));
    }

    /** What a clock in UTC shows, as a TIMESTAMP_NTZ without the nanoseconds. A time is on the first day of 1970. */
    static Sql clock(Sql value, Type type) {
        return SqlTypes.isSeconds(type) ? to(value, LOCAL) : Snippets.cast(value, LOCAL);
    }

    /** Moves a date or a timestamp as the change moves its {@link #clock}. */
    static Sql moved(Sql value, Type from, Type to, UnaryOperator<Sql> change) {
        if (!SqlTypes.isSeconds(from)) {
            Sql result = change.apply(clock(value, from));
            return SqlTypes.isSeconds(to) ? of(result, LOCAL) : Snippets.cast(result, to);
        }
        return let(
                value,
                bound -> fit(sql("$0 + pmod($1, 0.000001BD)", of(change.apply(clock(bound, from)), LOCAL), bound)));
    }

    /** What the zone's clocks show when those of UTC show this. */
    static Sql inZone(Sql clock, Sql zone) {
        return sql("convert_timezone('UTC', $0, $1)", zone, clock);
    }

    /** The reverse. Of the two instants that a repeated time stands for, Spark takes the first and a plan the last. */
    static Sql fromZone(Sql clock, Sql zoneName) {
        return let(
                clock,
                zoneName,
                (local, zone) -> let(sql("convert_timezone($0, 'UTC', $1)", zone, local), first -> {
                    Sql nextDay = sql("$0 + INTERVAL '1' DAY", first);
                    return let(
                            sql("$0 - ($1 - $2)", local, inZone(nextDay, zone), nextDay),
                            last -> sql(
                                    "CASE WHEN $0 = $1 THEN $2 ELSE $3 END", inZone(last, zone), local, last, first));
                }));
    }
}
