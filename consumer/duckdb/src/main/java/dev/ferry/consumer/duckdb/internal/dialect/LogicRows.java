package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.let;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.FunctionRow;
import dev.ferry.consumer.sql.Sql;
import dev.ferry.consumer.sql.Template;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The boolean and comparison functions. */
final class LogicRows {
    private LogicRows() {}

    static @Nullable FunctionRow row(String name) {
        return switch (name) {
            case "and" -> FunctionRow.of(call -> Sql.and(call.arguments()));
            case "or" -> FunctionRow.of(call -> Sql.or(call.arguments()));
            case "not" -> Snippets.template("NOT $0");
            case "and_not" -> Snippets.template("$0 AND NOT $1");
            case "xor", "not_equal" -> comparison("<>");
            case "equal" -> comparison("=");
            case "lt" -> comparison("<");
            case "gt" -> comparison(">");
            case "lte" -> comparison("<=");
            case "gte" -> comparison(">=");
            case "is_distinct_from" -> comparison("IS DISTINCT FROM");
            case "is_not_distinct_from" -> comparison("IS NOT DISTINCT FROM");
            case "between" -> FunctionRow.of(Comparisons::between);
            case "is_true" -> test("IS", "TRUE");
            case "is_not_true" -> test("IS NOT", "TRUE");
            case "is_false" -> test("IS", "FALSE");
            case "is_not_false" -> test("IS NOT", "FALSE");
            case "is_null" -> test("IS", "NULL");
            case "is_not_null" -> test("IS NOT", "NULL");
            case "is_nan" -> Snippets.template("isnan($0)");
            case "is_finite" -> Snippets.template("isfinite($0)");
            case "is_infinite" -> Snippets.template("isinf($0)");
            case "nullif" ->
                FunctionRow.of(call -> let(
                        call.argument(0),
                        call.argument(1),
                        (a, b) -> sql(
                                "CASE WHEN $0 THEN NULL ELSE $1 END",
                                Comparisons.compare(a, "=", b, call.type(0), false),
                                a)));
            case "coalesce" -> FunctionRow.of(LogicRows::coalesce);
            case "least", "greatest" ->
                FunctionRow.of(call ->
                        let(call.arguments(), all -> Snippets.strict(all, extreme(name, all, call.result()))));
            case "least_skip_null" -> FunctionRow.of(call -> extreme("least", call.arguments(), call.result()));
            case "greatest_skip_null" -> FunctionRow.of(call -> extreme("greatest", call.arguments(), call.result()));
            case "bool_and", "bool_or" -> AggregateRows.plain(name);
            default -> null;
        };
    }

    /** Skips nulls. DuckDB's own compares the days of intervals before their hours, however many those are. */
    private static Sql extreme(String function, List<Sql> values, Type type) {
        return type.kind().isInterval()
                ? sql(function.equals("least") ? "list_min([$0])" : "list_max([$0])", Sql.list(values))
                : inPairs(function, values);
    }

    /** DuckDB cannot copy a call of these with three arguments if two have the same name. */
    private static Sql inPairs(String function, List<Sql> values) {
        int half = values.size() / 2;
        return half == 0
                ? values.get(0)
                : Sql.call(
                        function,
                        inPairs(function, values.subList(0, half)),
                        inPairs(function, values.subList(half, values.size())));
    }

    private static FunctionRow comparison(String operator) {
        return FunctionRow.of(call ->
                Comparisons.compare(call.argument(0), operator, call.argument(1), call.type(0), call.isCondition()));
    }

    private static FunctionRow test(String operator, String value) {
        return FunctionRow.of(call -> Sql.compare(call.argument(0), operator, Sql.atom(value)));
    }

    /** DuckDB computes ahead what two arguments of coalesce have in common, but not what a CASE may skip. */
    private static Sql coalesce(CallSite call) {
        List<Sql> arguments = new ArrayList<>(call.arguments());
        Sql first = arguments.get(0);
        Sql reached = Template.isRepeatable(first) && first.constant() == null
                ? sql("$0 IS NULL", first)
                : sql("random() < 2");
        for (int i = 1; i < arguments.size(); i++) {
            if (arguments.get(i).has(Sql.Trait.FALLIBLE)) {
                arguments.set(i, sql("CASE WHEN $0 THEN $1 END", reached, arguments.get(i)));
            }
        }
        arguments.set(0, first.argumentsOf("coalesce"));
        return Sql.call("coalesce", arguments);
    }
}
