package dev.ferry.consumer.spark.internal.dialect;

import static dev.ferry.consumer.spark.internal.dialect.Snippets.sql;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.strict;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.template;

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
            case "negate" -> operator("-$0");
            case "abs" -> operator("abs($0)");
            case "divide" ->
                FloatRows.nearest(overflowing(call -> isFloat(call) ? FloatRows.divide(call) : Integers.divide(call)))
                        .option("on_domain_error", "NAN", "NULL", "ERROR")
                        .option("on_division_by_zero", "IEEE", "LIMIT", "NULL", "ERROR");
            case "modulus" ->
                overflowing(Integers::modulus)
                        .option("division_type", "TRUNCATE", "FLOOR")
                        .option("on_domain_error", "ERROR", "NULL");
            case "power" -> overflowing(call -> isFloat(call) ? FloatRows.power(call) : strict(call, Integers::power));
            case "factorial" -> overflowing(call -> strict(call, Integers::factorial));
            case "sign" -> FunctionRow.of(call -> Snippets.cast(sql("signum($0)", call), call.result()));
            case "bitwise_not" -> template("~$0");
            case "bitwise_and" -> template("$0 & $1");
            case "bitwise_or" -> template("$0 | $1");
            case "bitwise_xor" -> template("$0 ^ $1");
            case "shift_left", "shift_right", "shift_right_unsigned" ->
                FunctionRow.of(call -> strict(call, Integers::shift));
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
            default -> FloatRows.row(name).orElseGet(() -> AggregateRows.row(name));
        };
    }

    static FunctionRow overflowing(Function<CallSite, Sql> body) {
        return FunctionRow.of(body).option("overflow", "ERROR", "SATURATE", "SILENT");
    }

    static boolean isFloat(CallSite call) {
        return call.result().kind().isFloat();
    }

    private static FunctionRow operator(String text) {
        return overflowing(call -> isFloat(call) || call.chooses("overflow", "ERROR")
                ? sql(text, call)
                : Integers.fit(
                        sql(text, call.arguments().stream().map(Integers::wide).toArray(Sql[]::new)), call));
    }
}
