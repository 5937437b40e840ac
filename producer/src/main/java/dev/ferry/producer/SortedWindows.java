package dev.ferry.producer;

import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A projection with a window function loses its input's order. A frame keeps it, by sorting again. */
final class SortedWindows {
    /** A relation with the columns of another and perhaps more, and the keys over them that give its order. */
    private record Sorted(Rel relation, List<SortKey> keys) {}

    private SortedWindows() {}

    static Rel project(Rel input, List<Expr> exprs, List<String> names) {
        Sorted sorted = DeepStack.call(() -> Optional.ofNullable(sorted(input))).orElse(null);
        if (sorted == null) {
            return new Rel.Project(input, exprs, names);
        }
        Sorted projected = project(sorted, exprs);
        Rel again = new Rel.Sort(projected.relation(), projected.keys());
        return Projections.of(again, Expr.Column.all(again.schema()).subList(0, exprs.size()), names);
    }

    private static @Nullable Sorted sorted(Rel relation) {
        if (relation instanceof Rel.Sort sort) {
            return new Sorted(sort, sort.keys());
        }
        boolean keepsOrder =
                relation instanceof Rel.Filter || relation instanceof Rel.Fetch || relation instanceof Rel.Project;
        Sorted below = keepsOrder ? sorted(relation.inputs().get(0)) : null;
        if (below == null) {
            return null;
        }
        if (relation instanceof Rel.Filter filter) {
            return new Sorted(new Rel.Filter(below.relation(), filter.condition()), below.keys());
        }
        if (relation instanceof Rel.Fetch fetch) {
            return new Sorted(
                    new Rel.Fetch(below.relation(), fetch.offset(), fetch.count(), fetch.withTies()), below.keys());
        }
        return project(below, relation.expressions());
    }

    private static Sorted project(Sorted input, List<Expr> exprs) {
        List<Expr> all = new ArrayList<>(exprs);
        List<SortKey> keys = new ArrayList<>();
        for (SortKey key : input.keys()) {
            if (!all.contains(key.expr())) {
                all.add(key.expr());
            }
            keys.add(key.withExpr(
                    new Expr.Column(all.indexOf(key.expr()), key.expr().type())));
        }
        return new Sorted(new Rel.Project(input.relation(), all), keys);
    }
}
