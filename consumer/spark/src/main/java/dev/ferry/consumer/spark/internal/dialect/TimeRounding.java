package dev.ferry.consumer.spark.internal.dialect;

import static dev.ferry.consumer.spark.internal.dialect.Snippets.let;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.sql;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.textOf;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rounds a date or a time to a multiple of a unit, in seconds. Days and longer are counted on its zone's clock. */
final class TimeRounding {
    private static final Map<String, String> UNIT_SECONDS = Map.of(
            "WEEK",
            "604800",
            "DAY",
            "86400",
            "HOUR",
            "3600",
            "MINUTE",
            "60",
            "SECOND",
            "1",
            "MILLISECOND",
            "0.001",
            "MICROSECOND",
            "0.000001");

    private static final Set<String> ON_THE_CLOCK = Set.of("YEAR", "MONTH", "WEEK", "DAY");
    private static final Type EXACT = Type.timestamp(SqlTypes.NANO_DIGITS);

    private final CallSite call;
    private final @Nullable Sql zone;

    private TimeRounding(CallSite call) {
        this.call = call;
        this.zone = DateTimeRows.zone(call, 2);
    }

    static Sql round(CallSite call) {
        return new TimeRounding(call).round();
    }

    private Sql round() {
        Type type = call.result();
        boolean onClock = ON_THE_CLOCK.contains(call.enums().get(1));
        Sql rounded = let(Seconds.of(call.argument(0), type), instant -> {
            Sql origin = call.name().equals("round_temporal")
                    ? Seconds.of(call.argument(call.arguments().size() - 1), type)
                    : toInstant(let(toClock(instant), this::calendarOrigin));
            return onClock
                    ? toInstant(let(toClock(instant), toClock(origin), this::between))
                    : let(origin, start -> between(instant, start));
        });
        return Seconds.to(
                Seconds.truncate(type.is(Kind.TIME) ? sql("pmod($0, $1)", rounded, Seconds.DAY) : rounded, type), type);
    }

    private Sql toClock(Sql seconds) {
        Sql name = zone;
        return name == null ? seconds : Seconds.moved(seconds, EXACT, EXACT, clock -> Seconds.inZone(clock, name));
    }

    private Sql toInstant(Sql seconds) {
        Sql name = zone;
        return name == null ? seconds : Seconds.moved(seconds, EXACT, EXACT, clock -> Seconds.fromZone(clock, name));
    }

    private Sql calendarOrigin(Sql seconds) {
        String unit = call.enums().get(2);
        Sql day = Seconds.to(seconds, Type.DATE);
        return switch (unit) {
            case "YEAR", "MONTH" -> Seconds.of(sql("trunc($0, $1)", day, textOf(unit)), Type.DATE);
            case "MONDAY_WEEK", "ISO_WEEK" -> Seconds.of(sql("date_sub($0, weekday($0))", day), Type.DATE);
            case "SUNDAY_WEEK", "US_WEEK" -> Seconds.of(sql("date_sub($0, dayofweek($0) - 1)", day), Type.DATE);
            default -> Seconds.fit(sql("$0 - pmod($0, $1)", seconds, Sql.atom(UNIT_SECONDS.get(unit) + "BD")));
        };
    }

    /** Finds the multiples at or before the time and after it, and takes one. */
    private Sql between(Sql time, Sql origin) {
        String unit = call.enums().get(1);
        Sql multiple = Snippets.atLeast(call.argument(1), 1, "the multiple of " + call.name() + " must be at least 1");
        if (UNIT_SECONDS.containsKey(unit)) {
            return let(
                    Seconds.fit(sql("$0 * $1", multiple, Sql.atom(UNIT_SECONDS.get(unit) + "BD"))),
                    step -> let(
                            Seconds.fit(sql("$0 - pmod($0 - $1, $2)", time, origin, step)),
                            before -> choose(time, before, sql("$0 + $1", before, step))));
        }
        UnaryOperator<Sql> month = seconds -> sql("year($0) * 12L + month($0)", Seconds.to(seconds, Type.DATE));
        UnaryOperator<Sql> after = months ->
                Seconds.moved(origin, EXACT, EXACT, clock -> sql("$0 + CAST($1 AS INTERVAL MONTH)", clock, months));
        Sql whole = let(
                sql("$0 - $1", month.apply(time), month.apply(origin)),
                months -> sql("$0 - IF($1 > $2, 1, 0)", months, after.apply(months), time));
        return let(
                sql("$0 * $1", multiple, Sql.number(unit.equals("YEAR") ? 12 : 1)),
                step -> let(
                        sql("$0 - pmod($0, $1)", whole, step),
                        months -> choose(time, after.apply(months), after.apply(sql("$0 + $1", months, step)))));
    }

    private Sql choose(Sql time, Sql before, Sql after) {
        return Seconds.fit(sql(
                switch (call.enums().get(0)) {
                    case "FLOOR" -> "$1";
                    case "CEIL" -> "IF($0 = $1, $1, $2)";
                    case "ROUND_TIE_UP" -> "IF($0 - $1 < $2 - $0, $1, $2)";
                    default -> "IF($0 - $1 <= $2 - $0, $1, $2)";
                },
                time,
                before,
                after));
    }
}
