package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Rewriter;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Has the engine compute the parts of filters that read no column, so that they mean just what they do in the query. */
final class Constants {
    private Constants() {}

    static List<Expr> folded(List<Expr> filters, EngineSession engine) {
        List<Expr> constants = new ArrayList<>();
        filters.forEach(filter -> collect(filter, constants));
        if (constants.isEmpty()) {
            return filters;
        }
        Rel oneRow = new Rel.VirtualTable(List.of(List.of()), Schema.EMPTY);
        try (Cursor rows = engine.prepare(new Root(new Rel.Project(oneRow, constants)), read -> {
                    throw new IllegalStateException("a constant reads no table");
                })
                .open()) {
            var values = Objects.requireNonNull(rows.next());
            Rewriter folding = new Rewriter() {
                @Override
                protected Expr replace(Expr expr) {
                    int index = constants.indexOf(expr);
                    return index < 0 || values[index] == null ? expr : new Expr.Literal(values[index], expr.type());
                }
            };
            return filters.stream().map(folding::rewrite).toList();
        } catch (FerryException onAValueThatTheQueryMayNotComeTo) {
            return filters;
        }
    }

    private static void collect(Expr expr, List<Expr> constants) {
        if (expr instanceof Expr.Literal || expr instanceof Expr.Lambda) {
            return;
        }
        if (ReadFilters.columns(expr).isEmpty()) {
            constants.add(expr);
        } else {
            expr.children().forEach(child -> collect(child, constants));
        }
    }
}
