package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.let;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.FunctionRow;
import dev.ferry.consumer.sql.Sql;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arithmetic of integers and floats. */
final class ArithmeticRows {
    private ArithmeticRows() {}

    static @Nullable FunctionRow row(String name) {
        return switch (name) {
            case "add" -> FloatRows.nearest(operator("$0 + $1"));
            case "subtract" -> FloatRows.nearest(operator("$0 - $1"));
            case "multiply" -> FloatRows.nearest(operator("$0 * $1"));
            // DuckDB widens the least constant of a type when it negates it, and moves a minus sign
            // across a comparison, which is wrong for NaN.
            case "negate" ->
                overflowing(call -> isFloat(call)
                        ? sql("$0 * -1", call)
                        : Snippets.cast(Integers.operator(call, "-$0"), call.result()));
            case "abs" -> operator("abs($0)");
            case "divide" ->
                FloatRows.nearest(overflowing(ArithmeticRows::divide))
                        .option("on_domain_error", "NAN", "NULL", "ERROR")
                        .option("on_division_by_zero", "IEEE", "LIMIT", "NULL", "ERROR");
            case "modulus" ->
                overflowing(Integers::modulus)
                        .option("division_type", "TRUNCATE", "FLOOR")
                        .option("on_domain_error", "ERROR", "NULL");
            case "power" ->
                overflowing(
                        call -> isFloat(call) ? FloatRows.fit(sql("pow($0, $1)", call), call) : Integers.power(call));
            case "factorial" -> overflowing(call -> let(call, Integers::factorial));
            case "sign" ->
                FunctionRow.of(call -> Snippets.cast(
                        sql(
                                isFloat(call) ? "CASE WHEN $0 = 0 OR isnan($0) THEN $0 ELSE sign($0) END" : "sign($0)",
                                call),
                        call.result()));
            case "bitwise_not" -> Snippets.template("~$0");
            case "bitwise_and" -> Snippets.template("$0 & $1");
            case "bitwise_or" -> Snippets.template("$0 | $1");
            case "bitwise_xor" -> Snippets.template("xor($0, $1)");
            case "shift_left", "shift_right", "shift_right_unsigned" -> Snippets.strictRow(Integers::shift);
            case "row_number",
                    "rank",
                    "dense_rank",
                    "percent_rank",
                    "cume_dist",
                    "ntile",
                    "lead",
                    "lag",
                    "first_value",
                    "last_value",
                    "nth_value" -> WindowRows.row(name);
            case "sum",
                    "sum0",
                    "avg",
                    "min",
                    "max",
                    "product",
                    "std_dev",
                    "variance",
                    "corr",
                    "mode",
                    "median",
                    "quantile" -> AggregateRows.row(name);
            default -> FloatRows.row(name);
        };
    }

    static FunctionRow overflowing(Function<CallSite, Sql> sql) {
        return FunctionRow.of(sql).option("overflow", Integers.OVERFLOW);
    }

    static boolean isFloat(CallSite call) {
        return call.result().kind().isFloat();
    }

    private static FunctionRow operator(String template) {
        return overflowing(call -> isFloat(call) ? sql(template, call) : Integers.operator(call, template));
    }

    private static Sql divide(CallSite call) {
        return isFloat(call) ? FloatRows.divide(call) : Integers.divide(call);
    }
}
