package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.fail;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.let;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.textOf;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** C's strftime and strptime in the POSIX locale, with {@code %f} for the microseconds. */
final class TimeFormats {
    /** The conversions that stand for others. */
    private static final Map<Character, String> SHORTHANDS = new TreeMap<>(Map.of(
            'D', "%m/%d/%y",
            'x', "%m/%d/%y",
            'F', "%Y-%m-%d",
            'T', "%H:%M:%S",
            'X', "%H:%M:%S",
            'R', "%H:%M",
            'r', "%I:%M:%S %p",
            'h', "%b",
            'c', "%a %b %e %H:%M:%S %Y"));

    /** What DuckDB prints as C does. */
    private static final String PRINTED_ALIKE = "aAbBdfGHIjmMpSuUVwWyY%";

    private static final String PRINTED_OTHERWISE = "CegklnPstz";
    private static final String PARSED_ALIKE = "aAbBdfHIjmMpSyYz%";

    private TimeFormats() {}

    /** The format as conversions such as {@code %d} and the text between them, with no shorthands. */
    private static List<String> tokens(String format) {
        List<String> tokens = new ArrayList<>();
        int at = 0;
        while (at < format.length()) {
            int percent = format.indexOf('%', at);
            int end = percent == at ? Math.min(at + 2, format.length()) : percent < 0 ? format.length() : percent;
            String token = format.substring(at, end);
            String longer = percent == at && token.length() == 2 ? SHORTHANDS.get(token.charAt(1)) : null;
            tokens.addAll(longer == null ? List.of(token) : tokens(longer));
            at = end;
        }
        return tokens;
    }

    private static boolean isOneOf(String token, String conversions) {
        return token.length() == 2 && conversions.indexOf(token.charAt(1)) >= 0;
    }

    static Sql format(CallSite site) {
        return let(site, call -> {
            Type type = call.type(0);
            Sql wallClock = DateTimeRows.local(call, 2);
            Sql local = type.is(Kind.TIME)
                    ? Ticks.timestamp(Ticks.of(wallClock, type), type)
                    : Ticks.calendar(wallClock, Zones.localType(type));
            return let(
                    local,
                    moment -> call.argument(1).value() instanceof String format
                            ? printed(format, moment, call)
                            : printedAsItComes(moment, call));
        });
    }

    private static Sql printed(String format, Sql moment, CallSite call) {
        List<Sql> pieces = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        for (String token : tokens(format)) {
            if (!token.startsWith("%") || isOneOf(token, PRINTED_ALIKE)) {
                run.append(token);
            } else {
                addRun(run, moment, pieces);
                pieces.add(conversion(token, moment, call));
            }
        }
        addRun(run, moment, pieces);
        return Snippets.strict(List.of(moment), pieces.isEmpty() ? textOf("") : Sql.infix("||", pieces));
    }

    private static void addRun(StringBuilder run, Sql moment, List<Sql> pieces) {
        if (!run.isEmpty()) {
            pieces.add(Sql.call("strftime", moment, textOf(run.toString())));
            run.setLength(0);
        }
    }

    /** DuckDB's own takes a constant format only. */
    private static Sql printedAsItComes(Sql moment, CallSite call) {
        String conversions = PRINTED_ALIKE
                + PRINTED_OTHERWISE
                + SHORTHANDS.keySet().stream().map(String::valueOf).collect(Collectors.joining());
        Sql text = TextFunctionRows.mapPieces(call.argument(1), "(?s)%.?|[^%]+", token -> {
            Sql piece = sql(
                    "CASE WHEN starts_with($0, '%') THEN error('strftime has no conversion ' || $0) ELSE $0 END",
                    token);
            for (int i = 0; i < conversions.length(); i++) {
                String conversion = "%" + conversions.charAt(i);
                piece = sql(
                        "CASE WHEN $0 = $1 THEN $2 ELSE $3 END",
                        token,
                        textOf(conversion),
                        printed(conversion, moment, call),
                        piece);
            }
            return piece;
        });
        return Snippets.strict(List.of(moment), text);
    }

    private static Sql conversion(String token, Sql moment, CallSite call) {
        Type type = call.type(0);
        return switch (token) {
            case "%C" -> sql("printf('%02d', year($0) // 100)", moment);
            case "%e" -> sql("printf('%2d', day($0))", moment);
            case "%g" -> sql("printf('%02d', isoyear($0) % 100)", moment);
            case "%k" -> sql("printf('%2d', hour($0))", moment);
            case "%l" -> sql("printf('%2d', (hour($0) + 11) % 12 + 1)", moment);
            case "%P" -> sql("lower(strftime($0, '%p'))", moment);
            case "%n" -> textOf("\n");
            case "%t" -> textOf("\t");
            case "%s" ->
                Snippets.cast(
                        Ticks.floorDiv(Ticks.of(call.argument(0), type), Sql.number(Ticks.perSecond(type))), "VARCHAR");
            case "%z" ->
                type.is(Kind.TIMESTAMP_TZ)
                        ? sql(
                                "printf('%+05d', $0 // 3600 * 100 + $0 % 3600 // 60)",
                                Zones.offsetSeconds(call.argument(0), type, call.argument(2)))
                        : textOf("+0000");
            default -> throw call.unsupported("the conversion " + token);
        };
    }

    static Sql parse(CallSite call) {
        if (!(call.argument(1).value() instanceof String format)) {
            if (call.argument(1).constant() != null) {
                return Literals.of(null, call.result());
            }
            throw call.unsupported("a format that is not a constant");
        }
        Type result = call.result();
        List<String> tokens = tokens(format);
        StringBuilder own = new StringBuilder();
        for (String token : tokens) {
            own.append(
                    switch (token) {
                        case "%e" -> "%d";
                        case "%k" -> "%H";
                        case "%l" -> "%I";
                        case "%n", "%t" -> " ";
                        case "%f" -> SqlTypes.hasNanos(result) ? "%n" : "%f";
                        default -> {
                            if (token.startsWith("%") && !isOneOf(token, PARSED_ALIKE)) {
                                throw call.unsupported("the conversion " + token);
                            }
                            yield token;
                        }
                    });
        }
        boolean hasOffset = tokens.contains("%z");
        if (hasOffset && !result.is(Kind.TIMESTAMP_TZ)) {
            throw call.unsupported("%z, as the result has no time zone");
        }
        Type parsedType = Type.of(
                hasOffset ? Kind.TIMESTAMP_TZ : Kind.TIMESTAMP,
                tokens.contains("%f") && SqlTypes.hasNanos(result) ? SqlTypes.NANO_DIGITS : SqlTypes.MICRO_DIGITS);
        // DuckDB reads words such as "infinity" whatever the format.
        Sql parsed = sql("strptime('<' || $0, $1)", call.argument(0), textOf("<" + own));
        if (call.arguments().size() < 4) {
            return Ticks.convert(parsed, parsedType, result);
        }
        if (hasOffset) {
            return Snippets.cast(fail("the text has a time zone, and another is given"), result);
        }
        return Zones.toInstant(Ticks.convert(parsed, parsedType, Zones.localType(result)), result, call.argument(2));
    }
}
