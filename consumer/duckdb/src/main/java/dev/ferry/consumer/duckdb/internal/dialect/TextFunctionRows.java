package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.let;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.textOf;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.FunctionRow;
import dev.ferry.consumer.sql.Sql;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions of text, but those with regular expressions. */
final class TextFunctionRows {
    static final String CASE_SENSITIVITY = "case_sensitivity";

    private TextFunctionRows() {}

    static @Nullable FunctionRow row(String name) {
        return switch (name) {
            case "concat" -> growing(TextFunctionRows::concat);
            case "concat_ws" -> growing(call -> Sql.call("concat_ws", call.arguments()));
            case "like" -> search("$0 LIKE $1");
            case "starts_with", "ends_with", "contains", "strpos" -> search(name + "($0, $1)");
            case "count_substring" -> search("(strlen($0) - strlen(replace($0, $1, ''))) // greatest(strlen($1), 1)");
            case "replace" -> growing(TextFunctionRows::replace);
            case "substring" -> FunctionRow.of(TextFunctionRows::substring);
            case "repeat" -> growing(call -> sql("repeat($0, $1)", call));
            // DuckDB's own keeps a letter and its accents together.
            case "reverse" ->
                Snippets.template("CASE WHEN strlen($0) = length($0) THEN reverse($0)"
                        + " ELSE list_aggregate(list_reverse(string_split($0, '')), 'string_agg', '') END");
            case "replace_slice" ->
                growing(call -> sql(
                        "CASE WHEN $1 BETWEEN 1 AND length($0) AND $2 >= 0"
                                + " THEN left($0, $1 - 1) || $3 || substring($0, $1 + least($2, length($0))) END",
                        call));
            case "lower", "upper", "swapcase", "capitalize", "title", "initcap" -> LetterCase.row(name);
            case "char_length" -> Snippets.template("length($0)");
            case "octet_length" -> Snippets.template("strlen($0)");
            case "ltrim", "rtrim", "trim" -> Snippets.template(name + "($0, $1)");
            case "lpad", "rpad" -> growing(call -> Sql.call(name, call.arguments()));
            case "center" -> growing(TextFunctionRows::center);
            case "string_split" ->
                FunctionRow.of(call -> let(
                        call,
                        bound -> Snippets.strict(bound.arguments().subList(1, 2), sql("string_split($0, $1)", bound))));
            case "string_agg" -> growing(TextFunctionRows::stringAgg);
            default -> null;
        };
    }

    /** A function whose result may be longer than a varchar result holds. */
    static FunctionRow growing(Function<CallSite, Sql> sql) {
        return FunctionRow.of(call -> call.result().kind().hasLength()
                ? new Casting(false).limited(sql.apply(call), call.result())
                : sql.apply(call));
    }

    /** The text with each match changed. The pattern leaves nothing unmatched. */
    static Sql mapPieces(Sql text, String pattern, UnaryOperator<Sql> change) {
        Sql changed = Snippets.each("list_transform", Sql.call("regexp_extract_all", text, textOf(pattern)), change);
        return sql("array_to_string($0, '')", changed);
    }

    private static FunctionRow search(String template) {
        return FunctionRow.of(call -> sql(template, folded(call, 0), folded(call, 1)));
    }

    private static Sql folded(CallSite call, int argument) {
        return call.chooses(CASE_SENSITIVITY, "CASE_SENSITIVE")
                ? call.argument(argument)
                : LetterCase.lower(call.argument(argument), call.chooses(CASE_SENSITIVITY, "CASE_INSENSITIVE_ASCII"));
    }

    private static Sql concat(CallSite call) {
        return call.chooses("null_handling", "ACCEPT_NULLS")
                ? Sql.infix("||", call.arguments())
                : Sql.call("concat", call.arguments());
    }

    private static Sql replace(CallSite site) {
        if (site.chooses(CASE_SENSITIVITY, "CASE_SENSITIVE")) {
            return sql("replace($0, $1, $2)", site);
        }
        // Folding keeps lengths, so the pieces of the folded text give the positions in the text itself.
        return let(
                site,
                call -> let(sql("string_split($0, $1)", folded(call, 0), folded(call, 1)), pieces -> {
                    Sql kept = sql(
                            "list_transform($1, lambda $3, $4: substring($0,"
                                    + " CAST(coalesce(list_sum(list_transform($1[:$4 - 1], lambda $5: length($5))), 0) AS BIGINT)"
                                    + " + ($4 - 1) * length($2) + 1, length($3)))",
                            call.argument(0),
                            pieces,
                            call.argument(1),
                            Sql.variable(),
                            Sql.variable(),
                            Sql.variable());
                    return Snippets.strict(
                            call.arguments(),
                            sql(
                                    "CASE WHEN $1 = '' THEN $0 ELSE $2 END",
                                    call.argument(0),
                                    call.argument(1),
                                    joined(kept, call.argument(2))));
                }));
    }

    /** The items of a list that is not empty, with a separator between them. */
    private static Sql joined(Sql list, Sql separator) {
        Sql text = Sql.variable();
        Sql item = Sql.variable();
        return sql("list_reduce($0, lambda $2, $3: $2 || $1 || $3)", list, separator, text, item);
    }

    private static Sql substring(CallSite site) {
        boolean toEnd = site.arguments().size() == 2;
        if (Snippets.isAtLeast(site.argument(1), 1) && (toEnd || Snippets.isAtLeast(site.argument(2), 0))) {
            return Sql.call("substring", site.arguments());
        }
        return let(site, call -> {
            String start =
                    switch (call.option("negative_start")) {
                        case "WRAP_FROM_END" -> "CASE WHEN $1 < 0 THEN length($0) + 1 + $1 ELSE $1 END";
                        case "ERROR" ->
                            "CASE WHEN $1 < 0 THEN error('the start of a substring is negative') ELSE $1 END";
                        default -> "$1";
                    };
            return Snippets.strict(
                    call.arguments(),
                    let(
                            Snippets.cast(sql(start, call), "BIGINT"),
                            first -> toEnd
                                    ? sql("substring($0, greatest($1, 1))", call.argument(0), first)
                                    : sql(
                                            "substring($0, greatest($1, 1), greatest($2 + least($1, 1) - 1, 0))",
                                            call.argument(0),
                                            first,
                                            call.argument(2))));
        });
    }

    private static Sql center(CallSite site) {
        return let(
                site,
                call -> sql(
                        "repeat($2, $3 // 2) || $0 || repeat($2, $1 - length($0) - $3 // 2)",
                        call.argument(0),
                        call.argument(1),
                        call.argument(2),
                        sql(call.chooses("padding", "RIGHT") ? "$1 - length($0)" : "$1 - length($0) + 1", call)));
    }

    /** DuckDB's own takes a constant separator only. Otherwise each value but the first brings the one before it. */
    private static Sql stringAgg(CallSite call) {
        if (call.argument(1).value() != null) {
            return call.orderedAggregate("string_agg", call.argument(0), call.argument(1));
        }
        if (call.isDistinct()) {
            throw call.unsupported("DISTINCT and a separator that is not a constant");
        }
        return sql(
                "list_aggregate(list_transform(list_filter($0, lambda $1: $1[1] IS NOT NULL),"
                        + " lambda $2, $3: concat(CASE WHEN $3 > 1 THEN $2[2] END, $2[1])), 'string_agg', '')",
                call.orderedAggregate("list", sql("row($0, $1)", call)),
                Sql.variable(),
                Sql.variable(),
                Sql.variable());
    }
}
