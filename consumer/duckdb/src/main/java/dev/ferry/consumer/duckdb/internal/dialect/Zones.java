package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.fail;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.let;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Moves between instants and the wall clock of a named time zone. */
final class Zones {
    private Zones() {}

    /** The type of the wall clock's reading for an instant of this type, and any other type itself. */
    static Type localType(Type type) {
        return type.is(Kind.TIMESTAMP_TZ) ? Type.timestamp(type.precision()) : type;
    }

    static Sql toLocal(Sql instant, Type type, Sql zone) {
        return isUtc(zone)
                ? Ticks.convert(instant, type, localType(type))
                : sql("timezone($0, $1)", checked(zone), instant);
    }

    static Sql toInstant(Sql local, Type result, Sql zone) {
        return isUtc(zone)
                ? Ticks.convert(local, localType(result), result)
                : sql("timezone($0, $1)", checked(zone), local);
    }

    private static boolean isUtc(Sql zone) {
        return Objects.equals(zone.value(), "UTC");
    }

    /** DuckDB also takes abbreviations and offsets, some with the opposite sign. */
    private static Sql checked(Sql zone) {
        if (zone.value() instanceof String name) {
            return ZoneId.getAvailableZoneIds().contains(name)
                    ? zone
                    : Snippets.cast(fail("there is no time zone " + name), "VARCHAR");
        }
        return sql(
                "CASE WHEN NOT regexp_full_match($0, '[A-Za-z_]+(/[-+\\w]+)+|[A-Za-z]{4,}|UTC|GMT|[ECMW]ET|[EMH]ST|\\w{3}\\dDT')"
                        + " THEN error('there is no time zone ' || $0) ELSE $0 END",
                zone);
    }

    static Sql offsetSeconds(Sql instant, Type type, Sql zone) {
        return let(
                instant,
                zone,
                (at, name) -> sql(
                        "($0 - $1) // $2",
                        Ticks.of(toLocal(at, type, name), type),
                        Ticks.of(at, type),
                        Sql.number(Ticks.perSecond(type))));
    }

    /** Whether the offset differs from the zone's standard one, whose history DuckDB does not tell. */
    static Sql isDaylightSaving(CallSite site) {
        if (!(site.argument(1).value() instanceof String name)) {
            throw site.unsupported("IS_DST and a time zone that is not a constant");
        }
        if (!ZoneId.getAvailableZoneIds().contains(name)) {
            return Snippets.cast(fail("there is no time zone " + name), Type.BOOLEAN);
        }
        Type type = site.type(0);
        return let(site.argument(0), instant -> {
            Sql second = Ticks.floorDiv(Ticks.of(instant, type), Sql.number(Ticks.perSecond(type)));
            Sql standard = let(second, at -> standardOffset(ZoneId.of(name).getRules(), at));
            return Sql.compare(offsetSeconds(instant, type, site.argument(1)), "<>", standard);
        });
    }

    private static Sql standardOffset(ZoneRules rules, Sql second) {
        List<Long> marks = new ArrayList<>();
        for (ZoneOffsetTransition transition : rules.getTransitions()) {
            marks.add(transition.toEpochSecond());
        }
        marks.add((long) Integer.MAX_VALUE * 2);
        long known = marks.get(0) - 1;
        Sql offset = Sql.number(standardAt(rules, known));
        for (long mark : marks) {
            // The standard offset can also change between two changes of the clock.
            while (standardAt(rules, known) != standardAt(rules, mark)) {
                known = nextChange(rules, known, mark);
                offset = sql(
                        "CASE WHEN $0 >= $1 THEN $2 ELSE $3 END",
                        second,
                        Sql.number(known),
                        Sql.number(standardAt(rules, known)),
                        offset);
            }
            known = mark;
        }
        return offset;
    }

    private static long nextChange(ZoneRules rules, long from, long to) {
        long same = from;
        long changed = to;
        while (changed - same > 1) {
            long middle = same + (changed - same) / 2;
            if (standardAt(rules, middle) == standardAt(rules, from)) {
                same = middle;
            } else {
                changed = middle;
            }
        }
        return changed;
    }

    private static int standardAt(ZoneRules rules, long second) {
        return rules.getStandardOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
    }
}
