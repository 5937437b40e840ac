package dev.ferry.plans.write;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.consumer.ConsumerProfile;
import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SetOperation;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** Writes relations, and collects the shared ones. */
final class RelWriter implements Rel.Visitor<Written> {
    /** Subtrees that are written at each use can double the plan at every level. */
    private static final int MAX_RELATIONS = 200_000;

    private final Writing writing;
    private final TargetForms dialect;
    private final TableWriter tables;
    private final ExtensionWriter extensions;
    private final IdentityHashMap<Rel.Shared, Integer> ordinals = new IdentityHashMap<>();
    private final List<MessageWriter> subtrees = new ArrayList<>();

    private int count;

    RelWriter(Writing writing) {
        this.writing = writing;
        this.dialect = writing.dialect();
        this.tables = new TableWriter(writing, this);
        this.extensions = new ExtensionWriter(writing, this);
    }

    MessageWriter write(Rel relation) {

        if (++count > MAX_RELATIONS) {
            throw FerryException.unsupported("the plan would have more than " + MAX_RELATIONS
                    + " relations; write the subtrees that it repeats as references");
        }
        return relation.accept(this).rel();
    }

    /** The shared subtrees met so far, in the order of their ordinals. Each refers only to those before it. */
    List<MessageWriter> subtrees() {
        return subtrees;
    }

    ExprWriter values(MessageWriter relation) {
        return values(new Scope(relation));
    }

    ExprWriter values(Scope scope) {
        return new ExprWriter(writing, this::write, scope);
    }

    @Override
    public Written read(Rel.Read read) {
        return tables.read(read);
    }

    @Override
    public Written virtualTable(Rel.VirtualTable table) {
        return tables.virtualTable(table);
    }

    @Override
    public Written filter(Rel.Filter filter) {
        MessageWriter body = MessageWriter.of("input", write(filter.input()));
        body.set("condition", values(body).write(filter.condition()));
        return new Written("filter", body, filter.schema().size());
    }

    @Override
    public Written project(Rel.Project project) {
        Rel input = project.input();
        int width = input.schema().size();
        if (project.isAppending()
                && !project.computed().isEmpty()
                && project.computed().stream().noneMatch(Expr.Column.class::isInstance)) {
            return projection(write(input), width, project.computed());
        }
        // A project must compute something. One that only picks columns names them as its expressions.
        boolean picks = project.expressions().stream().allMatch(Expr.Column.class::isInstance);
        List<Expr> computed = new ArrayList<>();
        List<Integer> columns = new ArrayList<>();
        for (Expr expr : project.expressions()) {
            if (expr instanceof Expr.Column column && !picks) {
                columns.add(column.index());
            } else {
                columns.add(width + computed.size());
                computed.add(expr);
            }
        }
        Written written = projection(write(input), width, computed).select(columns);
        boolean renames = !new Rel.Project(input, project.expressions())
                .schema()
                .names()
                .equals(project.schema().names());
        return dialect.has(56) && renames ? written.named(project.schema()) : written;
    }

    Written projection(MessageWriter input, int width, List<Expr> computed) {
        List<Expr> expressions = computed.isEmpty() ? List.of(Expr.Literal.TRUE) : computed;
        MessageWriter body = MessageWriter.of("input", input);
        body.set("expressions", values(body).write(expressions));
        return new Written("project", body, width + expressions.size());
    }

    @Override
    public Written join(Rel.Join join) {
        JoinType type = join.type();
        if (type == JoinType.LEFT_MARK || type == JoinType.RIGHT_MARK) {
            dialect.need(56, "a mark join");
        }
        int width = join.schema().size();
        MessageWriter body = MessageWriter.of("left", write(join.left()));
        Correlation lateral = join.lateral();
        body.set(
                "right",
                lateral == null
                        ? write(join.right())
                        : writing.outerRows().within(lateral, new Scope(body), true, () -> write(join.right())));
        boolean readsLeft = writing.outerRows().isAnchored(body);
        if (readsLeft) {
            dialect.need(96, "a lateral join");
        } else if (type == JoinType.INNER
                && dialect.consumer().map(ConsumerProfile::hasCross).orElse(true)
                && join.condition() instanceof Expr.Literal literal
                && Objects.equals(literal.value(), true)) {
            return new Written("cross", body, width);
        }
        // A lateral join's anchor stands for its left row, so a subquery in the condition must count steps.
        Scope scope = new Scope(body, !readsLeft);
        body.set("expression", values(scope).write(join.condition())).set("type", joinType(type));
        return new Written(readsLeft ? "lateral_join" : "join", body, width);
    }

    private String joinType(JoinType type) {
        return "JOIN_TYPE_" + (dialect.has(54) ? type.name() : type.name().replaceFirst("^(LEFT|RIGHT)_", ""));
    }

