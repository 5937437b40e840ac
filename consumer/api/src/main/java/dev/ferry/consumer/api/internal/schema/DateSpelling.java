package dev.ferry.consumer.api.internal.schema;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates as people write them: with the day or the month first, or with the month's English name. */
public final class DateSpelling {
    private static final String CLOCK =
            "(?:,? |T)(\\d\\d?)(:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?)(?:\\h?([AP])M)? ?(Z|UTC|[+-][\\d:]+)?";
    private static final Pattern PARTS = Pattern.compile(
            "(?i)([a-z]{3,9}|\\d{1,4})([-/. ])([a-z]{3,9}|\\d\\d?)(?:\\2|, )(\\d{1,4})(?:" + CLOCK + ")?");
    private static final Pattern SHORT_YEAR = Pattern.compile(
            "(?i)(\\d\\d?/\\d\\d?/|[0-3]\\d\\.[01]\\d\\.|\\d\\d?[- ](?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[- ])\\d\\d(?:"
                    + CLOCK + ")?");
    private static final int NOON = 12;

    private DateSpelling() {}

    /** The date in the plain spelling, or null if the text is none when it is read so. */
    public static @Nullable String plain(String text, boolean dayFirst) {
        Matcher parts = PARTS.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        String first = parts.group(1);
        String second = parts.group(3);
        String third = parts.group(4);
        try {
            if (first.matches("\\d{4}")) {
                // Without its zeros, 2024.1.5 is as likely a version.
                boolean version = parts.group(2).equals(".") && second.length() + third.length() < 4;
                return version || third.length() > 2 ? null : date(first, second, third) + clock(parts);
            }
            boolean monthFirst = isName(first) || (!dayFirst && !isName(second));
            boolean bareNumbers = parts.group(2).equals(" ") && !isName(first) && !isName(second);
            return third.length() < 4 || bareNumbers
                    ? null
                    : date(third, monthFirst ? first : second, monthFirst ? second : first) + clock(parts);
        } catch (DateTimeException | NumberFormatException noDate) {
            return null;
        }
    }

    /** The plain spelling of 20240131, which is a date only where one is expected. Other text stays as it is. */
    public static String separated(String text) {
        return text.length() == "yyyyMMdd".length()
                ? text.replaceFirst("^((?:19|20)\\d\\d)(\\d\\d)(?=\\d\\d)", "$1-$2-")
                : text;
    }

    /** Whether it looks like a date but for its year, of which neither the place nor the century is certain. */
    public static boolean hasShortYear(String text) {
        return SHORT_YEAR.matcher(text).matches();
    }

    private static boolean isName(String part) {
        return part.charAt(0) > '9';
    }

    private static LocalDate date(String year, String month, String day) {
        return LocalDate.of(Integer.parseInt(year), month(month), Integer.parseInt(day));
    }

    private static int month(String text) {
        String upper = text.toUpperCase(Locale.ROOT);
        for (Month month : Month.values()) {
            if (month.name().startsWith(upper)) {
                return month.getValue();
            }
        }
        return Integer.parseInt(text);
    }

    private static String clock(Matcher parts) {
        if (parts.group(5) == null) {
            return "";
        }
        int hour = Integer.parseInt(parts.group(5));
        if (parts.group(7) != null) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % NOON
                    + (parts.group(7).equalsIgnoreCase("P") ? NOON : 0);
        }
        return "T" + hour + parts.group(6)
                + Objects.toString(parts.group(8), "").replace("UTC", "Z");
    }
}
