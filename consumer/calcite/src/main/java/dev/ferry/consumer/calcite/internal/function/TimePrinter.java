package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.plans.FerryException;
import java.time.DayOfWeek;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.time.temporal.WeekFields;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** C's strftime in the C locale, with %f for microseconds. */
final class TimePrinter {
    static final String DIRECTIVES = "aAbBCdefgGHIjklmMnpPsStuUVwWyYzZ%";

    private static final Pattern DIRECTIVE = Pattern.compile("%[EO]?(.?)", Pattern.DOTALL);
    private static final Map<String, String> SHORTHANDS = Map.of(
            "c", "%a %b %e %H:%M:%S %Y",
            "D", "%m/%d/%y",
            "x", "%m/%d/%y",
            "F", "%Y-%m-%d",
            "T", "%H:%M:%S",
            "X", "%H:%M:%S",
            "R", "%H:%M",
            "r", "%I:%M:%S %p",
            "h", "%b");

    private TimePrinter() {}

    /** The format with each shorthand spelled out, and without the modifiers that the C locale ignores. */
    static String expand(String format) {
        return DIRECTIVE
                .matcher(format)
                .replaceAll(found ->
                        Matcher.quoteReplacement(SHORTHANDS.getOrDefault(found.group(1), "%" + found.group(1))));
    }

    static FerryException unknown(Site site, String directive) {
        return site.failure("a format has no directive %" + directive);
    }

    static Stream<String> directives(String format) {
        return DIRECTIVE.matcher(expand(format)).results().map(found -> found.group(1));
    }

    static String print(Site site, ZonedDateTime time, String format) {
        return DIRECTIVE
                .matcher(expand(format))
                .replaceAll(found -> Matcher.quoteReplacement(field(site, time, found.group(1))));
    }

    private static String field(Site site, ZonedDateTime time, String directive) {
        return switch (directive) {
            case "a" -> pattern(time, "EEE");
            case "A" -> pattern(time, "EEEE");
            case "b" -> pattern(time, "MMM");
            case "B" -> pattern(time, "MMMM");
            case "C" -> number("%02d", Math.floorDiv(time.getYear(), 100));
            case "d" -> pattern(time, "dd");
            case "e" -> pattern(time, "ppd");
            case "f" -> pattern(time, "SSSSSS");
            case "g" -> number("%02d", Math.floorMod(time.get(IsoFields.WEEK_BASED_YEAR), 100));
            case "G" -> number("%04d", time.get(IsoFields.WEEK_BASED_YEAR));
            case "H" -> pattern(time, "HH");
            case "I" -> pattern(time, "hh");
            case "j" -> pattern(time, "DDD");
            case "k" -> pattern(time, "ppH");
            case "l" -> pattern(time, "pph");
            case "m" -> pattern(time, "MM");
            case "M" -> pattern(time, "mm");
            case "n" -> "\n";
            case "p" -> time.getHour() < 12 ? "AM" : "PM";
            case "P" -> time.getHour() < 12 ? "am" : "pm";
            case "s" -> Long.toString(time.toEpochSecond());
            case "S" -> pattern(time, "ss");
            case "t" -> "\t";
            case "u" -> Integer.toString(time.getDayOfWeek().getValue());
            case "U" ->
                number("%02d", time.get(WeekFields.of(DayOfWeek.SUNDAY, 7).weekOfYear()));
            case "V" -> number("%02d", time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
            case "w" -> Integer.toString(time.getDayOfWeek().getValue() % 7);
            case "W" ->
                number("%02d", time.get(WeekFields.of(DayOfWeek.MONDAY, 7).weekOfYear()));
            case "y" -> number("%02d", Math.floorMod(time.getYear(), 100));
            case "Y" -> number("%04d", time.getYear());
            case "z" -> pattern(time, "xx");
            case "Z" -> time.getZone().equals(ZoneOffset.UTC) ? "UTC" : pattern(time, "zzz");
            case "%" -> "%";
            default -> throw unknown(site, directive);
        };
    }

    private static String pattern(ZonedDateTime time, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.US).format(time);
    }

    private static String number(String format, int value) {
        return String.format(Locale.ROOT, format, value);
    }
}