    @Override
    public Written aggregate(Rel.Aggregate aggregate) {
        return AggregateWriter.write(aggregate, dialect, this);
    }

    @Override
    public Written sort(Rel.Sort sort) {
        MessageWriter body = MessageWriter.of("input", write(sort.input()));
        body.set("sorts", values(body).sorts(sort.keys()));
        return new Written("sort", body, sort.schema().size());
    }

    @Override
    public Written fetch(Rel.Fetch fetch) {
        if (fetch.withTies()) {
            dialect.need(88, "a limit with ties");
            MessageWriter body = fetch.input().accept(this).body().set("mode", "FETCH_MODE_WITH_TIES");
            return new Written(
                    "top_n",
                    bounds(body, "offset", "count", fetch),
                    fetch.schema().size());
        }
        MessageWriter body = MessageWriter.of("input", write(fetch.input()));
        Long offset = isNull(fetch.offset()) ? Long.valueOf(0) : CallWriter.count(fetch.offset());
        Long rows = isNull(fetch.count()) ? Long.valueOf(-1) : CallWriter.count(fetch.count());
        if (offset == null || rows == null) {
            // A reader of the old fields would take it for a limit of 0.
            dialect.needStrictly(63, "a limit or an offset that is not a constant");
            bounds(body, "offset_expr", "count_expr", fetch);
        } else if (dialect.has(88)) {
            bounds(body, "offset_expr", "count_expr", fetch);
        } else if (dialect.doubles()) {
            bounds(body, "offset_expr", "count_expr", fetch)
                    .setLast("offset", offset)
                    .setLast("count", rows);
        } else {
            body.set("offset", offset)
                    .set(
                            "count",
                            rows < 0 && !dialect.has(TargetForms.PAST_VALIDATOR) ? Long.MAX_VALUE - offset : rows);
        }
        return new Written("fetch", body, fetch.schema().size());
    }

    private MessageWriter bounds(MessageWriter body, String offsetField, String countField, Rel.Fetch fetch) {
        if (!isNull(fetch.offset()) && !fetch.offset().equals(Rel.Fetch.NO_OFFSET)) {
            body.set(offsetField, values(body).write(fetch.offset()));
        }
        return isNull(fetch.count()) ? body : body.set(countField, values(body).write(fetch.count()));
    }

    private static boolean isNull(Expr expr) {
        return expr instanceof Expr.Literal literal && literal.value() == null;
    }

    @Override
    public Written setOp(Rel.SetOp setOp) {
        List<Rel> inputs = new ArrayList<>(setOp.inputs());
        switch (setOp.operation()) {
            case MINUS_PRIMARY_ALL, INTERSECTION_MULTISET_ALL ->
                dialect.need(57, "the set operation " + setOp.operation());
            case MINUS_PRIMARY, INTERSECTION_PRIMARY, INTERSECTION_MULTISET -> {
                // Before 0.57 the spec did not say that these remove duplicates.
                Rel primary = inputs.get(0);
                if (!dialect.has(57) && primary.schema().size() > 0) {
                    inputs.set(0, new Rel.Aggregate(primary, Expr.Column.all(primary.schema()), List.of()));
                }
            }
            case MINUS_MULTISET, UNION_DISTINCT, UNION_ALL -> {}
        }
        List<Type> loosest =
                new Rel.SetOp(SetOperation.UNION_ALL, inputs).schema().types();
        MessageWriter body = MessageWriter.of(
                        "inputs",
                        inputs.stream()
                                .map(input -> write(dialect.asNullableAs(input, loosest)))
                                .toList())
                .set("op", "SET_OP_" + setOp.operation());
        return new Written("set", body, setOp.schema().size());
    }

    @Override
    public Written shared(Rel.Shared shared) {

        Integer ordinal = ordinals.get(shared);
        if (ordinal == null) {
            MessageWriter subtree = write(shared.input());
            ordinal = subtrees.size();
            subtrees.add(subtree);
            ordinals.put(shared, ordinal);
        }
        return new Written(
                "reference",
                MessageWriter.of("subtree_ordinal", ordinal),
                shared.schema().size());
    }

    @Override
    public Written change(Rel.Change change) {
        return change instanceof Rel.Sink sink ? extensions.sink(sink) : tables.change(change);
    }

    @Override
    public Written range(Rel.Range range) {
        return extensions.range(range);
    }

    @Override
    public Written transform(Rel.Transform transform) {
        return extensions.transform(transform);
    }

    @Override
    public Written unnest(Rel.Unnest unnest) {
        return extensions.unnest(unnest);
    }

    @Override
    public Written recursive(Rel.Recursive recursive) {
        return extensions.recursive(recursive);
    }

    @Override
    public Written previous(Rel.Previous previous) {
        return extensions.previous(previous);
    }
}
