package dev.ferry.consumer.calcite.internal.optimize;

import dev.ferry.consumer.calcite.internal.algebra.Conditions;
import dev.ferry.consumer.calcite.internal.algebra.FreeCells;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Orders adjacent inner joins, by joining next the two parts whose equalities leave the fewest rows. Conditions on
 * outer columns wait until no equality is left, so that a subquery's joins run once and not for each outer row.
 */
final class JoinGraph {
    /** Where a column of the graph comes from. Columns are numbered across all inputs. */
    private record Origin(RelNode input, int index) {}

    /** Some of the inputs, joined. */
    private static final class Part {
        final RelNode relation;
        final List<Integer> columns;
        final ImmutableBitSet columnSet;

        Part(RelNode relation, List<Integer> columns) {
            this.relation = relation;
            this.columns = columns;
            this.columnSet = ImmutableBitSet.of(columns);
        }
    }

    private record Pair(int first, int second) {
        static Pair of(int one, int other) {
            return new Pair(Math.min(one, other), Math.max(one, other));
        }
    }

    private final Estimates estimates;
    private final List<Origin> origins = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();
    private final List<RexNode> pending = new ArrayList<>();
    private final List<RexNode> correlated = new ArrayList<>();

    private JoinGraph(Estimates estimates) {
        this.estimates = estimates;
    }

    static RelNode reorder(RelNode relation, Estimates estimates) {
        if (isInner(relation)) {
            return new JoinGraph(estimates).order(relation);
        }
        List<RelNode> inputs = relation.getInputs().stream()
                .map(input -> reorder(input, estimates))
                .toList();
        return inputs.isEmpty() ? relation : relation.copy(relation.getTraitSet(), inputs);
    }

    private static boolean isInner(RelNode relation) {
        return relation instanceof Join join && join.getJoinType() == JoinRelType.INNER;
    }

    private RelNode order(RelNode top) {
        List<Integer> output = flatten(top);
        List.copyOf(pending).forEach(this::addImplied);
        parts.replaceAll(this::filtered);
        while (parts.size() > 1 || !correlated.isEmpty()) {
            Optional<Pair> next = bestEquality();
            if (next.isEmpty() && !correlated.isEmpty()) {
                pending.addAll(correlated);
                correlated.clear();
                parts.replaceAll(this::filtered);
            } else {
                join(next.orElseGet(this::smallestProduct));
            }
        }
        Part all = parts.get(0);
        IntUnaryOperator positions = positions(all.columns);
        List<RexNode> values = output.stream()
                .<RexNode>map(column -> RexInputRef.of(positions.applyAsInt(column), all.relation.getRowType()))
                .toList();
        return LogicalProject.create(all.relation, List.of(), values, top.getRowType(), Set.of());
    }

    /** Adds the relation's inputs and conditions to the graph, and gives its columns. */
    private List<Integer> flatten(RelNode relation) {
        if (relation instanceof Project project
                && project.getProjects().stream().allMatch(RexInputRef.class::isInstance)) {
            List<Integer> input = flatten(project.getInput());
            return project.getProjects().stream()
                    .map(column -> input.get(((RexInputRef) column).getIndex()))
                    .toList();
        }
        List<Integer> columns = new ArrayList<>();
        if (relation instanceof Filter || isInner(relation)) {
            relation.getInputs().forEach(input -> columns.addAll(flatten(input)));
            RexNode condition =
                    relation instanceof Filter filter ? filter.getCondition() : ((Join) relation).getCondition();
            for (RexNode part : RelOptUtil.conjunctions(renumber(condition, columns::get))) {
                (FreeCells.isCorrelated(part) ? correlated : pending).add(part);
            }
            return columns;
        }
        RelNode input = reorder(relation, estimates);
        for (int i = 0; i < input.getRowType().getFieldCount(); i++) {
            columns.add(origins.size());
            origins.add(new Origin(input, i));
        }
        parts.add(new Part(input, columns));
        return columns;
    }

    /** If each branch of an OR over several parts says something of one part alone, that part can be filtered first. */
    private void addImplied(RexNode condition) {
        if (!condition.isA(SqlKind.OR) || partWith(condition) >= 0) {
            return;
        }
        for (Part part : parts) {
            RexBuilder rex = part.relation.getCluster().getRexBuilder();
            List<List<RexNode>> branches = RelOptUtil.disjunctions(condition).stream()
                    .map(branch -> RelOptUtil.conjunctions(branch).stream()
                            .filter(test -> part.columnSet.contains(Conditions.columns(test)))
                            .toList())
                    .toList();
            if (branches.stream().noneMatch(tests -> Conditions.columns(tests).isEmpty())) {
                pending.add(RexUtil.composeDisjunction(
                        rex,
                        branches.stream()
                                .map(tests -> RexUtil.composeConjunction(rex, tests))
                                .toList()));
            }
        }
    }

