package dev.ferry.plans.read;

import dev.ferry.plans.internal.repair.DataFusionDoubts;
import dev.ferry.plans.internal.repair.IbisPlans;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import java.util.ArrayList;
import java.util.List;

/** Reads the four kinds of subquery. */
final class SubqueryReader {
    private final PlanPass pass;

    SubqueryReader(PlanPass pass) {
        this.pass = pass;
    }

    Expr read(MessageReader subquery, Scope scope) {
        String kind = subquery.choice("subquery_type");
        if (kind.isEmpty()) {
            throw subquery.badChoice("subquery_type", "subquery");
        }
        MessageReader body = subquery.child(kind);
        Expr.Subquery.Comparison equal = Expr.Subquery.Comparison.EQ;
        return switch (kind) {
            case "scalar" -> build(Expr.Subquery.Form.SCALAR, List.of(), equal, body.child("input"), scope);
            case "in_predicate" ->
                build(Expr.Subquery.Form.IN, body.list("needles"), equal, body.child("haystack"), scope);
            case "set_predicate" ->
                build(
                        Enums.of(Expr.Subquery.Form.class, body, "predicate_op", "PREDICATE_OP_"),
                        List.of(),
                        equal,
                        body.child("tuples"),
                        scope);
            default ->
                build(
                        Enums.of(Expr.Subquery.Form.class, body, "reduction_op", "REDUCTION_OP_"),
                        List.of(body.child("left")),
                        Enums.of(Expr.Subquery.Comparison.class, body, "comparison_op", "COMPARISON_OP_"),
                        body.child("right"),
                        scope);
        };
    }

    private Expr build(
            Expr.Subquery.Form form,
            List<MessageReader> needles,
            Expr.Subquery.Comparison comparison,
            MessageReader input,
            Scope scope) {
        List<Expr> operands = pass.exprs.all(needles, scope);
        Outer row = Outer.of(scope, false);

        Rel relation = pass.relations.read(input, row);
        IbisPlans ibis = pass.repairs.ibis();
        if (ibis != null) {
            ibis.checkSubquery(relation);
        }
        List<Outline> siblings = pass.current().children();
        Outline outline = siblings.get(siblings.size() - 1);
        outline.markSubquery();
        if (outline.schema().isEmpty()) {
            return Unreadable.of("(subquery)");
        }
        if (operands.size() == relation.schema().size()) {
            List<Expr> columns = new ArrayList<>(Expr.Column.all(relation.schema()));
            for (int i = 0; i < operands.size(); i++) {
                List<Expr> pair = pass.unify(
                        List.of(operands.get(i), columns.get(i)), "a subquery and the value compared with it", input);
                operands.set(i, pair.get(0));
                columns.set(i, pair.get(1));
            }
            relation = RelReader.withCasts(relation, columns);
        }
        Expr subquery = new Expr.Subquery(form, operands, comparison, relation, row.correlation());
        DataFusionDoubts doubts = pass.repairs.doubts();
        return doubts != null && form == Expr.Subquery.Form.IN ? doubts.membership(subquery) : subquery;
    }
}
