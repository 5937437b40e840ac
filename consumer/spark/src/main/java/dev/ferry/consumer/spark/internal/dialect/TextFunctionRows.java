package dev.ferry.consumer.spark.internal.dialect;

import static dev.ferry.consumer.spark.internal.dialect.Snippets.fail;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.sql;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.strict;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.template;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.FunctionRow;
import dev.ferry.consumer.sql.Sql;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The string functions, but those of regular expressions. */
final class TextFunctionRows {
    /** More characters than any text has, and few enough to add two such counts in an int. */
    private static final int MAX_LENGTH = Integer.MAX_VALUE / 2;

    private TextFunctionRows() {}

    static @Nullable FunctionRow row(String name) {
        return switch (name) {
            case "char_length", "octet_length" -> template("CAST(" + name + "($0) AS BIGINT)");
            case "bit_length" -> template("octet_length($0) * 8L");
            case "concat" ->
                growing(call -> call.chooses("null_handling", "ACCEPT_NULLS")
                        ? Sql.call("concat", call.arguments())
                        : sql("concat_ws('', $0)", Sql.list(call.arguments())));
            case "concat_ws" -> growing(call -> Sql.call(name, call.arguments()));
            case "like" -> search("$0 LIKE replace($1, '\\\\', '\\\\\\\\')");
            case "starts_with" -> search("startswith($0, $1)");
            case "ends_with" -> search("endswith($0, $1)");
            case "contains" -> search("contains($0, $1)");
            case "strpos" -> search("CAST(instr($0, $1) AS BIGINT)");
            case "count_substring" ->
                search("(octet_length($0) - octet_length(replace($0, $1, ''))) DIV greatest(octet_length($1), 1)");
            case "replace" -> growing(TextFunctionRows::replace);
            case "substring" -> FunctionRow.of(TextFunctionRows::substring);
            case "left", "right" -> template(name + "($0, IF($1 < 0, char_length($0) + $1, $1))");
            case "repeat" -> growing(call -> sql("repeat($0, CAST(IF($1 < 0 OR $0 = '', $1 * 0, $1) AS INT))", call));
            case "replace_slice" ->
                growing(call -> sql(
                        "CASE WHEN $1 >= 1 AND $1 <= char_length($0) AND $2 >= 0 THEN concat(left($0, CAST($1 - 1 AS INT)), $3,"
                                + " substring($0, CAST($1 + least($2, char_length($0)) AS INT))) END",
                        call));
            case "ltrim" -> template("trim(LEADING $1 FROM $0)");
            case "rtrim" -> template("trim(TRAILING $1 FROM $0)");
            case "trim" -> template("trim(BOTH $1 FROM $0)");
            case "lpad", "rpad" -> padding(call -> sql(name + "($0, greatest($1, 0), $2)", call));
            case "center" ->
                padding(call -> sql(
                        "IF(char_length($0) >= $1, $0, rpad(lpad($0, CAST((char_length($0) + $1 + "
                                + (call.chooses("padding", "LEFT") ? "1L" : "0L")
                                + ") DIV 2 AS INT), $2), $1, $2))",
                        call));
            case "string_split" -> template("split($0, " + quoted("$1") + ")");
            case "lower", "upper", "swapcase", "capitalize", "initcap", "title" -> LetterCase.row(name);
            case "string_agg" -> FunctionRow.of(TextFunctionRows::join).limits("a separator that is not a constant");
            default -> null;
        };
    }

    /** A template for the pattern that matches just the text. */
    private static String quoted(String text) {
        return "regexp_replace(" + text + ", '(?=\\\\p{Punct})', '\\\\\\\\')";
    }

    /** A function whose result may be longer than its varchar. */
    static FunctionRow growing(Function<CallSite, Sql> body) {
        return FunctionRow.of(call -> new Casting(false).limited(body.apply(call), call.result()));
    }

    private static FunctionRow search(String text) {
        return FunctionRow.of(call ->
                sql(text, LetterCase.folded(call.argument(0), call), LetterCase.folded(call.argument(1), call)));
    }

    private static FunctionRow padding(Function<CallSite, Sql> body) {
        return growing(site -> strict(
                site,
                call -> sql(
                        "IF($2 = '' AND char_length($0) < $1, $3, $4)",
                        call.argument(0),
                        call.argument(1),
                        call.argument(2),
                        fail("there are no characters to pad with"),
                        body.apply(call))));
    }

    private static Sql replace(CallSite call) {
        if (call.chooses("case_sensitivity", "CASE_SENSITIVE")) {
            return sql("replace($0, $1, $2)", call);
        }
        String flags = call.chooses("case_sensitivity", "CASE_INSENSITIVE") ? "(?iu)" : "(?i)";
        return sql(
                "regexp_replace($0, IF($1 = '', '(?!)', concat('" + flags + "', " + quoted("$1") + ")), " + quoted("$2")
                        + ")",
                call);
    }

    private static Sql substring(CallSite site) {
        if (Snippets.isAtLeast(site.argument(1), 1)) {
            return Sql.call("substring", site.arguments());
        }
        return strict(site, call -> {
            Sql start = call.chooses("negative_start", "ERROR")
                    ? Snippets.atLeast(call.argument(1), 0, "the start of substring is negative")
                    : call.argument(1);
            Sql first = call.chooses("negative_start", "WRAP_FROM_END")
                    ? sql("IF($1 < 0, char_length($0) + 1L + $1, $1)", call)
                    : Snippets.cast(start, "BIGINT");
            Sql head = call.arguments().size() == 2
                    ? call.argument(0)
                    : sql(
                            "left($0, CAST(greatest(0, least($1 + $2 - 1, $3)) AS INT))",
                            call.argument(0),
                            first,
                            call.argument(2),
                            Sql.number(MAX_LENGTH));
            return sql("substring($0, CAST(greatest($1, 1) AS INT))", head, first);
        });
    }

    private static Sql join(CallSite call) {
        if (call.argument(1).constant() == null) {
            throw call.unsupported("a separator that is not a constant");
        }
        return sql(
                "CASE WHEN size($0) > 0 THEN array_join($0, coalesce($1, '')) END",
                AggregateRows.values(call, call.argument(0)),
                call.argument(1));
    }
}
