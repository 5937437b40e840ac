package dev.ferry.consumer.duckdb.internal.dialect;

import dev.ferry.consumer.sql.FunctionRow;
import org.jspecify.annotations.Nullable;

/** The functions of Ferry's own extension. */
final class FerryRows {
    private FerryRows() {}

    static @Nullable FunctionRow row(String name) {
        return switch (name) {
            case "min", "max" -> AggregateRows.plain(name);
            case "min_by" -> byKey("arg_min_null");
            case "max_by" -> byKey("arg_max_null");
            case "random" -> Snippets.template("random()");
            case "date_trunc" ->
                FunctionRow.of(call -> Snippets.sql(
                        "CAST(date_trunc($0, $1) AS DATE)",
                        Snippets.textOf(call.enums().get(0)),
                        call.argument(0)));
            default -> null;
        };
    }

    private static FunctionRow byKey(String function) {
        return FunctionRow.of(call -> call.aggregate(function, call.argument(0), call.argument(1)));
    }
}
