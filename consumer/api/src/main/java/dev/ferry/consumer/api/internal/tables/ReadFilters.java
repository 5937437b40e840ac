package dev.ferry.consumer.api.internal.tables;

import dev.ferry.plans.model.Draws;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Rewriter;
import dev.ferry.plans.model.SetOperation;
import dev.ferry.plans.model.UserFunctions;
import dev.ferry.plans.model.Walk;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Finds conditions that the rows of each read must meet to bear on a plan's result. */
final class ReadFilters {
    /** More than these on one path are not followed, which only skips less. */
    private static final int MAX_CONDITIONS = 64;

    private final IdentityHashMap<Rel, List<Expr>> found = new IdentityHashMap<>();

    ReadFilters(List<Rel> tops) {
        tops.forEach(top -> visit(top, List.of()));
    }

    /** Over the read's own columns. */
    List<Expr> of(Rel.Read read) {
        return found.getOrDefault(read, List.of());
    }

    static BitSet columns(Expr condition) {
        BitSet columns = new BitSet();
        for (Expr expr : Walk.expressions(List.of(condition))) {
            if (expr instanceof Expr.Column column) {
                columns.set(column.index());
            }
        }
        return columns;
    }

    /** The conditions whose columns all have a place, which is never negative, in another row. */
    static List<Expr> moved(List<Expr> conditions, IntUnaryOperator place) {
        return conditions.stream()
                .filter(condition -> columns(condition).stream().allMatch(column -> place.applyAsInt(column) >= 0))
                .map(condition -> new Rewriter() {
                    @Override
                    protected Expr replace(Expr expr) {
                        return expr instanceof Expr.Column column
                                ? new Expr.Column(place.applyAsInt(column.index()), column.type())
                                : expr;
                    }
                }.rewrite(condition))
                .toList();
    }

    private void visit(Rel relation, List<Expr> above) {
        List<Expr> before = found.get(relation);
        if (before != null && before.isEmpty()) {
            return;
        }
        // A relation with a second use must keep the rows that either wants.
        List<Expr> conditions = before == null && !(relation instanceof Rel.Shared) ? above : List.of();
        found.put(relation, conditions);
        for (Expr expr : Walk.expressions(relation.computed())) {
            if (expr instanceof Expr.Subquery subquery) {
                visit(subquery.relation(), List.of());
            }
        }
        if (relation instanceof Rel.Filter filter) {
            visit(filter.input(), with(conditions, filter.condition()));
        } else if (relation instanceof Rel.Project project && !hasWindow(project)) {
            visit(
                    project.input(),
                    moved(
                            conditions,
                            i -> project.expressions().get(i) instanceof Expr.Column column ? column.index() : -1));
        } else if (relation instanceof Rel.Aggregate aggregate
                && aggregate.groupingSets().size() == 1
                && !aggregate.keys().isEmpty()) {
            visit(
                    aggregate.input(),
                    moved(
                            conditions,
                            i -> i < aggregate.keys().size()
                                            && aggregate.groupingSets().get(0).contains(i)
                                            && aggregate.keys().get(i) instanceof Expr.Column column
                                            && !column.type().kind().isFloat()
                                    ? column.index()
                                    : -1));
        } else if (relation instanceof Rel.Join join) {
            join(join, conditions);
        } else {
            boolean passesOn = relation instanceof Rel.Sort
                    || (relation instanceof Rel.SetOp set && set.operation() == SetOperation.UNION_ALL);
            relation.inputs().forEach(input -> visit(input, passesOn ? conditions : List.of()));
        }
    }

    private static boolean hasWindow(Rel.Project project) {
        return Walk.expressions(project.computed()).stream().anyMatch(Expr.Window.class::isInstance);
    }

    private void join(Rel.Join join, List<Expr> above) {
        int width = join.left().schema().size();
        JoinType type = join.type();
        List<Expr> ofLeft =
                switch (type) {
                    case INNER, LEFT_SEMI -> with(above, join.condition());
                    case LEFT, LEFT_ANTI, LEFT_MARK, LEFT_SINGLE -> above;
                    case RIGHT, RIGHT_SEMI, RIGHT_ANTI -> with(List.of(), join.condition());
                    default -> List.of();
                };
        List<Expr> ofRight =
                switch (type) {
                    case INNER -> ofLeft;
                    case RIGHT -> above;
                    case LEFT, LEFT_SEMI, LEFT_ANTI, RIGHT_SEMI -> with(List.of(), join.condition());
                    default -> List.of();
                };
        visit(join.left(), moved(ofLeft, i -> i < width ? i : -1));
        visit(join.right(), moved(ofRight, i -> i - width));
    }

    private static List<Expr> with(List<Expr> above, Expr condition) {
        List<Expr> all = new ArrayList<>(above);
        Deque<Expr> pending = new ArrayDeque<>(List.of(condition));
        while (!pending.isEmpty() && all.size() < MAX_CONDITIONS) {
            Expr next = pending.pop();
            if (next instanceof Expr.Call call && call.function().equals(FunctionId.standard("boolean", "and"))) {
                pending.addAll(call.arguments());
            } else if (!columns(next).isEmpty()
                    && Walk.expressions(List.of(next)).stream().noneMatch(ReadFilters::needsMoreThanItsRow)) {
                all.add(next);
            }
        }
        return all;
    }

    private static boolean needsMoreThanItsRow(Expr expr) {
        return expr instanceof Expr.Subquery
                || expr instanceof Expr.OuterColumn
                || expr instanceof Expr.Parameter
                || expr instanceof Expr.Context
                || Draws.isDraw(expr)
                || UserFunctions.isCall(expr);
    }
}
