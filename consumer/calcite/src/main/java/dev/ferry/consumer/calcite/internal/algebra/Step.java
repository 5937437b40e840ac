package dev.ferry.consumer.calcite.internal.algebra;

import dev.ferry.consumer.api.spi.BoundTransform;
import dev.ferry.consumer.calcite.internal.batch.BatchSource;
import dev.ferry.consumer.calcite.internal.function.Computation;
import dev.ferry.plans.internal.reshape.AsOfShape;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Rel;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** What a {@link OwnRel} does. */
public sealed interface Step {
    default List<RexNode> expressions() {
        return List.of();
    }

    record Scan(String table, BatchSource source) implements Step {}

    record Rows(List<List<RexNode>> rows) implements Step {
        @Override
        public List<RexNode> expressions() {
            return rows.stream().flatMap(List::stream).toList();
        }
    }

    /**
     * The rows of a relation that is computed once for all its uses.
     *
     * @param rank above that of every shared relation that this one reads
     */
    record Shared(RelNode relation, int rank) implements Step {}

    /** A filter that stays where the plan put it, as its conditions might fail on rows that are dropped below it. */
    record Check(List<RexNode> expressions) implements Step {}

    /** Adds columns of random numbers. No condition moves through it. */
    record Draw() implements Step {}

    /** The input has the transform's {@linkplain Rel.Transform#sortKeys() sort keys} after its own columns. A plan that is only checked has no code. */
    record Transform(Rel.Transform source, @Nullable BoundTransform code) implements Step {}

    /** The inputs are those of the shape's union. */
    record AsOfJoin(AsOfShape shape) implements Step {}

    /** The expressions are the lists. */
    record Unnest(List<RexNode> expressions, boolean outer) implements Step {}

    /**
     * The inputs are the seed and the step.
     *
     * @param previous holds the rows of the round before
     */
    record Recursive(Cell previous, boolean distinct) implements Step {}

    /** As it reads a cell, all above it in the step is computed anew for each round. */
    record Previous(Cell rows) implements Step {
        @Override
        public List<RexNode> expressions() {
            return List.of(rows);
        }
    }

    /** With ties, the input is a sort. */
    record Limit(RexNode offset, RexNode count, boolean withTies) implements Step {
        @Override
        public List<RexNode> expressions() {
            return List.of(offset, count);
        }
    }

    /** Adds one column. The expressions stand for the {@linkplain Expr.Window#children() window's operands}. */
    record Window(Expr.Window source, Computation computation, List<RexNode> expressions) implements Step {}

    /**
     * A join that Calcite lacks, or whose condition must not be moved.
     *
     * @param lateral by left column, the cell through which the right input reads it
     */
    record Join(JoinType type, RexNode condition, Map<Integer, Cell> lateral) implements Step {
        @Override
        public List<RexNode> expressions() {
            return List.of(condition);
        }
    }
}
