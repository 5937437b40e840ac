package dev.ferry.consumer.calcite.internal.algebra;

import dev.ferry.consumer.api.spi.BoundCode;
import dev.ferry.consumer.api.spi.BoundFunction;
import dev.ferry.consumer.api.spi.BoundTransform;
import dev.ferry.consumer.calcite.internal.batch.BatchSource;
import dev.ferry.consumer.calcite.internal.function.Computation;
import dev.ferry.consumer.calcite.internal.function.Functions;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.reshape.AsOfShape;
import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.Draws;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SortKey;
import dev.ferry.plans.model.UserFunctions;
import dev.ferry.plans.rewrite.RedundantForms;
import dev.ferry.plans.types.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.Direction;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Turns a relation of the typed model into RelNodes, or refuses it. It reads no rows. */
public final class Lowering implements Rel.Visitor<RelNode> {
    private static final int NANOSECONDS = 9;

    private final Function<Rel.Read, BatchSource> tables;
    private final @Nullable BoundCode code;
    private final Algebra algebra = new Algebra();
    private final Scopes scopes = new Scopes(algebra);
    private final FreeCells freeCells = new FreeCells();
    private final IdentityHashMap<Rel.Shared, Step.Shared> shared = new IdentityHashMap<>();
    private final IdentityHashMap<Correlation, Cell> rounds = new IdentityHashMap<>();

    /** Without user code, the relation can be checked and not run. */
    public Lowering(Function<Rel.Read, BatchSource> tables) {
        this(tables, null);
    }

    public Lowering(Function<Rel.Read, BatchSource> tables, @Nullable BoundCode code) {
        this.code = code;
        this.tables = tables;
    }

    public RelNode lowerRoot(Rel relation) {
        return lower(RedundantForms.removed(relation));
    }

    RelNode lower(Rel relation) {
        try {
            return relation.accept(this);
        } catch (FerryException e) {
            throw e.in(relation);
        }
    }

    static void requireExact(Type type) {
        if (type.contains(part -> part.kind().hasSubseconds() && part.precision() > NANOSECONDS)) {
            throw FerryException.unsupported("the calcite engine cannot hold " + type.label()
                    + " exactly: it keeps at most 9 digits of a second");
        }
    }

    Algebra algebra() {
        return algebra;
    }

    Scopes scopes() {
        return scopes;
    }

    FreeCells freeCells() {
        return freeCells;
    }

    ExprLowering over(RelNode input) {
        return new ExprLowering(this, Algebra.columns(input, 0));
    }

    private OwnRel leaf(Step step, Rel relation) {
        relation.schema().types().forEach(Lowering::requireExact);
        return algebra.node(step, List.of(), relation.schema().types());
    }

    @Override
    public RelNode read(Rel.Read read) {
        return leaf(new Step.Scan(read.source().toString(), tables.apply(read)), read);
    }

    @Override
    public RelNode virtualTable(Rel.VirtualTable table) {
        ExprLowering exprs = new ExprLowering(this, List.of());
        return leaf(new Step.Rows(table.rows().stream().map(exprs::lower).toList()), table);
    }

    @Override
    public RelNode shared(Rel.Shared relation) {
        Step.Shared step = shared.get(relation);
        if (step == null) {
            RelNode input = lower(relation.input());
            step = new Step.Shared(input, shared.size());
            shared.put(relation, step);
        }
        return leaf(step, relation);
    }

    @Override
    public RelNode filter(Rel.Filter filter) {
        AsOfShape shape = AsOfShape.of(filter).orElse(null);
        if (shape != null) {
            List<RelNode> inputs =
                    shape.union().inputs().stream().map(this::lower).toList();
            return algebra.node(
                    new Step.AsOfJoin(shape), inputs, filter.schema().types());
        }
        RelNode input = lower(filter.input());
        RexNode condition = over(input).lower(filter.condition());
        return Conditions.checked(Conditions.filter(input, Conditions.movable(algebra.rex(), condition)), condition);
    }

    @Override
    public RelNode range(Rel.Range range) {
        return leaf(new Step.Scan("range", BatchSource.range(range.rows())), range);
    }

    @Override
    public RelNode transform(Rel.Transform transform) {
        RelNode input = lower(transform.input());
        List<RexNode> values = new ArrayList<>(Algebra.columns(input, 0));
        transform.sortKeys().forEach(key -> values.add(over(input).lower(key.expr())));
        transform.schema().types().forEach(Lowering::requireExact);
        BoundTransform bound = code == null ? null : code.transform(transform);
        return algebra.node(
                new Step.Transform(transform, bound),
                List.of(algebra.project(input, values)),
                transform.schema().types());
    }

    @Override
    public RelNode unnest(Rel.Unnest unnest) {
        RelNode input = lower(unnest.input());
        Step step = new Step.Unnest(over(input).lower(unnest.lists()), unnest.outer());
        return algebra.node(step, List.of(input), unnest.schema().types());
    }

