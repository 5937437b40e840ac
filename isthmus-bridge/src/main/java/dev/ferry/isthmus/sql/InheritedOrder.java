package dev.ferry.isthmus.sql;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.model.WindowFrame;
import java.util.stream.Stream;

/**
 * DuckDB feeds a sorted subquery's rows to {@code row_number() OVER ()} or {@code string_agg} in their order, and
 * queries rely on that. A plan promises no such thing, so they are refused.
 */
final class InheritedOrder {
    private InheritedOrder() {}

    /** The reader is the aggregate or the projection over the rows. */
    static void check(Rel rows, Rel reader) {
        if (!isSorted(rows)) {
            return;
        }
        Stream<Expr.Call> unordered = reader instanceof Rel.Aggregate aggregate
                ? aggregate.measures().stream()
                        .filter(measure -> measure.order().isEmpty() && concatenates(measure.call()))
                        .map(Measure::call)
                : Walk.expressions(reader.expressions()).stream()
                        .flatMap(expr -> expr instanceof Expr.Window window && followsRows(window)
                                ? Stream.of(window.call())
                                : Stream.empty());
        unordered.findFirst().ifPresent(call -> {
            throw FerryException.unsupported(call.function().name()
                    + " cannot take its order from the subquery; give it an ORDER BY of its own");
        });
    }

    private static boolean followsRows(Expr.Window window) {
        boolean slides = window.frame().unit() == WindowFrame.Unit.ROWS
                && !window.frame().equals(WindowFrame.WHOLE_PARTITION);
        boolean positional = window.call().signature().role() == Signature.Role.WINDOW;
        return window.order().isEmpty() && (slides || positional || concatenates(window.call()));
    }

    private static boolean concatenates(Expr.Call call) {
        return call.function().name().equals("string_agg");
    }

    private static boolean isSorted(Rel rows) {
        boolean keepsOrder = rows instanceof Rel.Project
                || rows instanceof Rel.Filter
                || rows instanceof Rel.Fetch
                || rows instanceof Rel.Shared;
        return rows instanceof Rel.Sort || (keepsOrder && isSorted(rows.inputs().get(0)));
    }
}
