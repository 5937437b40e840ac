package dev.ferry.consumer.spark.internal.dialect;

import static dev.ferry.consumer.spark.internal.dialect.Snippets.fail;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.let;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.sql;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.strict;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.textOf;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.types.Kind;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The formats of strftime and strptime, in the POSIX locale. */
final class TimeFormats {
    private static final Pattern TOKEN = Pattern.compile("(?s)%.?|[^%]+");

    private static final Map<String, String> SHORTHANDS = Map.of(
            "%F",
            "%Y-%m-%d",
            "%T",
            "%H:%M:%S",
            "%X",
            "%H:%M:%S",
            "%R",
            "%H:%M",
            "%D",
            "%m/%d/%y",
            "%x",
            "%m/%d/%y",
            "%r",
            "%I:%M:%S %p",
            "%c",
            "%a %b %e %H:%M:%S %Y",
            "%h",
            "%b");

    /** The directives that are a pattern of {@link DateTimeFormatter}, which Spark follows. */
    private static final Map<String, String> PATTERNS = Map.ofEntries(
            Map.entry("%y", "yy"),
            Map.entry("%m", "MM"),
            Map.entry("%d", "dd"),
            Map.entry("%j", "DDD"),
            Map.entry("%H", "HH"),
            Map.entry("%I", "hh"),
            Map.entry("%M", "mm"),
            Map.entry("%S", "ss"),
            Map.entry("%f", "SSSSSS"),
            Map.entry("%p", "a"),
            Map.entry("%a", "EEE"),
            Map.entry("%A", "EEEE"),
            Map.entry("%b", "MMM"),
            Map.entry("%B", "MMMM"));

    private TimeFormats() {}

    private static List<String> tokens(String format) {
        String spelled = TOKEN.matcher(format)
                .replaceAll(token -> Matcher.quoteReplacement(SHORTHANDS.getOrDefault(token.group(), token.group())));
        return TOKEN.matcher(spelled)
                .results()
                .map(java.util.regex.MatchResult::group)
                .toList();
    }

    private static String literal(CallSite call, String token) {
        return switch (token) {
            case "%%" -> "%";
            case "%n" -> "\n";
            case "%t" -> "\t";
            default -> {
                if (token.startsWith("%")) {
                    throw call.unsupported("the directive " + token);
                }
                yield token;
            }
        };
    }

    static Sql print(CallSite site, String format) {
        return strict(
                site,
                call -> let(
                        DateTimeRows.local(call, 2),
                        clock -> Sql.call(
                                "concat",
                                Stream.concat(
                                                Stream.of(textOf("")),
                                                tokens(format).stream().map(token -> print(call, clock, token)))
                                        .toList())));
    }

    private static Sql print(CallSite call, Sql clock, String token) {
        String pattern = PATTERNS.get(token);
        if (pattern != null) {
            return sql("date_format($0, $1)", clock, textOf(pattern));
        }
        return switch (token) {
            case "%Y" -> number("%04d", "year($0)", clock);
            case "%C" -> number("%02d", "year($0) DIV 100", clock);
            case "%G" -> number("%04d", "$0", DateTimeRows.part("ISO_YEAR", clock));
            case "%g" -> number("%02d", "$0 % 100", DateTimeRows.part("ISO_YEAR", clock));
            case "%V" -> number("%02d", "weekofyear($0)", clock);
            case "%U" -> number("%02d", "(dayofyear($0) + 7 - dayofweek($0)) DIV 7", clock);
            case "%W" -> number("%02d", "(dayofyear($0) + 6 - weekday($0)) DIV 7", clock);
            case "%e" -> number("%2d", "day($0)", clock);
            case "%u" -> number("%d", "weekday($0) + 1", clock);
            case "%w" -> number("%d", "dayofweek($0) - 1", clock);
            case "%z" ->
                sql(
                        "format_string('%s%02d%02d', IF($0 < 0, '-', '+'), abs($0) DIV 3600, abs($0) DIV 60 % 60)",
                        DateTimeRows.offset(call, 2));
            default -> textOf(literal(call, token));
        };
    }

