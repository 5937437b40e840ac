package dev.ferry.plans.internal.repair;

import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Rebuilder;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;

/**
 * DataFusion writes NOT IN and NOT EXISTS as the same anti join or mark join. They differ only where a key is null, so
 * such a plan runs until it meets one.
 */
public final class DataFusionJoins {
    private static final int FIRST_WITH_NULL_AWARE_ANTI_JOINS = 77;

    private DataFusionJoins() {}

    public static Rel read(Rel.Join join, MessageReader node, Repairs repairs) {
        Untold untold = repairs.untold();
        if (join.type() == JoinType.LEFT_MARK || join.type() == JoinType.RIGHT_MARK) {
            repairs.fire(Repair.TWO_VALUED_MARK, node);
            List<Expr> columns = new ArrayList<>(Expr.Column.all(join.schema()));
            Expr mark = columns.remove(columns.size() - 1);
            columns.add(
                    repairs.origin().before(Untold.TODAYS)
                            ? Catalog.call("is_true", mark)
                            : Objects.requireNonNull(repairs.doubts()).mark(mark));
            return new Rel.Project(join, columns, join.schema().names());
        }
        if (join.type() != JoinType.LEFT_ANTI
                || untold.isTakenAsWritten()
                || repairs.origin().before(FIRST_WITH_NULL_AWARE_ANTI_JOINS)) {
            return join;
        }
        List<Expr> checks = new ArrayList<>();
        addChecks(join.condition(), join, checks);
        return checks.isEmpty()
                ? join
                : new Rel.Filter(
                        join,
                        untold.whereAlike(
                                Catalog.call("and", List.of(), checks), DataFusionDoubts.NULLS, Expr.Literal.TRUE));
    }

    private static void addChecks(Expr condition, Rel.Join join, List<Expr> checks) {
        String name = condition instanceof Expr.Call call ? call.function().name() : "";
        int width = join.left().schema().size();
        for (Expr operand : name.equals("and") || name.equals("equal") ? condition.children() : List.<Expr>of()) {
            if (name.equals("and")) {
                addChecks(operand, join, checks);
            } else if (readsOnly(operand, index -> index < width)) {
                checks.add(Catalog.call("is_not_null", operand));
            } else if (readsOnly(operand, index -> index >= width)) {
                Expr key = Rebuilder.replacing(
                        operand,
                        part -> part instanceof Expr.Column column
                                ? new Expr.Column(column.index() - width, column.type())
                                : part);
                Rel nulls = new Rel.Filter(join.right(), Catalog.call("is_null", key));
                checks.add(Catalog.call("not", new Expr.Subquery(Expr.Subquery.Form.EXISTS, nulls, new Correlation())));
            }
        }
    }

    private static boolean readsOnly(Expr value, IntPredicate side) {
        return Walk.expressions(List.of(value)).stream()
                .allMatch(part -> !(part instanceof Expr.Column column) || side.test(column.index()));
    }
}
