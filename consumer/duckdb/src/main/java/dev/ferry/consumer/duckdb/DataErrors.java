package dev.ferry.consumer.duckdb;

import static dev.ferry.consumer.sql.Rewording.outOfRange;
import static dev.ferry.consumer.sql.Rewording.type;

import dev.ferry.consumer.sql.Rewording;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/**
 * DuckDB's messages about values, without what the generated SQL put in them: its expressions, its names for columns and
 * types, and the angle brackets with which it spoils a text that DuckDB would read too leniently.
 */
final class DataErrors {
    private static final String TYPE = "([A-Z_0-9]+(?:\\(\\d+(?:, ?\\d+)?\\))?)";
    private static final String COLUMN = "(?: when casting from source column .*)?";
    private static final String PATTERN_FAULT =
            "(missing [\\])]|unexpected \\)|trailing \\\\|no argument for repetition operator"
                    + "|bad repetition operator|invalid (?:escape sequence|character class(?: range)?|repetition size|perl operator"
                    + "|named capture group))";

    private static final List<Rewording> RULES = List.of(
            // A number with an exponent has been written out, behind a zero.
            Rewording.of(
                    "Could not convert string ['\"]([+-]?0\\d+\\.\\d*)['\"] to " + TYPE + COLUMN,
                    parts -> outOfRange(
                            new BigDecimal(parts.group(1)).stripTrailingZeros().toString(), parts.group(2))),
            Rewording.of("(\\w+ by zero) in expression .*", parts -> parts.group(1)),
            Rewording.of(
                    "Could not convert string '(.*)' to BOOL" + COLUMN, parts -> noCast(parts.group(1), "boolean")),
            Rewording.of(
                    "Could not convert string ['\"](.*)['\"] to " + TYPE + COLUMN,
                    parts -> noCast(
                            unspoiled(parts.group(1)),
                            parts.group(2).equals("INT128") ? "uuid" : type(parts.group(2)))),
            Rewording.of(
                    "(?:invalid )?(date|time|timestamp) field (?:format|value out of range): \"(.*?)\"(?:, expected .*)?"
                            + COLUMN,
                    parts -> noCast(
                            unspoiled(parts.group(2)),
                            parts.group(1).equals("time") ? "a time" : "a date or a timestamp")),
            Rewording.of(
                    "Could not parse string \"<(.*)\" according to format specifier \"<(.*?)\"(?:\n.*)?",
                    parts -> "the text '" + parts.group(1) + "' does not match the format '" + parts.group(2) + "'"),
            Rewording.of(
                    "(?:Type \\w+ with value|Casting value|Could not cast value|Failed to cast decimal value) \"?([^ \"]+)\"? "
                            + "(?:can't be cast .*? type|to type|to) " + TYPE + ".*",
                    parts -> outOfRange(parts.group(1), parts.group(2))),
            // The operands of decimals are shown without their points.
            Rewording.of(
                    "Overflow in (\\w+) of DECIMAL.*",
                    parts -> "overflow in " + parts.group(1).toLowerCase(Locale.ROOT) + " of decimals"),
            Rewording.of(
                    "Overflow in (\\w+) of " + TYPE + " (\\(.*\\)).*",
                    parts -> "overflow in " + parts.group(1) + ": " + parts.group(3) + " does not fit "
                            + type(parts.group(2))),
            Rewording.of(
                    "(?:Pattern failed to parse, error: ')?" + PATTERN_FAULT + "(?::.*|')?",
                    parts -> "cannot read the regular expression: " + parts.group(1)),
            Rewording.of(
                    "TProtocolException.*|Out of buffer|\\w+ converted type can only.*",
                    parts -> "a Parquet file is damaged"),
            Rewording.of("Insufficient padding in .PAD.*", parts -> "there are no characters to pad with"),
            Rewording.of("(.*) when casting from source column .*", parts -> parts.group(1)));

    private DataErrors() {}

    static String reworded(String message) {
        return Rewording.apply(RULES, message);
    }

    private static String unspoiled(String text) {
        return text.replaceFirst("(?s)^<(.*)>$", "$1");
    }

    private static String noCast(String text, String type) {
        return "cannot cast the text '" + text + "' to " + type;
    }
}
