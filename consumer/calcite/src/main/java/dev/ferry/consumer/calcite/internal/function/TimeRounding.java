package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Casting;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;

/** Rounds a date or a time to a multiple of a unit. Days and longer are counted on the clock of its time zone. */
final class TimeRounding {
    private TimeRounding() {}

    static Object fromOrigin(Site site, Arguments a) {
        ZonedDateTime time = TimeFunctions.zoned(site, a, 2);
        ZonedDateTime origin =
                Casting.local(a.get(a.size() - 1)).atZone(ZoneOffset.UTC).withZoneSameInstant(time.getZone());
        return round(site, time, origin, a.integer(1));
    }

    static Object inCalendar(Site site, Arguments a) {
        ZonedDateTime time = TimeFunctions.zoned(site, a, 2);
        LocalDate day = time.toLocalDate();
        LocalDate start =
                switch (site.choice(2)) {
                    case "YEAR" -> day.withDayOfYear(1);
                    case "MONTH" -> day.withDayOfMonth(1);
                    case "MONDAY_WEEK", "ISO_WEEK" -> day.with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY));
                    case "SUNDAY_WEEK", "US_WEEK" -> day.with(TemporalAdjusters.previousOrSame(DayOfWeek.SUNDAY));
                    case "DAY" -> day;
                    default -> null;
                };
        ZonedDateTime origin =
                start == null ? time.truncatedTo(unit(site.choice(2))) : start.atStartOfDay(time.getZone());
        return round(site, time, origin, a.integer(1));
    }

    private static Object round(Site site, ZonedDateTime time, ZonedDateTime origin, long multiple) {
        ZoneId clock = unit(site.choice(1)).isTimeBased() ? ZoneOffset.UTC : time.getZone();
        LocalDateTime result = round(
                site,
                time.withZoneSameInstant(clock).toLocalDateTime(),
                origin.withZoneSameInstant(clock).toLocalDateTime(),
                multiple);
        return Casting.moment(Casting.local(TimeFunctions.instant(result, clock)), site.type());
    }

    private static ChronoUnit unit(String name) {
        return switch (name) {
            case "MILLISECOND" -> ChronoUnit.MILLIS;
            case "MICROSECOND" -> ChronoUnit.MICROS;
            default -> ChronoUnit.valueOf(name + "S");
        };
    }

    private static LocalDateTime round(Site site, LocalDateTime local, LocalDateTime origin, long multiple) {
        if (multiple < 1) {
            throw site.failure("the multiple is " + multiple + ", and must be at least 1");
        }
        ChronoUnit unit = unit(site.choice(1));

        // The count of whole units can be one off: before the origin, and where a month is too short for its day.
        long units = unit.between(origin, local) + 1;
        while (origin.plus(units, unit).isAfter(local)) {
            units--;
        }
        units -= Math.floorMod(units, multiple);
        LocalDateTime result = origin.plus(units, unit);
        if (!result.equals(local) && !site.choice(0).equals("FLOOR")) {
            LocalDateTime later = origin.plus(Math.addExact(units, multiple), unit);
            int nearer = Duration.between(local, later).compareTo(Duration.between(result, local));
            boolean up = site.choice(0).equals("CEIL")
                    || nearer < 0
                    || (nearer == 0 && site.choice(0).equals("ROUND_TIE_UP"));
            result = up ? later : result;
        }
        return result;
    }
}
