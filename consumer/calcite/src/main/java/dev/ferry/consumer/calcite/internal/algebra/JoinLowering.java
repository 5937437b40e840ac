package dev.ferry.consumer.calcite.internal.algebra;

import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Lowers a join. A right join of any kind becomes the left one with its inputs swapped. */
final class JoinLowering {
    private static final Map<JoinType, JoinType> MIRRORED = Map.of(
            JoinType.RIGHT, JoinType.LEFT,
            JoinType.RIGHT_SEMI, JoinType.LEFT_SEMI,
            JoinType.RIGHT_ANTI, JoinType.LEFT_ANTI,
            JoinType.RIGHT_SINGLE, JoinType.LEFT_SINGLE,
            JoinType.RIGHT_MARK, JoinType.LEFT_MARK);
    private static final Map<JoinType, JoinRelType> IN_CALCITE = Map.of(
            JoinType.INNER, JoinRelType.INNER,
            JoinType.OUTER, JoinRelType.FULL,
            JoinType.LEFT, JoinRelType.LEFT,
            JoinType.LEFT_SEMI, JoinRelType.SEMI,
            JoinType.LEFT_ANTI, JoinRelType.ANTI);

    private final Lowering lowering;
    private final Algebra algebra;
    private final Rel.Join join;
    private final Map<Integer, Cell> lateral = new HashMap<>();

    JoinLowering(Lowering lowering, Rel.Join join) {
        this.lowering = lowering;
        this.algebra = lowering.algebra();
        this.join = join;
    }

    RelNode lower() {
        RelNode left = lowering.lower(join.left());
        Correlation correlation = join.lateral();
        return correlation == null ? joinTo(left) : lowering.scopes().with(correlation, lateral, () -> joinTo(left));
    }

    private RelNode joinTo(RelNode left) {
        RelNode right = lowering.lower(join.right());
        JoinType mirrored = MIRRORED.get(join.type());
        boolean swap = mirrored != null;
        List<RexNode> columns = new ArrayList<>(
                Algebra.columns(left, swap ? join.right().schema().size() : 0));
        columns.addAll(Algebra.columns(right, swap ? 0 : columns.size()));
        RexNode condition = new ExprLowering(lowering, columns).lower(join.condition());
        if (mirrored == null) {
            return join(left, right, join.type(), condition, join.schema());
        }
        RelNode swapped = join(
                right,
                left,
                mirrored,
                condition,
                mirrored.output(join.right().schema(), join.left().schema()));
        return mirrored == JoinType.LEFT || mirrored == JoinType.LEFT_SINGLE
                ? algebra.project(swapped, columns)
                : swapped;
    }

    private RelNode join(RelNode left, RelNode right, JoinType type, RexNode condition, Schema output) {
        JoinRelType standard = IN_CALCITE.get(type);
        if (standard == null || !lateral.isEmpty() || (type != JoinType.INNER && Conditions.canFail(condition))) {
            return algebra.node(new Step.Join(type, condition, lateral), List.of(left, right), output.types());
        }
        RexNode movable = RexUtil.composeConjunction(
                algebra.rex(),
                Conditions.movable(algebra.rex(), condition).stream()
                        .filter(part -> !(part instanceof Cell cell && Objects.equals(cell.get(), true)))
                        .toList());
        return Conditions.checked(LogicalJoin.create(left, right, List.of(), movable, Set.of(), standard), condition);
    }
}
