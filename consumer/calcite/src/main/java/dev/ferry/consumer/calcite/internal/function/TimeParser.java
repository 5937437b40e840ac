package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Casting;
import dev.ferry.plans.types.Kind;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** C's strptime in the C locale, with %f for a fraction of a second. The whole text must match. */
final class TimeParser {
    static final String DIRECTIVES = "aAbBdefHIjklmMnpPsStyYzZ%";

    private static final Pattern SPACE = Pattern.compile("\\s*");
    private static final Pattern OFFSET = Pattern.compile("Z|[+-]\\d\\d(:?\\d\\d)?");
    private static final Pattern ZONE = Pattern.compile("[A-Za-z][\\w/+-]*");
    private static final Pattern HALF_DAY = Pattern.compile("(?i)[AP]M");
    private static final Pattern FRACTION = Pattern.compile("\\d{1,9}");
    private static final Pattern SECONDS = Pattern.compile("-?\\d{1,15}");
    private static final int FIRST_YEAR = 1900;
    /** Two-digit years from this one on are in the twentieth century. */
    private static final int PIVOT_YEAR = 69;

    private final Site site;
    private final String text;
    private int at;
    private int year = FIRST_YEAR;
    private int month = 1;
    private int day = 1;
    private int dayOfYear;
    private int hour;
    private int minute;
    private int second;
    private int nanos;
    private boolean twelveHours;
    private boolean afternoon;
    private @Nullable Long epochSecond;
    private @Nullable ZoneId zone;

    private TimeParser(Site site, String text) {
        this.site = site;
        this.text = text;
    }

    static Object parse(Site site, Arguments a) {
        TimeParser parser = new TimeParser(site, a.text(0));
        ZoneId given = a.size() > 3 ? TimeFunctions.zone(site, a.text(2)) : ZoneOffset.UTC;
        try {
            LocalDateTime local = parser.read(TimePrinter.expand(a.text(1)));
            if (parser.zone != null && a.size() > 3) {
                throw site.failure("the text has a time zone, and another is given");
            }
            return site.kind() == Kind.TIMESTAMP_TZ
                    ? Casting.truncated(
                            TimeFunctions.instant(local, Objects.requireNonNullElse(parser.zone, given)), site.type())
                    : Casting.moment(local, site.type());
        } catch (DateTimeException e) {
            throw site.failure("'" + a.text(0) + "' does not match the format '" + a.text(1) + "'");
        }
    }

    private LocalDateTime read(String format) {
        for (int i = 0; i < format.length(); i++) {
            char next = format.charAt(i);
            if (next == '%') {
                i++;
                directive(format.substring(i, Math.min(i + 1, format.length())));
            } else if (Character.isWhitespace(next)) {
                take(SPACE);
            } else {
                literal(next);
            }
        }
        take(SPACE);
        require(at == text.length());
        if (epochSecond != null) {
            zone = ZoneOffset.UTC;
            return LocalDateTime.ofEpochSecond(epochSecond, nanos, ZoneOffset.UTC);
        }
        LocalDate date = dayOfYear > 0 ? LocalDate.ofYearDay(year, dayOfYear) : LocalDate.of(year, month, day);
        return date.atTime(twelveHours ? hour % 12 + (afternoon ? 12 : 0) : hour, minute, second, nanos);
    }

    private void directive(String letter) {
        switch (letter) {
            case "Y" -> year = number(0, 9999);
            case "y" -> {
                int digits = number(0, 99);
                year = digits + (digits < PIVOT_YEAR ? 2000 : FIRST_YEAR);
            }
            case "m" -> month = number(1, 12);
            case "b", "B" -> month = name(Month.values());
            case "d", "e" -> day = number(1, 31);
            case "j" -> dayOfYear = number(1, 366);
            case "a", "A" -> name(DayOfWeek.values());
            case "H", "k" -> hour = number(0, 23);
            case "I", "l" -> {
                hour = number(1, 12);
                twelveHours = true;
            }
            case "p", "P" -> afternoon = take(HALF_DAY).equalsIgnoreCase("PM");
            case "M" -> minute = number(0, 59);
            case "S" -> second = number(0, 59);
            case "f" ->
                nanos = new BigDecimal("." + take(FRACTION)).movePointRight(9).intValue();
            case "s" -> epochSecond = Long.parseLong(take(SECONDS));
            case "z" -> zone = ZoneOffset.of(take(OFFSET));
            case "Z" -> zone = ZoneId.of(take(ZONE));
            case "n", "t" -> take(SPACE);
            case "%" -> literal('%');
            default -> throw TimePrinter.unknown(site, letter);
        }
    }

    private void literal(char expected) {
        require(at < text.length() && text.charAt(at++) == expected);
    }

    private String take(Pattern pattern) {
        Matcher found = pattern.matcher(text).region(at, text.length());
        require(found.lookingAt());
        at = found.end();
        return found.group();
    }

    /** Reads at most as many digits as the greatest value has. */
    private int number(int least, int greatest) {
        take(SPACE);
        int start = at;
        int end = Math.min(text.length(), start + Integer.toString(greatest).length());
        while (at < end && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        require(at > start);
        int value = Integer.parseInt(text, start, at, 10);
        require(value >= least && value <= greatest);
        return value;
    }

    /** Reads an English name or its first three letters, and gives its number from 1. */
    private int name(Enum<?>[] names) {
        for (int i = 0; i < names.length; i++) {
            String name = names[i].name();
            if (text.regionMatches(true, at, name, 0, 3)) {
                at += text.regionMatches(true, at, name, 0, name.length()) ? name.length() : 3;
                return i + 1;
            }
        }
        throw new DateTimeException(text);
    }

    private void require(boolean holds) {
        if (!holds) {
            throw new DateTimeException(text);
        }
    }
}
