package dev.ferry.consumer.api.internal.validate;

import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SortKey;
import dev.ferry.plans.model.Walk;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A relation with the keys that it is sorted by, as further columns after its own.
 *
 * @param width how many columns are its own
 */
record Ordering(Rel withKeys, int width) {
    /** Empty unless a sort decides the order of the relation's rows. */
    static Optional<Ordering> of(Rel relation) {
        int width = relation.schema().size();
        if (relation instanceof Rel.Sort sort) {
            Rel keyed = append(sort.input(), Expr.Column.all(sort.schema()), sort.expressions());
            List<SortKey> keys = IntStream.range(0, sort.keys().size())
                    .mapToObj(i -> sort.keys().get(i).withExpr(Expr.Column.of(keyed.schema(), width + i)))
                    .toList();
            return Optional.of(new Ordering(new Rel.Sort(keyed, keys), width));
        }
        if (relation instanceof Rel.Shared shared) {
            return of(shared.input());
        }
        if (relation instanceof Rel.Filter filter) {
            return of(filter.input())
                    .map(input -> new Ordering(new Rel.Filter(input.withKeys, filter.condition()), width));
        }
        if (relation instanceof Rel.Fetch fetch) {
            return of(fetch.input())
                    .map(input -> new Ordering(
                            new Rel.Fetch(input.withKeys, fetch.offset(), fetch.count(), fetch.withTies()), width));
        }
        if (relation instanceof Rel.Project project
                && Walk.expressions(project.expressions()).stream().noneMatch(Expr.Window.class::isInstance)) {
            return of(project.input())
                    .map(input ->
                            new Ordering(append(input.withKeys, project.expressions(), input.keyColumns()), width));
        }
        return Optional.empty();
    }

    /** The keys alone, in the rows' order. */
    Rel keys() {
        return new Rel.Project(withKeys, keyColumns());
    }

    private List<Expr> keyColumns() {
        return Expr.Column.all(withKeys.schema())
                .subList(width, withKeys.schema().size());
    }

    private static Rel append(Rel input, List<Expr> own, List<Expr> keys) {
        return new Rel.Project(input, Stream.concat(own.stream(), keys.stream()).toList());
    }
}
