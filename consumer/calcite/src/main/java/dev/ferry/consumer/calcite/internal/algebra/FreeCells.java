package dev.ferry.consumer.calcite.internal.algebra;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/** Finds the cells that a relation or an expression reads and that something outside it sets. */
public final class FreeCells {
    private final IdentityHashMap<RelNode, Set<Cell>> known = new IdentityHashMap<>();

    public Set<Cell> of(RelNode relation) {
        Set<Cell> cells = known.get(relation);
        if (cells == null) {
            cells = new LinkedHashSet<>();
            for (RelNode input : relation.getInputs()) {
                cells.addAll(of(input));
            }
            for (RexNode expression : expressions(relation)) {
                collect(expression, cells);
            }
            if (relation instanceof OwnRel node && node.step() instanceof Step.Join join) {
                cells.removeAll(join.lateral().values());
            } else if (relation instanceof OwnRel node && node.step() instanceof Step.Recursive recursive) {
                cells.remove(recursive.previous());
            }
            known.put(relation, cells);
        }
        return cells;
    }

    public boolean isCorrelated(RelNode relation) {
        return !of(relation).isEmpty();
    }

    public static boolean isCorrelated(RexNode expression) {
        Set<Cell> cells = new HashSet<>();
        collect(expression, cells);
        return !cells.isEmpty();
    }

    private static void collect(RexNode expression, Set<Cell> cells) {
        if (expression instanceof Cell cell && !cell.isConstant()) {
            cells.add(cell);
        } else if (expression instanceof RexCall call) {
            call.getOperands().forEach(operand -> collect(operand, cells));
            if (call.getOperator() instanceof Opaque.Code code) {
                code.parameters().forEach(cells::remove);
            }
        }
    }

    private static List<RexNode> expressions(RelNode relation) {
        if (relation instanceof Filter filter) {
            return List.of(filter.getCondition());
        }
        if (relation instanceof Join join) {
            return List.of(join.getCondition());
        }
        if (relation instanceof Project project) {
            return project.getProjects();
        }
        return relation instanceof OwnRel node ? node.step().expressions() : List.of();
    }
}
