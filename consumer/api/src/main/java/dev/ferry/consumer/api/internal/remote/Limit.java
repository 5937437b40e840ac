package dev.ferry.consumer.api.internal.remote;

import dev.ferry.plans.model.Draws;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.UserFunctions;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A query that wants only the first rows that one read gives it.
 *
 * @param probes if any of them has a row from the start of the read, that start is enough for the query
 */
record Limit(List<Root> probes) {
    static Optional<Limit> of(Rel top) {
        List<Root> probes = new ArrayList<>();
        Rel relation = top;
        while (relation instanceof Rel.Project || relation instanceof Rel.Filter || relation instanceof Rel.Fetch) {
            if (Walk.expressions(relation.computed()).stream().anyMatch(Limit::needsMoreThanItsRow)) {
                return Optional.empty();
            }
            if (relation instanceof Rel.Fetch fetch
                    && fetch.count() instanceof Expr.Literal count
                    && count.value() instanceof Long rows) {
                probes.add(lastRow(fetch, rows));
            }
            relation = relation.inputs().get(0);
        }
        return relation instanceof Rel.Read && !probes.isEmpty() ? Optional.of(new Limit(probes)) : Optional.empty();
    }

    private static Root lastRow(Rel.Fetch fetch, long rows) {
        Rel last = rows <= 0
                ? new Rel.VirtualTable(List.of(List.of()), Schema.EMPTY)
                : new Rel.Fetch(fetch, Expr.Literal.of(rows - 1), Expr.Literal.of(1L), false);
        return new Root(new Rel.Project(last, List.of(Expr.Literal.TRUE)));
    }

    private static boolean needsMoreThanItsRow(Expr expr) {
        return expr instanceof Expr.Subquery
                || expr instanceof Expr.Window
                || Draws.isDraw(expr)
                || UserFunctions.isCall(expr);
    }
}
