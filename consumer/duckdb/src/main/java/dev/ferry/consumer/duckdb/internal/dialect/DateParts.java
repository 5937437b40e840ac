package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.let;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.Locale;

/** The parts of a date or a time. */
final class DateParts {
    private static final String SUNDAY = "CAST($0 AS DATE) - CAST(dayofweek($0) AS INTEGER)";
    private static final String MONDAY = "CAST($0 AS DATE) - CAST(isodow($0) - 1 AS INTEGER)";

    private DateParts() {}

    static Sql extract(CallSite site) {
        String part = site.enums().get(0);
        Type type = site.type(0);
        Sql value =
                switch (part) {
                    case "TIMEZONE_OFFSET" -> Zones.offsetSeconds(site.argument(0), type, site.argument(1));
                    case "UNIX_TIME" -> let(site, DateParts::unixTime);
                    case "MILLISECOND" -> sql("$0 // 1000000", nanoOfSecond(site));
                    case "MICROSECOND" -> sql("$0 // 1000 % 1000", nanoOfSecond(site));
                    case "NANOSECOND" -> sql("$0 % 1000", nanoOfSecond(site));
                    case "PICOSECOND" -> sql("$0 * 0", nanoOfSecond(site));
                    case "SUBSECOND" -> sql("$0 // 1000", nanoOfSecond(site));
                    default -> sql(calendarPart(part), calendar(site));
                };
        return site.enums().contains("ZERO") ? sql("$0 - 1", value) : value;
    }

    /** A week belongs to the year of its first day, or in the ISO and US calendars to that of its middle day. */
    private static String calendarPart(String part) {
        return switch (part) {
            case "ISO_YEAR" -> "isoyear($0)";
            case "US_YEAR" -> "year(" + SUNDAY + " + 3)";
            case "DAY_OF_YEAR" -> "dayofyear($0)";
            case "MONDAY_DAY_OF_WEEK" -> "isodow($0)";
            case "SUNDAY_DAY_OF_WEEK" -> "dayofweek($0) + 1";
            case "MONDAY_WEEK" -> "(dayofyear(" + MONDAY + ") + 6) // 7";
            case "SUNDAY_WEEK" -> "(dayofyear(" + SUNDAY + ") + 6) // 7";
            case "ISO_WEEK" -> "week($0)";
            case "US_WEEK" -> "(dayofyear(" + SUNDAY + " + 3) + 6) // 7";
            case "YEAR", "QUARTER", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND" ->
                part.toLowerCase(Locale.ROOT) + "($0)";
            default -> throw FerryException.unsupported("extract has no part " + part);
        };
    }

    private static Sql calendar(CallSite call) {
        return Ticks.calendar(DateTimeRows.local(call, 1), Zones.localType(call.type(0)));
    }

    private static Sql nanoOfSecond(CallSite call) {
        Type type = call.type(0);
        Sql ticks = Ticks.floorMod(Ticks.of(DateTimeRows.local(call, 1), type), Sql.number(Ticks.perSecond(type)));
        return SqlTypes.hasNanos(type) ? ticks : sql("$0 * 1000", ticks);
    }

    /** The zone changes nothing, but a null or unknown one still counts. */
    private static Sql unixTime(CallSite call) {
        Sql seconds =
                Ticks.floorDiv(Ticks.of(call.argument(0), call.type(0)), Sql.number(Ticks.perSecond(call.type(0))));
        return call.arguments().size() == 1 ? seconds : Snippets.strict(List.of(DateTimeRows.local(call, 1)), seconds);
    }

    static Sql extractBoolean(CallSite call) {
        if (call.enums().get(0).equals("IS_DST")) {
            return Zones.isDaylightSaving(call);
        }
        return sql("$0 % 4 = 0 AND ($0 % 100 <> 0 OR $0 % 400 = 0)", sql("year($0)", calendar(call)));
    }
}