    @Override
    public RelNode recursive(Rel.Recursive recursive) {
        Cell previous = algebra.variable(Type.I64);
        rounds.put(recursive.correlation(), previous);
        List<RelNode> inputs = recursive.inputs().stream().map(this::lower).toList();
        rounds.remove(recursive.correlation());
        return algebra.node(
                new Step.Recursive(previous, recursive.distinct()),
                inputs,
                recursive.schema().types());
    }

    @Override
    public RelNode previous(Rel.Previous previous) {
        Cell rows = rounds.get(previous.correlation());
        if (rows == null) {
            throw FerryException.invalid("the rows of a previous round stand outside the step of their recursion");
        }
        return leaf(new Step.Previous(rows), previous);
    }

    /** Null where the plan is only checked. */
    @Nullable
    BoundFunction userFunction(Expr.Call call) {
        return code == null ? null : code.function(call);
    }

    /** How a measure or a window is computed. It is {@code sorted} if the plan orders its rows. */
    Computation overRows(Expr.Call call, boolean sorted) {
        if (!UserFunctions.isCall(call)) {
            return Functions.resolve(call, sorted);
        }
        BoundFunction function = userFunction(call);
        return new Computation.Aggregate(() -> new UserAggregate(call, Objects.requireNonNull(function)), true)
                .keepingRows();
    }

    /** Isolated calls of random follow all of the input's columns. */
    @Override
    public RelNode project(Rel.Project project) {
        if (project.expressions().stream().anyMatch(Draws::isDraw)) {
            return algebra.node(
                    new Step.Draw(),
                    List.of(lower(project.input())),
                    project.schema().types());
        }
        Deque<RelNode> inputs = new ArrayDeque<>(List.of(lower(project.input())));
        List<Type> types = new ArrayList<>(project.input().schema().types());
        ExprLowering exprs = new ExprLowering(this, Algebra.columns(inputs.getLast(), 0), window -> {
            types.add(window.source().type());
            inputs.add(algebra.node(window, List.of(inputs.getLast()), types));
            return RexInputRef.of(types.size() - 1, inputs.getLast().getRowType());
        });
        List<RexNode> values = exprs.lower(project.expressions());
        return algebra.project(inputs.getLast(), values);
    }

    @Override
    public RelNode join(Rel.Join join) {
        return new JoinLowering(this, join).lower();
    }

    @Override
    public RelNode aggregate(Rel.Aggregate aggregate) {
        return new AggregateLowering(this, aggregate).lower();
    }

    @Override
    public RelNode sort(Rel.Sort sort) {
        return sorted(sort, UnaryOperator.identity());
    }

    /** Applies {@code then} while the rows still hold their sort keys. */
    private RelNode sorted(Rel.Sort sort, UnaryOperator<RelNode> then) {
        RelNode input = lower(sort.input());
        ExprLowering exprs = over(input);
        List<RexNode> values = new ArrayList<>(Algebra.columns(input, 0));
        List<RelFieldCollation> keys = new ArrayList<>();
        for (SortKey key : sort.keys()) {
            keys.add(new RelFieldCollation(
                    values.size(),
                    key.descending() ? Direction.DESCENDING : Direction.ASCENDING,
                    key.nullsFirst() ? NullDirection.FIRST : NullDirection.LAST));
            values.add(exprs.lower(key.expr()));
        }
        RelNode sorted = LogicalSort.create(algebra.project(input, values), RelCollations.of(keys), null, null);
        return algebra.project(then.apply(sorted), Algebra.columns(input, 0));
    }

    @Override
    public RelNode fetch(Rel.Fetch fetch) {
        ExprLowering exprs = new ExprLowering(this, List.of());
        Step limit = new Step.Limit(exprs.lower(fetch.offset()), exprs.lower(fetch.count()), fetch.withTies());
        return fetch.input() instanceof Rel.Sort sort
                ? sorted(sort, input -> OwnRel.over(input, limit))
                : OwnRel.over(lower(fetch.input()), limit);
    }

    @Override
    public RelNode setOp(Rel.SetOp setOp) {
        List<RelNode> inputs = setOp.inputs().stream().map(this::lower).toList();

        return switch (setOp.operation()) {
            case UNION_ALL -> LogicalUnion.create(inputs, true);
            case UNION_DISTINCT -> LogicalUnion.create(inputs, false);
            case MINUS_PRIMARY -> LogicalMinus.create(inputs, false);
            case MINUS_PRIMARY_ALL -> LogicalMinus.create(inputs, true);
            case INTERSECTION_MULTISET -> LogicalIntersect.create(inputs, false);
            case INTERSECTION_MULTISET_ALL -> LogicalIntersect.create(inputs, true);
            case MINUS_MULTISET, INTERSECTION_PRIMARY ->
                throw new IllegalStateException(setOp.operation() + " was not rewritten");
        };
    }

    @Override
    public RelNode change(Rel.Change change) {
        throw FerryException.unsupported("the calcite engine changes a table only at the root of a plan");
    }
}
