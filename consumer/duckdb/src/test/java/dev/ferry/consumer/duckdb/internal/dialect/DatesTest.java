package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Harness.FAILS;
import static dev.ferry.consumer.duckdb.internal.dialect.Harness.check;
import static dev.ferry.consumer.duckdb.internal.dialect.Harness.expect;
import static dev.ferry.consumer.duckdb.internal.dialect.Harness.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.sql.SqlGenerator;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.CompoundInterval;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dates, times and intervals against java.time. */
class DatesTest {
    private static final List<String> ZONES =
            List.of("UTC", "America/New_York", "Asia/Kathmandu", "Australia/Lord_Howe");
    private static final Type NANOS = Type.timestamp(9);

    private final Random random = new Random(11);

    /** Half are around a new year, where weeks belong to another. */
    private LocalDateTime moment() {
        int day = random.nextBoolean() ? random.nextInt(-8, 8) : random.nextInt(365);
        return LocalDate.of(random.nextInt(1960, 2030), 1, 1)
                .plusDays(day)
                .atTime(LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000_000L)));
    }

    private static List<List<Object>> rows(Supplier<List<Object>> row) {
        return Stream.generate(row).limit(40).toList();
    }

    private List<List<Object>> instants() {
        return rows(() -> row(moment().toInstant(ZoneOffset.UTC), ZONES.get(random.nextInt(ZONES.size()))));
    }

    private static ZonedDateTime zoned(List<Object> row) {
        return ((Instant) row.get(0)).atZone(ZoneId.of((String) row.get(1)));
    }

    private static long week(ZonedDateTime time, DayOfWeek first) {
        return time.get(WeekFields.of(first, 7).weekOfWeekBasedYear());
    }

    @Test
    void extractsEveryPart() {
        WeekFields us = WeekFields.of(DayOfWeek.SUNDAY, 4);
        Map<String, Function<ZonedDateTime, Number>> parts = Map.ofEntries(
                Map.entry("YEAR", ZonedDateTime::getYear),
                Map.entry("ISO_YEAR", time -> time.get(IsoFields.WEEK_BASED_YEAR)),
                Map.entry("US_YEAR", time -> time.get(us.weekBasedYear())),
                Map.entry("HOUR", ZonedDateTime::getHour),
                Map.entry("MINUTE", ZonedDateTime::getMinute),
                Map.entry("SECOND", ZonedDateTime::getSecond),
                Map.entry("MILLISECOND", time -> time.getNano() / 1_000_000),
                Map.entry("MICROSECOND", time -> time.getNano() / 1000 % 1000),
                Map.entry("NANOSECOND", time -> time.getNano() % 1000),
                Map.entry("SUBSECOND", time -> time.getNano() / 1000),
                Map.entry("UNIX_TIME", ZonedDateTime::toEpochSecond),
                Map.entry("TIMEZONE_OFFSET", time -> time.getOffset().getTotalSeconds()),
                Map.entry("QUARTER ZERO", time -> time.get(IsoFields.QUARTER_OF_YEAR) - 1),
                Map.entry("DAY_OF_YEAR ONE", ZonedDateTime::getDayOfYear),
                Map.entry("MONDAY_DAY_OF_WEEK ONE", time -> time.getDayOfWeek().getValue()),
                Map.entry("SUNDAY_DAY_OF_WEEK ZERO", time -> time.getDayOfWeek().getValue() % 7),
                Map.entry("MONDAY_WEEK ONE", time -> week(time, DayOfWeek.MONDAY)),
                Map.entry("SUNDAY_WEEK ONE", time -> week(time, DayOfWeek.SUNDAY)),
                Map.entry("ISO_WEEK ONE", time -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)),
                Map.entry("US_WEEK ONE", time -> time.get(us.weekOfWeekBasedYear())));
        List<List<Object>> rows = instants();
        parts.forEach((part, oracle) -> check(
                List.of(Type.timestampTz(9), Type.STRING),
                rows,
                all -> Catalog.call("extract", List.of(part.split(" ")), all),
                row -> oracle.apply(zoned(row)).longValue()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"America/New_York", "Europe/Istanbul", "Australia/Lord_Howe", "UTC"})
    void knowsDaylightSaving(String zone) {
        check(
                List.of(Type.timestampTz(9)),
                rows(() -> row(moment().plusYears(12).toInstant(ZoneOffset.UTC))),
                all -> Catalog.call("extract_boolean", List.of("IS_DST"), List.of(all.get(0), Expr.Literal.of(zone))),
                row -> ZoneId.of(zone).getRules().isDaylightSavings((Instant) row.get(0)));
    }

    @Test
    void arithmeticKeepsNanoseconds() {
        check(
                List.of(NANOS, Type.INTERVAL_YEAR),
                rows(() ->
                        row(moment(), Period.ofMonths(random.nextInt(-40, 40)).normalized())),
                all -> Catalog.call("subtract", List.of(), all),
                row -> ((LocalDateTime) row.get(0)).minus((Period) row.get(1)));
        check(
                List.of(Type.timestampTz(9), Type.intervalDay(9)),
                rows(() -> row(moment().toInstant(ZoneOffset.UTC), Duration.ofNanos(random.nextLong() >> 8))),
                all -> Catalog.call("add", List.of(), all),
                row -> ((Instant) row.get(0)).plus((Duration) row.get(1)));
        expect(Duration.ofNanos(-21), "multiply", 3, Duration.ofNanos(-7));
        expect(
                Instant.parse("2020-04-01T10:00:00Z"),
                "add",
                Instant.parse("2020-03-01T11:00:00Z"),
                Period.ofMonths(1),
                "Europe/Paris");
        expect(
                Instant.parse("2021-11-07T06:30:00Z"),
                "assume_timezone",
                LocalDateTime.parse("2021-11-07T01:30"),
                "America/New_York");
        expect(FAILS, "local_timestamp", Instant.EPOCH, "+05:00");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 6, 7})
    void aCastToFewerDigitsTruncates(int digits) {
        List<List<Object>> rows = rows(() -> row(moment()));
        Function<List<Object>, LocalDateTime> cut = row -> {
            LocalDateTime moment = (LocalDateTime) row.get(0);
            return moment.minusNanos(moment.toLocalTime().toNanoOfDay() % Values.nanosPerUnit(digits));
        };
        Map<Type, Function<LocalDateTime, Object>> targets = Map.of(
                Type.timestamp(digits),
                moment -> moment,
                Type.timestampTz(digits),
                moment -> moment.toInstant(ZoneOffset.UTC),
                Type.time(digits),
                LocalDateTime::toLocalTime,
                Type.DATE,
                LocalDateTime::toLocalDate);
        targets.forEach((type, oracle) -> {
            check(List.of(NANOS), rows, all -> new Expr.Cast(all.get(0), type, false), cut.andThen(oracle));
            Type whole = type.is(Kind.TIME) ? Type.time(9) : Type.timestampTz(9);
            check(
                    List.of(NANOS),
                    rows,
                    all -> new Expr.Cast(
                            new Expr.Cast(new Expr.Cast(all.get(0), whole, false), Type.STRING, false), type, false),
                    cut.andThen(oracle));
        });
    }

    @ParameterizedTest
    @CsvSource({
        "' 2020-02-29 ', 2020-02-29T00:00",
        "2020-2-9 1:05, 2020-02-09T01:05",
        "2020-02-29T10:00Z, 2020-02-29T10:00",
        "2020-02-29T10:00:00.5-03:30, 2020-02-29T13:30:00.5",
        "2020-02-29 00:10+0020, 2020-02-28T23:50",
        "2021-02-29,",
        "epoch,",
        "infinity,",
        "2020-02-29 24:00:00,",
        "2020-02-29 junk,"
    })
    void readsTimestamps(String text, LocalDateTime expected) {
        expect(expected, all -> new Expr.Cast(all.get(0), Type.timestamp(6), true), text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"FLOOR", "CEIL", "ROUND_TIE_DOWN", "ROUND_TIE_UP"})
    void roundsToTheNearestMultiples(String mode) {
        for (ChronoUnit unit : List.of(ChronoUnit.MONTHS, ChronoUnit.WEEKS)) {
            String name = unit.name().substring(0, unit.name().length() - 1);
            check(
                    List.of(NANOS, Type.I64, NANOS),
                    rows(() -> row(moment(), random.nextLong(1, 9), moment())),
                    all -> Catalog.call("round_temporal", List.of(mode, name), all),
                    row -> rounded(
                            (LocalDateTime) row.get(0), (LocalDateTime) row.get(2), (Long) row.get(1), unit, mode));
        }
        check(
                List.of(NANOS, Type.I64),
                rows(() -> row(moment().truncatedTo(ChronoUnit.HOURS), random.nextLong(1, 9))),
                all -> Catalog.call("round_calendar", List.of(mode, "HOUR", "SUNDAY_WEEK"), all),
                row -> {
                    LocalDateTime moment = (LocalDateTime) row.get(0);
                    LocalDate sunday = moment.toLocalDate().with(TemporalAdjusters.previousOrSame(DayOfWeek.SUNDAY));
                    return rounded(moment, sunday.atStartOfDay(), (Long) row.get(1), ChronoUnit.HOURS, mode);
                });
    }

    private static LocalDateTime rounded(
            LocalDateTime value, LocalDateTime origin, long multiple, ChronoUnit unit, String mode) {
        long count = (unit.between(origin, value) / multiple + 2) * multiple;
        while (origin.plus(count, unit).isAfter(value)) {
            count -= multiple;
        }
        LocalDateTime earlier = origin.plus(count, unit);
        LocalDateTime later = origin.plus(count + multiple, unit);
        int nearer = Duration.between(earlier, value).compareTo(Duration.between(value, later));
        boolean up =
                switch (mode) {
                    case "FLOOR" -> false;
                    case "CEIL" -> !earlier.equals(value);
                    case "ROUND_TIE_DOWN" -> nearer > 0;
                    default -> nearer >= 0;
                };
        return up ? later : earlier;
    }

    @Test
    void aDayStartsOnTheWallClock() {
        check(
                List.of(Type.timestampTz(9), Type.STRING),
                instants(),
                all -> Catalog.call(
                        "round_calendar",
                        List.of("FLOOR", "DAY", "MONTH"),
                        List.of(all.get(0), Expr.Literal.of(1L), all.get(1))),
                row -> zoned(row).truncatedTo(ChronoUnit.DAYS).toInstant());
    }

    @Test
    void formatsAsC() {
        Instant instant = Instant.parse("2021-01-03T17:04:05.000007Z");
        expect(
                "Sun Jan  3 13:34:05 2021|01/03/21| 1 pm|-0330|20 53|1609693445|%|000007",
                "strftime", instant, "%c|%D|%l %P|%z|%g %V|%s|%%|%f", "America/St_Johns");
        expect("", "strftime", LocalDate.EPOCH, "");
        expect("01:02 AM", "strftime", LocalTime.of(1, 2), "%R %p");
    }

    @Test
    void parsesAsC() {
        expect(
                Instant.parse("2020-03-01T08:00:00.123456789Z"),
                parse("%F %T.%f%z", 9),
                "2020-03-01 10:00:00.123456789+0200");
        expect(Instant.parse("2020-03-01T10:00:00.100Z"), parse("%e %b %y %T.%f", 1), "1 Mar 20 10:00:00.19");
        expect(FAILS, parse("%F", 6), "infinity");
    }

    private static Function<List<Expr>, Expr> parse(String format, int digits) {
        return all -> Catalog.call(
                "strptime_timestamp", all.get(0), Expr.Literal.of(format), Harness.literal((byte) digits, Type.I8));
    }

    @Test
    void noAnswerDependsOnTheSessionsTimeZone() {
        Expr instant = Harness.literal(Instant.parse("2021-03-14T02:30:00Z"), Type.timestampTz(6));
        Expr later = Catalog.call("add", instant, Harness.literal(Duration.ofDays(1), Type.intervalDay(6)));
        Expr parsed = new Expr.Cast(new Expr.Cast(later, Type.STRING, false), Type.timestampTz(9), false);
        String text = new SqlGenerator(DuckDbDialect.INSTANCE)
                .expression(new Expr.Cast(parsed, Type.STRING, false), List.of(), read -> null);

        assertThat(Harness.plain("SET TimeZone = 'America/New_York'; SELECT " + text))
                .isEqualTo("2021-03-15 02:30:00+00");
    }

    @Test
    void aMonthIsNotThirtyDays() {
        Type type = Type.intervalCompound(6);
        Object month = new CompoundInterval(Period.ofMonths(1), Duration.ZERO);
        Object days = new CompoundInterval(Period.ZERO, Duration.ofDays(30));
        Rel table = Harness.table(List.of(type), List.of(row(month), row(days), row(month)));

        assertThat(Harness.run(new Rel.Aggregate(table, List.of(Harness.column(table, 0)), List.of())))
                .containsExactlyInAnyOrder(row(month), row(days));
    }

    @Test
    void refusesWhatDuckDbCannotHold() {
        for (Expr value : List.of(
                Harness.literal(LocalDateTime.of(2300, 1, 1, 0, 0), NANOS),
                Harness.literal(LocalTime.NOON, Type.time(12)))) {
            Harness.assertFails(
                    () -> Harness.run(new Rel.Project(Harness.table(List.of(), List.of(row())), List.of(value))),
                    ErrorKind.UNSUPPORTED,
                    value.toString());
        }
    }
}
