package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.fail;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.let;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.textOf;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rounds a date or a time to a multiple of a unit. Days and longer are counted on the zone's wall clock. */
final class TimeRounding {
    private final CallSite call;
    private final Type type;
    private final String unit;
    private final boolean onWallClock;

    private TimeRounding(CallSite call) {
        this.call = call;
        this.type = call.type(0);
        this.unit = call.enums().get(1);
        this.onWallClock = type.is(Kind.TIMESTAMP_TZ) && (micros(unit) == 0 || micros(unit) >= micros("DAY"));
    }

    /** The arguments are the value, the multiple, the zone of an instant, and the origin. */
    static Sql fromOrigin(CallSite call) {
        TimeRounding rounding = new TimeRounding(call);
        return rounding.round(rounding.ticks(call.argument(call.arguments().size() - 1)));
    }

    /** The origin is the start of the year, month, week and so on that the value is in. */
    static Sql fromCalendar(CallSite call) {
        Type type = call.type(0);
        TimeRounding rounding = new TimeRounding(call);
        String origin = call.enums().get(2);
        String unit = rounding.truncation(origin);
        if (unit != null) {
            Sql start = sql("date_trunc($0, $1)", textOf(unit), DateTimeRows.local(call, 2));
            return type.is(Kind.TIMESTAMP) ? start : Zones.toInstant(start, type, call.argument(2));
        }
        Sql wallClock = DateTimeRows.local(call, 2);
        if (micros(origin) != 0 && micros(origin) < micros("DAY")) {
            // Counted back from the instant, as the start of an hour that the clock repeats is ambiguous.
            Sql past = Ticks.floorMod(Ticks.of(wallClock, type), Sql.number(length(origin, type)));
            return rounding.round(sql("$0 - $1", rounding.ticks(call.argument(0)), past));
        }
        Sql start =
                switch (origin) {
                    case "YEAR", "MONTH", "DAY" ->
                        sql("date_trunc($0, $1)", textOf(origin), timestamp(wallClock, type));
                    case "SUNDAY_WEEK", "US_WEEK" ->
                        sql("date_trunc('week', $0 + to_days(1)) - to_days(1)", timestamp(wallClock, type));
                    default -> sql("date_trunc('week', $0)", timestamp(wallClock, type));
                };
        Sql ticks = Ticks.wide(start, Type.timestamp(0), type);
        if (type.is(Kind.TIMESTAMP_TZ) && !rounding.onWallClock) {
            ticks = rounding.ticks(
                    Zones.toInstant(Ticks.toValue(ticks, Zones.localType(type)), type, call.argument(2)));
        }
        return rounding.round(ticks);
    }

    /** The unit of DuckDB's much faster {@code date_trunc}, where that gives the same answer. */
    private @Nullable String truncation(String origin) {
        boolean onPlainClock = type.is(Kind.TIMESTAMP)
                || (type.is(Kind.TIMESTAMP_TZ)
                        && Objects.equals(call.argument(2).value(), "UTC"));
        if (!onPlainClock || SqlTypes.hasNanos(type) || !call.enums().get(0).equals("FLOOR")) {
            return null;
        }
        return switch (Snippets.whole(call.argument(1)) + " " + unit + " " + origin) {
            case "1 YEAR YEAR",
                    "1 MONTH YEAR",
                    "1 WEEK MONDAY_WEEK",
                    "1 DAY MONTH",
                    "1 HOUR DAY",
                    "1 MINUTE DAY",
                    "1 SECOND DAY" -> unit;
            case "3 MONTH YEAR" -> "QUARTER";
            default -> null;
        };
    }

    private static Sql timestamp(Sql wallClock, Type type) {
        return Ticks.timestamp(Ticks.of(wallClock, type), type);
    }

