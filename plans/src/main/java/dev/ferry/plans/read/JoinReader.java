package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.repair.DataFusionJoins;
import dev.ferry.plans.internal.repair.FunctionResolver;
import dev.ferry.plans.internal.repair.PendingCall;
import dev.ferry.plans.internal.repair.Repair;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Rewriter;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;

/** Reads the logical, the lateral and the physical joins, which differ in how they spell their condition. */
final class JoinReader {
    private final PlanPass pass;
    private final Host host;
    private final MessageReader join;

    JoinReader(Host host) {
        this.pass = host.pass;
        this.host = host;
        this.join = host.node;
    }

    Rel read(String kind) {
        Rel left = host.input(join.child("left"), host.outer);
        Outer lateral = kind.equals("lateral_join") ? Outer.of(host.overInputs(left.schema()), true) : null;
        Rel right = host.input(join.child("right"), lateral == null ? host.outer : lateral);
        if (kind.equals("cross")) {
            return new Rel.Join(left, right, JoinType.INNER, Expr.Literal.TRUE);
        }
        Enums.specified(join, "type", "JOIN_TYPE_");
        JoinType type = JoinType.valueOf(pass.old.joinType(join));
        Scope both = host.overInputs(left.schema().concat(right.schema()));
        List<Expr> conditions = new ArrayList<>(join.defines("keys") ? keys(left.schema(), right.schema()) : List.of());
        MessageReader condition = join.optional(join.defines("keys") ? "residual_expression" : "expression");
        MessageReader postFilter = join.defines("post_join_filter") ? join.optional("post_join_filter") : null;
        if (condition != null) {
            conditions.add(pass.exprs.condition(condition, both));
        }
        if (pass.repairs.origin().isDataFusion() && (postFilter != null || condition == null)) {
            pass.repairs.fire(Repair.JOIN_FILTER, join);
            conditions.add(postFilter == null ? Expr.Literal.TRUE : pass.exprs.condition(postFilter, both));
            postFilter = null;
        }
        if (conditions.isEmpty() && kind.equals("join")) {
            throw FerryException.invalid("the join has no expression; a join of all rows has the literal true");
        }
        Expr match = pass.calls.connect("and", conditions);
        if (lateral == null && pass.repairs.origin().isDataFusion()) {
            return DataFusionJoins.read(pass.placed(new Rel.Join(left, right, type, match), join), join, pass.repairs);
        }
        Rel joined = new Rel.Join(left, right, type, match, lateral == null ? null : lateral.correlation());
        pass.placed(joined, join);
        return postFilter == null
                ? joined
                : new Rel.Filter(joined, pass.exprs.condition(postFilter, host.over(joined.schema())));
    }

    private List<Expr> keys(Schema left, Schema right) {
        if (join.defines("build_input")) {
            join.ignore("build_input");
        }
        List<Expr> conditions = new ArrayList<>();
        if (pass.old.uses(join, "left_keys", "keys", Repair.OLD_JOIN_KEYS)) {
            List<MessageReader> leftKeys = join.list("left_keys");
            List<MessageReader> rightKeys = join.list("right_keys");
            if (leftKeys.size() != rightKeys.size()) {
                throw FerryException.invalid(
                        "the join has " + leftKeys.size() + " left keys and " + rightKeys.size() + " right keys");
            }
            for (int i = 0; i < leftKeys.size(); i++) {
                conditions.add(
                        pass.calls.equal(key(leftKeys.get(i), left, 0), key(rightKeys.get(i), right, left.size())));
            }
        }
        join.ignore("right_keys");
        for (MessageReader key : join.list("keys")) {
            conditions.add(compare(
                    key.child("comparison"),
                    key(key.child("left"), left, 0),
                    key(key.child("right"), right, left.size())));
        }
        if (conditions.isEmpty()) {
            throw FerryException.invalid("the join has no keys");
        }
        return conditions;
    }

    /** A key counts the columns of its own side. */
    private Expr key(MessageReader reference, Schema side, int offset) {
        return new Rewriter() {
            @Override
            protected Expr replace(Expr expr) {
                return expr instanceof Expr.Column column
                        ? new Expr.Column(offset + column.index(), column.type())
                        : expr;
            }
        }.rewrite(pass.exprs.reference(reference, host.over(side)));
    }

    private Expr compare(MessageReader comparison, Expr left, Expr right) {
        if (comparison.has("custom_function_reference")) {
            PendingCall draft = new PendingCall(
                    comparison,
                    pass.extensions.function(comparison.integer("custom_function_reference")),
                    Type.BOOLEAN);
            draft.addArgument(left);
            draft.addArgument(right);
            return new FunctionResolver(pass.repairs)
                    .resolve(draft, Signature.Role.SCALAR)
                    .place(call -> call);
        }
        return switch (Enums.specified(comparison, "simple", "SIMPLE_COMPARISON_TYPE_")) {
            case "EQ" -> pass.calls.equal(left, right);
            case "IS_NOT_DISTINCT_FROM" -> pass.calls.standard("is_not_distinct_from", List.of(left, right));
            default -> pass.calls.standard("is_not_false", List.of(pass.calls.equal(left, right)));
        };
    }
}
