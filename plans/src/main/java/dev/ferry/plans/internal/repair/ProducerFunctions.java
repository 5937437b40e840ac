package dev.ferry.plans.internal.repair;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The functions that DuckDB, DataFusion and Acero have under their own names, or mean in their own way. */
final class ProducerFunctions {

    private static final Map<String, String> SYNONYMS = Map.ofEntries(
            Map.entry("approx_distinct", "approx_count_distinct"),
            Map.entry("bitwise_shift_left", "shift_left"),
            Map.entry("bitwise_shift_right", "shift_right"),
            Map.entry("binary_length", "octet_length"),
            Map.entry("binary_repeat", "repeat"),
            Map.entry("bit_wise_and", "bitwise_and"),
            Map.entry("bit_wise_or", "bitwise_or"),
            Map.entry("bit_wise_xor", "bitwise_xor"),
            Map.entry("btrim", "trim"),
            Map.entry("ceiling", "ceil"),
            Map.entry("character_length", "char_length"),
            Map.entry("instr", "strpos"),
            Map.entry("is_not_unknown", "is_not_null"),
            Map.entry("is_unknown", "is_null"),
            Map.entry("isnan", "is_nan"),
            Map.entry("len", "char_length"),
            Map.entry("mean", "avg"),
            Map.entry("mod", "modulus"),
            Map.entry("negative", "negate"),
            Map.entry("position", "strpos"),
            Map.entry("pow", "power"),
            Map.entry("remainder", "modulus"),
            Map.entry("signum", "sign"),
            Map.entry("substr", "substring"),
            Map.entry("utf8_length", "char_length"),
            Map.entry("utf8_lower", "lower"),
            Map.entry("utf8_reverse", "reverse"),
            Map.entry("utf8_upper", "upper"),
            Map.entry("%", "modulus"),
            Map.entry("//", "divide"),
            Map.entry("<<", "shift_left"),
            Map.entry(">>", "shift_right"),
            Map.entry("~", "bitwise_not"),
            Map.entry("@", "abs"),
            Map.entry("**", "power"),
            Map.entry("^", "power"),
            Map.entry("!__postfix", "factorial"));

    /** The parts of a date whose SQL names mean the same in both producers, as arguments of {@code extract}. */
    private static final Map<String, List<String>> DATE_PARTS = Map.of(
            "year", List.of("YEAR"),
            "quarter", List.of("QUARTER", "ONE"),
            "month", List.of("MONTH", "ONE"),
            "week", List.of("ISO_WEEK", "ONE"),
            "day", List.of("DAY", "ONE"),
            "doy", List.of("DAY_OF_YEAR", "ONE"),
            "dow", List.of("SUNDAY_DAY_OF_WEEK", "ZERO"),
            "hour", List.of("HOUR"),
            "minute", List.of("MINUTE"),
            "second", List.of("SECOND"));

    private ProducerFunctions() {}

    static boolean apply(PendingCall draft, Origin origin) {
        String written = draft.name;
        draft.name = SYNONYMS.getOrDefault(written, written);
        boolean changed =
                ownName(draft) || ProducerPatterns.apply(draft, origin) || (origin.isDuckDb() && inDuckDb(draft));
        return changed || !draft.name.equals(written);
    }

    private static boolean ownName(PendingCall draft) {
        int count = draft.arguments.size();
        switch (draft.name) {
            case "str_concat", "||" -> concat(draft, "ACCEPT_NULLS");
            case "stddev", "stddev_samp", "stddev_pop" -> statistic(draft, "std_dev");
            case "var", "var_samp", "var_sample", "var_pop" -> statistic(draft, "variance");
            case "approx_median" -> {
                draft.name = "median";
                draft.addEnum("APPROXIMATE");
            }
            case "date_part", "datepart" -> {
                String part = count == 2 ? draft.textLiteral(0) : null;
                // The epoch of a timestamp has a fraction, and that of a date has none.
                boolean wholeSeconds = "epoch".equalsIgnoreCase(part) && draft.kind(1) == Kind.DATE;
                draft.enums.addAll(
                        wholeSeconds ? List.of("UNIX_TIME") : datePart(part == null ? "that is computed" : part));
                draft.arguments.remove(0);
                draft.name = "extract";
            }
            case "date_trunc" -> {
                String unit = count == 2 ? draft.textLiteral(0) : null;
                if (unit == null || !draft.kind(1).equals(Kind.DATE)) {
                    return false;
                }
                draft.addEnum(unit.toUpperCase(Locale.ROOT));
                draft.arguments.remove(0);
            }
            case "dayofweek",
                    "dayofyear",
                    "day_of_year",
                    "week",
                    "iso_week",
                    "year",
                    "quarter",
                    "month",
                    "day",
                    "hour",
                    "minute",
                    "second" -> {
                draft.enums.addAll(datePart(draft.name
                        .replace("dayofweek", "dow")
                        .replaceAll("day_?of_?year", "doy")
                        .replace("iso_", "")));
                draft.name = "extract";
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private static boolean inDuckDb(PendingCall draft) {
        int count = draft.arguments.size();
        if (draft.name.equals("concat")) {
            concat(draft, "IGNORE_NULLS");
        } else if (draft.name.equals("least") || draft.name.equals("greatest")) {
            draft.name += "_skip_null";
        } else if (draft.name.equals("subtract") && count == 1) {
            draft.name = "negate";
        } else if (draft.name.equals("log") || (draft.name.equals("logb") && count == 1)) {
            // SQL has the base first, and 10 if there is none.
            draft.name = count == 1 ? "log10" : "logb";
            Collections.reverse(draft.arguments);

        } else if (draft.name.equals("extract") && draft.enums.size() == 1) {
            draft.enums.addAll(datePart(draft.enums.remove(0)));

        } else {
            return false;
        }
        return true;
    }

    private static void concat(PendingCall draft, String nullHandling) {
        draft.name = "concat";
        draft.arguments.replaceAll(argument ->
                argument.type().kind().isInteger() || argument.type().kind().isText()
                        ? Casts.to(argument, Type.STRING)
                        : argument);
        draft.prefer("null_handling", nullHandling);
    }

    private static void statistic(PendingCall draft, String name) {
        draft.addEnum(draft.name.endsWith("_pop") ? "POPULATION" : "SAMPLE");
        draft.name = name;
    }

    private static List<String> datePart(String part) {
        List<String> enums = DATE_PARTS.get(part.toLowerCase(Locale.ROOT));
        if (enums == null) {
            throw FerryException.unsupported(
                    "the date part " + part + " has no counterpart in the standard extract function");
        }
        return enums;
    }
}
