package dev.ferry.consumer.api.internal.schema;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The pattern that the user gives for a file's dates. */
public final class DatePattern {
    private static final ZonedDateTime EXAMPLE = ZonedDateTime.of(2024, 11, 23, 15, 0, 0, 0, ZoneOffset.UTC);

    private DatePattern() {}

    /** Refuses a pattern that would lose a part of a date or a time, as {@code DD/mm/YYYY} and {@code hh:mm} do. */
    public static void checkDateFormat(String pattern) {
        try {
            DateTimeFormatter format = formatter(pattern);
            String example = format.format(EXAMPLE);
            TemporalAccessor parsed = format.parse(example);
            boolean losesTime = parsed.query(TemporalQueries.localTime()) == null
                    && Stream.of(ChronoField.values())
                            .anyMatch(field -> field.isTimeBased() && parsed.isSupported(field));
            if (LocalDate.from(parsed).equals(EXAMPLE.toLocalDate())
                    && !losesTime
                    && date("2024-01-02", format).equals("2024-01-02")
                    && date("2024/01/02", format).matches("2024.01.02")) {
                return;
            }
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new FerryException(ErrorKind.USAGE, badFormat(pattern), e);
        }
        throw FerryException.usage(badFormat(pattern));
    }

    private static String badFormat(String pattern) {
        return pattern
                + " is no date format; write it with d, M and yyyy, as in d/M/yyyy, d MMM yyyy or M/d/yyyy h:mm a";
    }

    /** Turns a date in this pattern into the plain spelling. Any other text stays as it is. */
    public static UnaryOperator<String> of(String pattern) {
        DateTimeFormatter format = formatter(pattern);
        return text -> date(text, format);
    }

    private static DateTimeFormatter formatter(String pattern) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    /** What follows the pattern is kept, so a pattern for dates serves for timestamps too. */
    private static String date(String text, DateTimeFormatter format) {
        String value = text.strip();
        try {
            ParsePosition end = new ParsePosition(0);
            TemporalAccessor parsed = format.parse(value, end);
            String rest = value.substring(end.getIndex());
            if (parsed.query(TemporalQueries.localTime()) == null) {
                return rest.matches("([T ].*)?") ? LocalDate.from(parsed) + rest : text;
            }
            Object moment =
                    parsed.isSupported(ChronoField.INSTANT_SECONDS) ? Instant.from(parsed) : LocalDateTime.from(parsed);
            return rest.isEmpty() ? moment.toString() : text;
        } catch (DateTimeException otherSpelling) {
            return text;
        }
    }
}
