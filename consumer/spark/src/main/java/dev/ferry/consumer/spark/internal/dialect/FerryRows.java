package dev.ferry.consumer.spark.internal.dialect;

import static dev.ferry.consumer.spark.internal.dialect.Snippets.sql;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.template;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.textOf;

import dev.ferry.consumer.sql.FunctionRow;
import org.jspecify.annotations.Nullable;

/** The functions of Ferry's own extension. */
final class FerryRows {
    private FerryRows() {}

    static @Nullable FunctionRow row(String name) {
        return switch (name) {
            case "min", "max" -> AggregateRows.plain(name);
            case "min_by", "max_by" ->
                FunctionRow.of(call -> call.withDuplicates()
                        .aggregate(name, call.argument(0), NestedValues.comparable(call.argument(1), call.type(1))));
            case "random" ->
                template("rand()")
                        .limits("below grouping sets, a mark join, or a subquery that is compared with a value");
            case "date_trunc" ->
                FunctionRow.of(call -> sql(
                        "trunc($0, $1)", call.argument(0), textOf(call.enums().get(0))));
            default -> null;
        };
    }
}
