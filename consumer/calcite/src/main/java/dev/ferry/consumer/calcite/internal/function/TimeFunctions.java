package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Casting;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Functions of dates, times and intervals. */
final class TimeFunctions {
    static final WeekFields US_WEEKS = WeekFields.of(DayOfWeek.SUNDAY, 4);

    /** Java also takes offsets, and leaves out three of IANA's names. */
    private static final Set<String> ZONES = Stream.concat(
                    ZoneId.getAvailableZoneIds().stream(), Stream.of("EST", "MST", "HST"))
            .collect(Collectors.toUnmodifiableSet());

    private TimeFunctions() {}

    static void addTo(List<FunctionRow> rows) {
        FunctionRow.Table table = FunctionRow.Table.standard(rows, "datetime");
        table.add("extract", site -> {
            int base = site.call().enums().contains("ZERO") ? 1 : 0;
            Computation.Scalar code = site.strict(a -> extract(site.choice(0), zoned(site, a, 1)) - base);
            return site.arity() == 1 ? code.neverFailing() : code;
        });
        table.add(
                "extract_boolean",
                site -> site.strict(a -> {
                    ZonedDateTime time = zoned(site, a, 1);
                    return site.choice(0).equals("IS_DST")
                            ? time.getZone().getRules().isDaylightSavings(time.toInstant())
                            : time.toLocalDate().isLeapYear();
                }));
        table.add("add", site -> site.strict(a -> moved(site, a, 1)));
        table.add("subtract", site -> site.strict(a -> moved(site, a, -1)));
        table.add(
                "multiply",
                site -> site.strict(a -> a.get(1) instanceof Period months
                        ? months(Math.multiplyExact(a.integer(0), months.toTotalMonths()))
                        : inRange(((Duration) a.get(1)).multipliedBy(a.integer(0)))));
        table.add(
                "add_intervals",
                site -> site.strict(a -> a.get(0) instanceof Period months
                        ? months(months.toTotalMonths() + ((Period) a.get(1)).toTotalMonths())
                        : inRange(((Duration) a.get(0)).plus((Duration) a.get(1)))));
        table.add("assume_timezone", site -> site.strict(a -> instant(Casting.local(a.get(0)), zone(site, a.text(1)))));
        table.add("local_timestamp", site -> site.strict(a -> zoned(site, a, 1).toLocalDateTime()));
        table.add(
                "strftime",
                site -> formatted(
                        site, TimePrinter.DIRECTIVES, a -> TimePrinter.print(site, zoned(site, a, 2), a.text(1))));
        for (String name : List.of("strptime_date", "strptime_time", "strptime_timestamp")) {
            table.add(name, site -> formatted(site, TimeParser.DIRECTIVES, a -> TimeParser.parse(site, a)));
        }
        table.add("round_temporal", site -> site.strict(a -> TimeRounding.fromOrigin(site, a)));
        table.add("round_calendar", site -> site.strict(a -> TimeRounding.inCalendar(site, a)));
    }

    /** Refuses a constant format with a directive that is not among these. */
    private static Computation formatted(Site site, String directives, Site.Body body) {
        site.constant(1).stream()
                .flatMap(format -> TimePrinter.directives((String) format))
                .filter(directive -> directive.isEmpty() || !directives.contains(directive))
                .findFirst()
                .ifPresent(directive -> {
                    throw FerryException.unsupported(
                            TimePrinter.unknown(site, directive).reason());
                });
        return site.strict(body);
    }

    static ZoneId zone(Site site, String name) {
        if (!ZONES.contains(name)) {
            throw site.failure("there is no time zone '" + name + "'; use an IANA name such as Europe/Paris");
        }
        return ZoneId.of(name, ZoneId.SHORT_IDS);
    }

    /** The first argument on the clock of the zone that another names, or of UTC if it has no zone. */
    static ZonedDateTime zoned(Site site, Arguments a, int zoneIndex) {
        return a.get(0) instanceof Instant instant && zoneIndex < a.size()
                ? instant.atZone(zone(site, a.text(zoneIndex)))
                : Casting.local(a.get(0)).atZone(ZoneOffset.UTC);
    }

    /** A time that the clocks show twice is the later one, and one that they skip moves on by the gap. */
    static Instant instant(LocalDateTime local, ZoneId zone) {
        return local.atZone(zone).withLaterOffsetAtOverlap().toInstant();
    }

    /** The SQL engines count an interval in 64 bits of microseconds, which is far past the spec's 10,000 years. */
    private static Duration inRange(Duration length) {
        if (length.abs().compareTo(Duration.of(Long.MAX_VALUE, ChronoUnit.MICROS)) > 0) {
            throw new ArithmeticException("interval overflow");
        }
        return length;
    }

    private static Period months(long months) {
        return Period.ofMonths(Math.toIntExact(months)).normalized();
    }

    private static Object moved(Site site, Arguments a, int sign) {
        if (a.get(1) instanceof Duration length) {
            return Casting.moment(Casting.local(a.get(0)).plus(length.multipliedBy(sign)), site.type());
        }
        ZonedDateTime time = zoned(site, a, 2);
        LocalDateTime moved = time.toLocalDateTime().plusMonths(sign * ((Period) a.get(1)).toTotalMonths());
        return site.kind() == Kind.TIMESTAMP_TZ ? instant(moved, time.getZone()) : Casting.moment(moved, site.type());
    }

    private static long extract(String component, ZonedDateTime time) {
        return switch (component) {
            case "YEAR" -> time.getYear();
            case "ISO_YEAR" -> time.get(IsoFields.WEEK_BASED_YEAR);
            case "US_YEAR" -> time.get(US_WEEKS.weekBasedYear());
            case "QUARTER" -> time.get(IsoFields.QUARTER_OF_YEAR);
            case "MONTH" -> time.getMonthValue();
            case "DAY" -> time.getDayOfMonth();
            case "DAY_OF_YEAR" -> time.getDayOfYear();
            case "MONDAY_DAY_OF_WEEK" -> time.getDayOfWeek().getValue();
            case "SUNDAY_DAY_OF_WEEK" -> time.get(US_WEEKS.dayOfWeek());
            case "MONDAY_WEEK" -> week(time, DayOfWeek.MONDAY);
            case "SUNDAY_WEEK" -> week(time, DayOfWeek.SUNDAY);
            case "ISO_WEEK" -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case "US_WEEK" -> time.get(US_WEEKS.weekOfWeekBasedYear());
            case "HOUR" -> time.getHour();
            case "MINUTE" -> time.getMinute();
            case "SECOND" -> time.getSecond();
            case "MILLISECOND" -> time.getNano() / 1_000_000;
            case "MICROSECOND" -> time.getNano() / 1000 % 1000;
            case "NANOSECOND" -> time.getNano() % 1000;
            case "PICOSECOND" -> 0;
            case "SUBSECOND" -> time.getNano() / 1000;
            case "UNIX_TIME" -> time.toEpochSecond();
            case "TIMEZONE_OFFSET" -> time.getOffset().getTotalSeconds();
            default -> throw FerryException.unsupported("the calcite engine cannot extract " + component);
        };
    }

    /** The days before the year's first such day are in the last week of the year before. */
    private static int week(ZonedDateTime time, DayOfWeek first) {
        return (time.toLocalDate().with(TemporalAdjusters.previousOrSame(first)).getDayOfYear() + 6) / 7;
    }
}
