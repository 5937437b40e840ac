package dev.ferry.consumer.sql;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says in the plan's terms what an engine's message says in those of the generated SQL. */
public record Rewording(Pattern message, Function<MatchResult, String> reason) {
    /** The pattern is for a whole message. */
    public static Rewording of(String pattern, Function<MatchResult, String> reason) {
        return new Rewording(Pattern.compile(pattern, Pattern.DOTALL), reason);
    }

    /** By the first of the rules that matches, or else as it is. */
    public static String apply(List<Rewording> rules, String message) {
        for (Rewording rule : rules) {
            Matcher parts = rule.message.matcher(message);
            if (parts.matches()) {
                return rule.reason.apply(parts);
            }
        }
        return message;
    }

    public static String outOfRange(String value, String sqlType) {
        return "overflow: the value " + value + " is out of range for " + type(sqlType);
    }

    /** The spec's name for a type as DuckDB's or Spark's messages spell it. */
    public static String type(String sql) {
        return switch (sql) {
            case "BOOL" -> "boolean";
            case "INT8", "TINYINT" -> "i8";
            case "INT16", "SMALLINT" -> "i16";
            case "INT32", "INT", "INTEGER" -> "i32";
            case "INT64", "BIGINT" -> "i64";
            case "FLOAT" -> "fp32";
            case "DOUBLE" -> "fp64";
            default ->
                sql.matches("U?(HUGE)?INT\\d*|DECIMAL\\(\\d+\\)")
                        ? "its type"
                        : sql.toLowerCase(Locale.ROOT).replaceFirst("\\((\\d+), ?(\\d+)\\)", "<$1,$2>");
        };
    }
}