    private static Sql number(String format, String formula, Sql value) {
        return Sql.call("format_string", textOf(format), sql(formula, value));
    }

    /** Matches the text against one pattern, in which each directive is a group. */
    static Sql parse(CallSite site, String format) {
        StringBuilder pattern = new StringBuilder("(?i)\\A\\s*");
        Map<String, Integer> groups = new HashMap<>();
        int group = 0;
        for (String token : tokens(format)) {
            String form = form(token);
            if (form == null) {
                literal(site, token)
                        .codePoints()
                        .forEach(c -> pattern.append(
                                Character.isWhitespace(c) ? "\\s*" : Pattern.quote(Character.toString(c))));
            } else {
                pattern.append('(').append(form).append(')');
                groups.put(Map.of("%e", "%d", "%B", "%b").getOrDefault(token, token), ++group);
            }
        }
        Sql whole = textOf(pattern.append("\\s*\\z").toString());
        return strict(site, call -> {
            Map<String, Sql> fields = new HashMap<>();
            groups.forEach((token, index) ->
                    fields.put(token, sql("regexp_extract($0, $1, $2)", call.argument(0), whole, Sql.number(index))));
            return sql(
                    "coalesce(CASE WHEN $0 RLIKE $1 THEN $2 END, $3)",
                    call.argument(0),
                    whole,
                    value(call, fields),
                    fail("the format '" + format + "' does not fit the text ", call.argument(0)));
        });
    }

    private static @Nullable String form(String token) {
        return switch (token) {
            case "%Y" -> "\\d{1,4}";
            case "%y", "%m", "%d", "%H" -> "\\d\\d?+";
            case "%e" -> " ?\\d\\d?+";
            case "%M", "%S" -> "[0-5]\\d|\\d";
            case "%I" -> "1[0-2]|0?[1-9]";
            case "%f" -> "\\d{1,6}";
            case "%p" -> "[AP]M";
            case "%z" -> "Z|[+-]\\d\\d(?::?\\d\\d)?";
            case "%b", "%B" -> names(Arrays.stream(Month.values()).map(Month::name));
            case "%a", "%A" -> names(Arrays.stream(DayOfWeek.values()).map(DayOfWeek::name));
            default -> null;
        };
    }

    private static String names(Stream<String> names) {
        return names.map(name -> name + "|" + name.substring(0, 3)).collect(Collectors.joining("|"));
    }

    private static Sql value(CallSite call, Map<String, Sql> fields) {
        BiFunction<String, Integer, Sql> number =
                (token, absent) -> Snippets.cast(fields.getOrDefault(token, Sql.number(absent)), "INT");
        Sql year = fields.containsKey("%y")
                ? sql("$0 + IF($0 < 69, 2000, 1900)", number.apply("%y", 0))
                : number.apply("%Y", 1900);
        Sql name = fields.get("%b");
        Sql month = name == null
                ? number.apply("%m", 1)
                : sql(
                        "CAST((instr('JANFEBMARAPRMAYJUNJULAUGSEPOCTNOVDEC', upper(left($0, 3))) + 2) DIV 3 AS INT)",
                        name);
        Sql hour = fields.containsKey("%I")
                ? sql(
                        "$0 % 12 + IF(upper($1) = 'PM', 12, 0)",
                        number.apply("%I", 0), fields.getOrDefault("%p", textOf("AM")))
                : number.apply("%H", 0);
        Sql clock = sql(
                "try_make_timestamp_ntz($0, $1, $2, $3, $4, $5 + CAST(concat('0.', $6) AS DECIMAL(6,6)))",
                year,
                month,
                number.apply("%d", 1),
                hour,
                number.apply("%M", 0),
                number.apply("%S", 0),
                fields.getOrDefault("%f", textOf("0")));
        Sql zone = fields.getOrDefault("%z", call.arguments().size() == 4 ? call.argument(2) : null);
        boolean zoned = zone != null && call.result().is(Kind.TIMESTAMP_TZ);
        return new Casting(false)
                .cast(zone != null && zoned ? Seconds.fromZone(clock, zone) : clock, Seconds.LOCAL, call.result());
    }
}
