package dev.ferry.consumer.calcite.internal.optimize;

import dev.ferry.consumer.calcite.internal.algebra.Conditions;
import dev.ferry.consumer.calcite.internal.algebra.OwnRel;
import dev.ferry.consumer.calcite.internal.algebra.Step;
import dev.ferry.plans.model.JoinType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.rules.FilterMergeRule;
import org.apache.calcite.rex.RexNode;

/** Moves a filter below a projection, a sort, a check or a join of Ferry's own. */
final class FilterDescentRule extends RelRule<RelRule.Config> {
    // Calcite generates its configurations, so a rule with no settings of its own borrows one.
    static final FilterDescentRule INSTANCE = new FilterDescentRule(FilterMergeRule.Config.DEFAULT
            .withDescription("FilterDescentRule")
            .withOperandSupplier(filter -> filter.operand(Filter.class)
                    .oneInput(input -> input.operand(RelNode.class).anyInputs())));

    /** A condition that takes in the expressions of many projections could grow without bound. */
    private static final int MAX_GROWTH = 100;

    private FilterDescentRule(Config config) {
        super(config);
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        Filter filter = call.rel(0);
        RelNode input = call.rel(1);
        List<RexNode> conditions = RelOptUtil.conjunctions(filter.getCondition());
        Step step = input instanceof OwnRel node ? node.step() : null;
        if (input instanceof Project project) {
            call.transformTo(belowProject(project, conditions));
        } else if (input instanceof Sort || step instanceof Step.Check) {
            call.transformTo(below(input, conditions));
        } else if (step instanceof Step.Join join && join.type() != JoinType.OUTER) {
            int leftWidth = input.getInput(0).getRowType().getFieldCount();
            List<RexNode> left = conditions.stream()
                    .filter(part -> Conditions.columns(part).length() <= leftWidth)
                    .toList();
            if (!left.isEmpty()) {
                call.transformTo(Conditions.filter(
                        below(input, left),
                        conditions.stream().filter(part -> !left.contains(part)).toList()));
            }
        }
    }

    private static RelNode belowProject(Project project, List<RexNode> conditions) {
        List<RexNode> moved = new ArrayList<>();
        List<RexNode> kept = new ArrayList<>();
        for (RexNode condition : conditions) {
            RexNode inlined = RelOptUtil.pushPastProject(condition, project);
            boolean small = inlined.nodeCount() <= Math.max(MAX_GROWTH, condition.nodeCount());
            if (small) {
                moved.addAll(Conditions.movable(project.getCluster().getRexBuilder(), inlined));
            }
            if (!Conditions.isTentative(condition) && (!small || Conditions.canFail(inlined))) {
                kept.add(condition);
            }
        }
        return Conditions.check(below(project, moved), kept);
    }

    private static RelNode below(RelNode relation, List<RexNode> conditions) {
        List<RelNode> inputs = new ArrayList<>(relation.getInputs());
        inputs.set(0, Conditions.filter(inputs.get(0), conditions));
        return relation.copy(relation.getTraitSet(), inputs);
    }
}
