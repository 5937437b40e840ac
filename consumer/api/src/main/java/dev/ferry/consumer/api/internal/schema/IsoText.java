package dev.ferry.consumer.api.internal.schema;

import java.time.Month;
import java.time.Year;

/** Reads the usual ISO dates and timestamps without making objects. {@code Conversions} reads the rest. */
public final class IsoText {
    /** For any text that is not the usual. */
    public static final long OTHER = Long.MIN_VALUE;

    private static final int DATE_LENGTH = 10;
    private static final int SECONDS_LENGTH = 19;
    private static final int DAYS_BEFORE_1970 = 865_566;
    private static final long MICROS = 1_000_000;

    private IsoText() {}

    /** The days since 1970 of {@code 2024-02-29}. */
    public static long day(char[] text, int from, int to) {
        if (to - from != DATE_LENGTH || text[from + 4] != '-' || text[from + 7] != '-') {
            return OTHER;
        }
        int century = pair(text, from, 99);
        int inCentury = pair(text, from + 2, 99);
        int month = pair(text, from + 5, 12);
        int day = pair(text, from + 8, 31);
        int year = century * 100 + inCentury;
        if ((century | inCentury | (month - 1) | (day - 1)) < 0
                || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
            return OTHER;
        }
        // The years start in March here, so that a leap day is the last of one.
        int years = year + 400 - (month <= 2 ? 1 : 0);
        int months = month <= 2 ? month + 9 : month - 3;
        return years * 365L + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day - DAYS_BEFORE_1970;
    }

    /** The microseconds since 1970 of {@code 2024-02-29 10:30:00[.123456][Z|+02:00]}. */
    public static long micros(char[] text, int from, int to) {
        if (to - from < SECONDS_LENGTH
                || (text[from + 10] != 'T' && text[from + 10] != ' ')
                || text[from + 13] != ':'
                || text[from + 16] != ':') {
            return OTHER;
        }
        long day = day(text, from, from + DATE_LENGTH);
        int hour = pair(text, from + 11, 23);
        int minute = pair(text, from + 14, 59);
        int second = pair(text, from + 17, 59);
        int at = from + SECONDS_LENGTH;
        long fraction = 0;
        if (at + 1 < to && text[at] == '.' && isDigit(text[at + 1])) {
            at++;
            for (long unit = MICROS / 10; unit > 0 && at < to && isDigit(text[at]); unit /= 10) {
                fraction += (text[at++] - '0') * unit;
            }
        }
        long offset = offsetMinutes(text, at, to);
        return day == OTHER || offset == OTHER || (hour | minute | second) < 0
                ? OTHER
                : (((day * 24 + hour) * 60 + minute - offset) * 60 + second) * MICROS + fraction;
    }

    private static long offsetMinutes(char[] text, int at, int to) {
        if (at == to || (at + 1 == to && text[at] == 'Z')) {
            return 0;
        }
        boolean hasMinutes = to - at == 6 && text[at + 3] == ':';
        if ((text[at] != '+' && text[at] != '-') || (!hasMinutes && to - at != 3)) {
            return OTHER;
        }
        int hours = pair(text, at + 1, 17);
        int minutes = hasMinutes ? pair(text, at + 4, 59) : 0;
        return (hours | minutes) < 0 ? OTHER : (text[at] == '-' ? -1L : 1L) * (hours * 60 + minutes);
    }

    /** Of a text that {@link #micros} reads. */
    static boolean hasOffset(char[] text, int to) {
        return text[to - 1] == 'Z'
                || text[to - 3] == '+'
                || text[to - 3] == '-'
                || text[to - 6] == '+'
                || text[to - 6] == '-';
    }

    public static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** Two digits up to a limit, or else -1. */
    private static int pair(char[] text, int at, int most) {
        int value = (text[at] - '0') * 10 + text[at + 1] - '0';
        return isDigit(text[at]) && isDigit(text[at + 1]) && value <= most ? value : -1;
    }
}