    private Optional<Pair> bestEquality() {
        Map<Pair, List<Conditions.Equality>> keys = new LinkedHashMap<>();
        for (RexNode condition : pending) {
            Conditions.equality(condition).ifPresent(equality -> {
                int left = partWith(equality.left());
                int right = partWith(equality.right());
                if (left >= 0 && right >= 0) {
                    keys.computeIfAbsent(Pair.of(left, right), pair -> new ArrayList<>())
                            .add(equality);
                }
            });
        }
        return keys.entrySet().stream()
                .min(Comparator.comparingDouble(entry -> product(entry.getKey())
                        / Domain.combinations(entry.getValue().stream()
                                .map(equality -> domain(equality.left()).meet(domain(equality.right())))
                                .toList())))
                .map(Map.Entry::getKey);
    }

    /** With no equality to go by, prefers two parts that some other condition relates. */
    private Pair smallestProduct() {
        List<Pair> related = new ArrayList<>();
        for (RexNode condition : pending) {
            ImmutableBitSet columns = Conditions.columns(condition);
            int[] read = IntStream.range(0, parts.size())
                    .filter(i -> parts.get(i).columnSet.intersects(columns))
                    .toArray();
            if (read.length == 2) {
                related.add(Pair.of(read[0], read[1]));
            }
        }
        return related.stream().min(Comparator.comparingDouble(this::product)).orElseGet(() -> {
            List<Integer> bySize = IntStream.range(0, parts.size())
                    .boxed()
                    .sorted(Comparator.comparingDouble(this::rows))
                    .toList();
            return Pair.of(bySize.get(0), bySize.get(1));
        });
    }

    private double rows(int part) {
        return estimates.rows(parts.get(part).relation);
    }

    private double product(Pair pair) {
        return rows(pair.first()) * rows(pair.second());
    }

    /** The part that has all of the expression's columns, or -1 if none has or there are none. */
    private int partWith(RexNode expression) {
        ImmutableBitSet columns = Conditions.columns(expression);
        return IntStream.range(0, columns.isEmpty() ? 0 : parts.size())
                .filter(i -> parts.get(i).columnSet.contains(columns))
                .findFirst()
                .orElse(-1);
    }

    private Domain domain(RexNode key) {
        Origin origin = origins.get(Conditions.columns(key).nth(0));
        return estimates.domain(origin.input(), origin.index());
    }

    private void join(Pair pair) {
        Part right = parts.remove(pair.second());
        Part left = parts.get(pair.first());
        List<Integer> columns =
                Stream.concat(left.columns.stream(), right.columns.stream()).toList();
        RexNode condition =
                RexUtil.composeConjunction(left.relation.getCluster().getRexBuilder(), takeConditions(columns));
        parts.set(
                pair.first(),
                new Part(
                        LogicalJoin.create(
                                left.relation, right.relation, List.of(), condition, Set.of(), JoinRelType.INNER),
                        columns));
    }

    private Part filtered(Part part) {
        return new Part(Conditions.filter(part.relation, takeConditions(part.columns)), part.columns);
    }

    /** Removes the pending conditions that need no other columns, and gives them as over a row of these. */
    private List<RexNode> takeConditions(List<Integer> columns) {
        ImmutableBitSet available = ImmutableBitSet.of(columns);
        List<RexNode> taken = pending.stream()
                .filter(condition -> available.contains(Conditions.columns(condition)))
                .toList();
        pending.removeAll(new HashSet<>(taken));
        IntUnaryOperator positions = positions(columns);
        return taken.stream().map(condition -> renumber(condition, positions)).toList();
    }

    private IntUnaryOperator positions(List<Integer> columns) {
        int[] positions = new int[origins.size()];
        for (int i = 0; i < columns.size(); i++) {
            positions[columns.get(i)] = i;
        }
        return column -> positions[column];
    }

    private static RexNode renumber(RexNode expression, IntUnaryOperator numbers) {
        return expression.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return new RexInputRef(numbers.applyAsInt(column.getIndex()), column.getType());
            }
        });
    }
}
