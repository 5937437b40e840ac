package dev.ferry.consumer.calcite.internal.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A relation that Calcite's algebra lacks. No rule of Calcite's matches it. */
public final class OwnRel extends AbstractRelNode {
    private final Step step;
    private final List<RelNode> inputs;
    private final RelDataType type;

    public OwnRel(RelOptCluster cluster, Step step, List<RelNode> inputs, RelDataType type) {
        super(cluster, cluster.traitSet());
        this.step = step;
        this.inputs = new ArrayList<>(inputs);
        this.type = type;
    }

    /** A step that gives some of its input's rows. */
    public static OwnRel over(RelNode input, Step step) {
        return new OwnRel(input.getCluster(), step, List.of(input), input.getRowType());
    }

    public Step step() {
        return step;
    }

    @Override
    public List<RelNode> getInputs() {
        return List.copyOf(inputs);
    }

    @Override
    public void replaceInput(int ordinal, RelNode input) {
        inputs.set(ordinal, input);
        recomputeDigest();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> others) {
        return new OwnRel(getCluster(), step, others, type);
    }

    @Override
    protected RelDataType deriveRowType() {
        return type;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        for (int i = 0; i < inputs.size(); i++) {
            writer.input("input" + i, inputs.get(i));
        }
        List<RexNode> expressions = step.expressions();
        return writer.item("step", step.getClass().getSimpleName()).itemIf("of", expressions, !expressions.isEmpty());
    }

    /** By the step's identity, since comparing what a step holds would walk the whole plan. */
    @Override
    public boolean deepEquals(@Nullable Object other) {
        if (!(other instanceof OwnRel node) || node.step != step) {
            return false;
        }
        return IntStream.range(0, inputs.size()).allMatch(i -> inputs.get(i).deepEquals(node.inputs.get(i)));
    }

    @Override
    public int deepHashCode() {
        return System.identityHashCode(step)
                + inputs.stream().mapToInt(RelNode::deepHashCode).sum();
    }
}
