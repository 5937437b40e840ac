package dev.ferry.consumer.calcite.internal.optimize;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.rules.FilterAggregateTransposeRule;
import org.apache.calcite.rel.rules.FilterJoinRule;
import org.apache.calcite.rel.rules.FilterMergeRule;
import org.apache.calcite.rel.rules.FilterSetOpTransposeRule;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/** Pushes filters down with Calcite's rules, and then orders the inner joins. */
public final class Optimizer {
    /** Calcite's simplifier holds that x = x is x IS NOT NULL and the like, which drops errors and needs real types. */
    private static final RelBuilderFactory BUILDER =
            RelBuilder.proto(Contexts.of(RelBuilder.Config.DEFAULT.withSimplify(false)));

    private static final List<RelOptRule> RULES = Stream.of(
                    FilterMergeRule.Config.DEFAULT,
                    FilterJoinRule.FilterIntoJoinRule.FilterIntoJoinRuleConfig.DEFAULT,
                    FilterJoinRule.JoinConditionPushRule.JoinConditionPushRuleConfig.DEFAULT,
                    FilterSetOpTransposeRule.Config.DEFAULT,
                    // The empty grouping set gives a row even when a filter below it gives none.
                    FilterAggregateTransposeRule.Config.DEFAULT.withOperandSupplier(filter -> filter.operand(
                                    Filter.class)
                            .oneInput(input -> input.operand(Aggregate.class)
                                    .predicate(aggregate ->
                                            aggregate.getGroupSets().stream().noneMatch(set -> set.isEmpty()))
                                    .anyInputs())))
            .<RelOptRule>map(config -> config.withRelBuilderFactory(BUILDER).toRule())
            .toList();

    private final Estimates estimates = new Estimates(this::optimize);
    private final IdentityHashMap<RelNode, RelNode> optimized = new IdentityHashMap<>();

    public Estimates estimates() {
        return estimates;
    }

    public RelNode optimize(RelNode relation) {
        RelNode result = optimized.get(relation);
        if (result == null) {
            List<RelOptRule> rules = new ArrayList<>(RULES);
            rules.add(FilterDescentRule.INSTANCE);
            HepPlanner planner =
                    new HepPlanner(HepProgram.builder().addRuleCollection(rules).build());
            planner.setRoot(relation);
            result = JoinGraph.reorder(planner.findBestExp(), estimates);
            optimized.put(relation, result);
        }
        return result;
    }
}
