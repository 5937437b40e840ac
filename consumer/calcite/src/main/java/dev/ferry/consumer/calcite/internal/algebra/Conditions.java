package dev.ferry.consumer.calcite.internal.algebra;

import dev.ferry.consumer.calcite.internal.function.Computation;
import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.plans.FerryException;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps the planner from raising errors that the plan does not have. Calcite's filters and joins hold only conditions
 * that cannot fail. One that can stays in a {@link Step.Check}, and a tentative copy of it is free to move.
 */
public final class Conditions {
    /** Its operand, but true where that fails: a copy of a condition that is safe to apply early. */
    private static final Opaque TENTATIVE =
            new Opaque.Code("TENTATIVE", new Computation.Scalar(Conditions::tentative, false), List.of());

    private Conditions() {}

    private static Eval tentative(Eval[] operands) {
        Eval condition = operands[0];
        return row -> {
            try {
                return condition.eval(row);
            } catch (FerryException raisedAgainIfTheRowIsKept) {
                return true;
            }
        };
    }

    /** An equality that a hash table can serve. It is {@code nullSafe} if null matches null. */
    public record Equality(RexNode left, RexNode right, boolean nullSafe) {
        public Equality flipped() {
            return new Equality(/* left= */ right, /* right= */ left, nullSafe);
        }
    }

    public static Optional<Equality> equality(RexNode condition) {
        return withoutTentative(condition) instanceof RexCall call
                        && (call.isA(SqlKind.EQUALS) || call.isA(SqlKind.IS_NOT_DISTINCT_FROM))
                ? Optional.of(new Equality(call.operands.get(0), call.operands.get(1), !call.isA(SqlKind.EQUALS)))
                : Optional.empty();
    }

    public static RexNode withoutTentative(RexNode condition) {
        return isTentative(condition) ? ((RexCall) condition).operands.get(0) : condition;
    }

    public static boolean isTentative(RexNode condition) {
        return condition instanceof RexCall call && call.getOperator().equals(TENTATIVE);
    }

    public static ImmutableBitSet columns(RexNode expression) {
        return RelOptUtil.InputFinder.bits(expression);
    }

    public static ImmutableBitSet columns(List<RexNode> expressions) {
        return RelOptUtil.InputFinder.bits(expressions, null);
    }

    public static boolean canFail(RexNode expression) {
        if (!(expression instanceof RexCall call) || isTentative(call)) {
            return false;
        }
        return call.getOperator() instanceof Opaque.Subquery
                || (call.getOperator() instanceof Opaque.Code code
                        && code.scalar().canFail())
                || call.operands.stream().anyMatch(Conditions::canFail);
    }

    /** What the condition implies that is safe, and cheap enough, to apply anywhere. */
    public static List<RexNode> movable(RexBuilder builder, RexNode condition) {
        return RelOptUtil.conjunctions(condition).stream()
                .flatMap(part -> RelOptUtil.conjunctions(RexUtil.pullFactors(builder, part)).stream())
                .filter(part -> !runsSubqueryPerRow(part))
                .map(part -> canFail(part) ? builder.makeCall(part.getType(), TENTATIVE, List.of(part)) : part)
                .toList();
    }

    private static boolean runsSubqueryPerRow(RexNode expression) {
        return expression instanceof RexCall call
                && ((call.getOperator() instanceof Opaque.Subquery subquery
                                && !subquery.cells().isEmpty())
                        || call.operands.stream().anyMatch(Conditions::runsSubqueryPerRow));
    }

    /** Completes a filter by the condition, over an input that its {@link #movable} parts have filtered. */
    static RelNode checked(RelNode input, RexNode condition) {
        return check(
                input,
                RelOptUtil.conjunctions(condition).stream()
                        .filter(Conditions::canFail)
                        .toList());
    }

    public static RelNode check(RelNode input, List<RexNode> conditions) {
        return conditions.isEmpty() ? input : OwnRel.over(input, new Step.Check(List.copyOf(conditions)));
    }

    public static RelNode filter(RelNode input, List<RexNode> conditions) {
        return conditions.isEmpty()
                ? input
                : LogicalFilter.create(
                        input, RexUtil.composeConjunction(input.getCluster().getRexBuilder(), conditions));
    }
}
