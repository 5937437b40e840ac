package dev.ferry.consumer.calcite.internal.optimize;

import dev.ferry.consumer.calcite.internal.algebra.Cell;
import dev.ferry.consumer.calcite.internal.algebra.Conditions;
import dev.ferry.consumer.calcite.internal.algebra.OwnRel;
import dev.ferry.consumer.calcite.internal.algebra.Step;
import dev.ferry.consumer.calcite.internal.batch.BatchSource;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Guesses how many rows a relation has. The guesses choose among plans that give the same answer. */
public final class Estimates {
    private static final double UNKNOWN_CONDITION = 0.3;

    private final UnaryOperator<RelNode> optimizer;
    private final IdentityHashMap<RelNode, Double> rows = new IdentityHashMap<>();
    private final Map<SourceColumn, Domain> samples = new HashMap<>();

    private record SourceColumn(BatchSource source, int column) {}

    Estimates(UnaryOperator<RelNode> optimizer) {
        this.optimizer = optimizer;
    }

    public double rows(RelNode relation) {
        Double known = rows.get(relation);
        if (known == null) {
            known = Math.min(Math.max(1, guessRows(relation)), 1e100);
            rows.put(relation, known);
        }
        return known;
    }

    private double guessRows(RelNode relation) {
        if (relation instanceof OwnRel node) {
            return guessRows(node);
        }
        if (relation instanceof Union union) {
            return union.getInputs().stream().mapToDouble(this::rows).sum();
        }
        RelNode input = relation.getInput(0);
        if (relation instanceof Filter filter) {
            return rows(input) * selectivity(input, filter.getCondition());
        }
        if (relation instanceof Aggregate aggregate) {
            double groups = 1;
            for (int key : aggregate.getGroupSet()) {
                groups *= domain(input, key).distinct();
            }
            return Math.min(groups, rows(input));
        }
        return relation instanceof Join join && join.getJoinType().projectsRight() ? guessRows(join) : rows(input);
    }

    private double guessRows(OwnRel node) {
        if (node.step() instanceof Step.Scan scan) {
            return scan.source().estimatedRows();
        }
        if (node.step() instanceof Step.Rows values) {
            return values.rows().size();
        }
        if (node.step() instanceof Step.Shared shared) {
            return rows(optimizer.apply(shared.relation()));
        }
        if (node.step() instanceof Step.Limit limit
                && limit.count() instanceof Cell cell
                && cell.get() instanceof Long count) {
            return Math.min((double) count, rows(node.getInput(0)));
        }
        return node.getInputs().isEmpty() ? 1 : rows(node.getInput(0));
    }

    private double guessRows(Join join) {
        double left = rows(join.getLeft());
        double right = rows(join.getRight());
        List<Domain> keys = RelOptUtil.conjunctions(join.getCondition()).stream()
                .flatMap(part -> Conditions.equality(part).stream())
                .map(equality -> domain(join, equality.left()).meet(domain(join, equality.right())))
                .toList();
        JoinRelType type = join.getJoinType();
        double kept = Math.max(type.generatesNullsOnRight() ? left : 0, type.generatesNullsOnLeft() ? right : 0);
        return Math.max(kept, left * right / Domain.combinations(keys));
    }

    private double selectivity(RelNode input, RexNode condition) {
        if (!(Conditions.withoutTentative(condition) instanceof RexCall call)) {
            return 1;
        }
        return switch (call.getKind()) {
            case AND ->
                call.operands.stream()
                        .mapToDouble(part -> selectivity(input, part))
                        .reduce(1, (a, b) -> a * b);
            case OR ->
                Math.min(
                        1,
                        call.operands.stream()
                                .mapToDouble(part -> selectivity(input, part))
                                .sum());
            case EQUALS ->
                Conditions.columns(call).cardinality() == 1
                        ? 1 / domain(input, call).distinct()
                        : 0.1;
            case NOT, NOT_EQUALS, IS_NOT_NULL -> 0.9;
            default -> UNKNOWN_CONDITION;
        };
    }

    /** Takes an expression of one column to have as many values as that column. A join's is over both inputs. */
    private Domain domain(RelNode relation, RexNode expression) {
        ImmutableBitSet columns = Conditions.columns(expression);
        if (columns.cardinality() == 1) {
            return domain(relation, columns.nth(0));
        }
        return columns.isEmpty() ? new Domain(1, 1) : unique(relation instanceof Join join ? join.getLeft() : relation);
    }

    Domain domain(RelNode relation, int column) {
        if (relation instanceof OwnRel node && node.step() instanceof Step.Scan scan) {
            return samples.computeIfAbsent(
                    new SourceColumn(scan.source(), column), key -> Domain.sample(key.source(), column));
        }
        if (relation instanceof OwnRel node && node.step() instanceof Step.Shared shared) {
            return domain(optimizer.apply(shared.relation()), column);
        }
        if (relation.getInputs().isEmpty()) {
            return unique(relation);
        }
        RelNode input = relation.getInput(0);
        if (relation instanceof Project project) {
            return domain(input, project.getProjects().get(column));
        }
        int passed = relation instanceof Aggregate aggregate
                ? aggregate.getGroupCount()
                : input.getRowType().getFieldCount();
        if (column < passed) {
            return domain(input, column);
        }
        return relation instanceof Join join ? domain(join.getRight(), column - passed) : unique(relation);
    }

    Domain unique(RelNode relation) {
        return new Domain(rows(relation), rows(relation));
    }
}
