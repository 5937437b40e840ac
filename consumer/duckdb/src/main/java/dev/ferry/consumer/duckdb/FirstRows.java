package dev.ferry.consumer.duckdb;

import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Walk;
import java.util.List;

/**
 * How far a query reads into its files.
 *
 * @param rows how many of each file's rows it can come to, or {@link #ALL}
 * @param skipsRows whether it has an offset
 */
record FirstRows(long rows, boolean skipsRows) {
    static final long ALL = Long.MAX_VALUE;
    static final FirstRows WHOLE = new FirstRows(ALL, false);

    /** A limit above this saves little beside the reading of its rows. */
    private static final long FEW_ROWS = 100_000;

    static FirstRows of(Rel top) {
        long rows = ALL;
        boolean skipsRows = false;
        Rel relation = top;
        while (relation instanceof Rel.Project || relation instanceof Rel.Fetch || relation instanceof Rel.Filter) {
            List<Expr> parts = Walk.expressions(relation.computed());
            if (parts.stream().anyMatch(Expr.Subquery.class::isInstance)) {
                return WHOLE;
            }
            if (relation instanceof Rel.Fetch fetch) {
                skipsRows |= few(fetch.offset()) != 0;
                long kept = Math.min(rows, few(fetch.count()));
                rows = Math.max(kept, few(fetch.offset())) == ALL ? ALL : kept + few(fetch.offset());
            } else if (relation instanceof Rel.Filter || parts.stream().anyMatch(Expr.Window.class::isInstance)) {
                rows = ALL;
            }
            relation = relation.inputs().get(0);
        }
        return new FirstRows(relation instanceof Rel.Read ? rows : ALL, skipsRows);
    }

    private static long few(Expr count) {
        return count instanceof Expr.Literal literal
                        && literal.value() instanceof Long rows
                        && rows >= 0
                        && rows <= FEW_ROWS
                ? rows
                : ALL;
    }
}