    /** The unit's length, or zero for one that has none. */
    private static long micros(String unit) {
        return switch (unit) {
            case "MICROSECOND" -> 1;
            case "MILLISECOND" -> 1000;
            case "SECOND" -> 1_000_000;
            case "MINUTE" -> 60_000_000;
            case "HOUR" -> 3_600_000_000L;
            case "DAY" -> 86_400_000_000L;
            case "WEEK" -> 604_800_000_000L;
            default -> 0;
        };
    }

    private static long length(String unit, Type type) {
        return micros(unit) * (SqlTypes.hasNanos(type) ? 1000 : 1);
    }

    private Sql ticks(Sql value) {
        return Ticks.wide(onWallClock ? Zones.toLocal(value, type, call.argument(2)) : value, type);
    }

    /** The origin is in {@link #ticks}. */
    private Sql round(Sql origin) {
        Sql multiple = Snippets.isAtLeast(call.argument(1), 1)
                ? call.argument(1)
                : sql(
                        "CASE WHEN $0 < 1 THEN $1 ELSE $0 END",
                        call.argument(1),
                        fail("the multiple to round to is less than 1"));
        Sql rounded = let(
                List.of(ticks(call.argument(0)), origin, Integers.wide(multiple)),
                bound -> micros(unit) == 0
                        ? toMonths(bound.get(0), bound.get(1), bound.get(2))
                        : toLength(bound.get(0), bound.get(1), bound.get(2)));
        // A multiple can have more digits of a second than the type.
        Type exact = type.is(Kind.DATE)
                ? type
                : Type.of(
                        Zones.localType(type).kind(),
                        SqlTypes.hasNanos(type) ? SqlTypes.NANO_DIGITS : SqlTypes.MICRO_DIGITS);
        Sql value = Ticks.toValue(
                rounded, micros(unit) == 0 || micros(unit) >= micros("SECOND") ? Zones.localType(type) : exact);
        if (micros(unit) != 0 && micros(unit) < micros("SECOND")) {
            value = new Casting(false).cast(value, exact, Zones.localType(type));
        }
        if (!type.is(Kind.TIMESTAMP_TZ)) {
            return value;
        }
        return onWallClock
                ? Zones.toInstant(value, type, call.argument(2))
                : Snippets.strict(
                        List.of(DateTimeRows.local(call, 2)), Ticks.convert(value, Zones.localType(type), type));
    }

    private Sql toLength(Sql value, Sql origin, Sql multiple) {
        return let(
                sql("$0 * $1", multiple, Sql.number(length(unit, type))),
                step -> let(
                        sql("$0 - $1", value, Ticks.floorMod(sql("$0 - $1", value, origin), step)),
                        earlier -> choose(value, earlier, sql("$0 + $1", earlier, step))));
    }

    private Sql toMonths(Sql value, Sql origin, Sql multiple) {
        Sql step = sql(unit.equals("YEAR") ? "$0 * 12" : "$0", multiple);
        UnaryOperator<Sql> after =
                steps -> Ticks.plusMonths(origin, sql("to_months(CAST($0 * $1 AS INTEGER))", steps, step), type);
        Sql months = sql("date_diff('month', $0, $1)", Ticks.timestamp(origin, type), Ticks.timestamp(value, type));
        return let(
                Ticks.floorDiv(months, step),
                guess -> let(
                        sql("$0 - CAST($1 - $2 > 0 AS INTEGER)", guess, after.apply(guess), value),
                        steps -> choose(value, after.apply(steps), after.apply(sql("$0 + 1", steps)))));
    }

    private Sql choose(Sql value, Sql earlier, Sql later) {
        String template =
                switch (call.enums().get(0)) {
                    case "FLOOR" -> "$1";
                    case "CEIL" -> "CASE WHEN $0 - $1 = 0 THEN $1 ELSE $2 END";
                    case "ROUND_TIE_DOWN" -> "CASE WHEN 2 * $0 - $1 - $2 <= 0 THEN $1 ELSE $2 END";
                    default -> "CASE WHEN 2 * $0 - $1 - $2 < 0 THEN $1 ELSE $2 END";
                };
        return sql(template, value, earlier, later);
    }
}
