package dev.ferry.plans.internal.analysis;

import dev.ferry.plans.internal.analysis.ColumnLineage.Origin;
import dev.ferry.plans.internal.analysis.ColumnLineage.Role;
import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Partitioning;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SetOperation;
import dev.ferry.plans.model.SortKey;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says for each kind of relation what its columns and its rows depend on. */
final class Flows implements Rel.Visitor<Flows.Flow> {
    /** The order is that of the nearest sort below, and says which rows a fetch keeps. */
    record Flow(List<Dependent> columns, Dependent rows, List<Dependent> order) {
        Flow(List<Dependent> columns, Dependent rows) {
            this(columns, rows, List.of());
        }

        /** The same columns, of rows that also depend on these. */
        Flow by(Role role, List<Dependent> deciding) {
            return new Flow(columns, new Dependent().on(Role.VALUE, rows).on(role, deciding), order);
        }

        Flow with(List<Dependent> others) {
            return new Flow(others, rows, order);
        }
    }

    record Written(Source.Table table, Schema schema, Flow flow) {}

    private static final Flow NOTHING = new Flow(List.of(), new Dependent());

    private final IdentityHashMap<Rel, Flow> known = new IdentityHashMap<>();

    /** Outer rows, and the rounds of recursions. */
    private final Map<Correlation, Flow> offered = new HashMap<>();

    private final List<Written> written = new ArrayList<>();

    Flow of(Rel relation) {
        Flow flow = known.get(relation);
        if (flow == null) {
            flow = relation.accept(this);
            known.put(relation, flow);
        }
        return flow;
    }

    /** The changes that have been met since the last call. */
    List<Written> takeWritten() {
        List<Written> taken = List.copyOf(written);
        written.clear();
        return taken;
    }

    private static List<Dependent> fresh(int count) {
        return Stream.generate(Dependent::new).limit(count).toList();
    }

    private static List<Dependent> both(List<Dependent> first, List<Dependent> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private List<Dependent> values(List<Expr> exprs, Flow row) {
        return exprs.stream().map(expr -> value(expr, row)).toList();
    }

    private List<Dependent> keys(List<SortKey> keys, Flow row) {
        return keys.stream().map(key -> value(key.expr(), row)).toList();
    }

    private Dependent value(Expr expr, Flow row) {
        if (expr instanceof Expr.Column column) {
            return row.columns().get(column.index());
        }
        if (expr instanceof Expr.OuterColumn column) {
            return Objects.requireNonNull(offered.get(column.correlation()))
                    .columns()
                    .get(column.index());
        }
        if (expr instanceof Expr.Window window) {
            return ofRows(window.call(), row)
                    .on(Role.WINDOW, values(window.partition(), row))
                    .on(Role.WINDOW, keys(window.order(), row))
                    .on(Role.WINDOW, values(window.frame().offsets(), row));
        }
        Dependent value = new Dependent().on(Role.VALUE, values(expr.children(), row));
        if (expr instanceof Expr.Subquery subquery) {
            offered.put(subquery.correlation(), row);
            Flow inner = of(subquery.relation());
            return subquery.form() == Expr.Subquery.Form.EXISTS
                    ? value.on(Role.VALUE, inner.rows())
                    : value.on(Role.VALUE, inner.columns()).on(Role.ROWS, inner.rows());
        }
        return value;
    }

    /** An aggregate or a window function that is given no table's values counts rows. */
    private Dependent ofRows(Expr.Call call, Flow row) {
        Dependent value = new Dependent().on(Role.VALUE, values(call.arguments(), row));
        return value.origins(Role.VALUE).containsKey(Role.VALUE) ? value : value.on(Role.VALUE, row.rows());
    }

    /** Adds the input's rows and values to those of a relation that is made of several. */
    private static void pour(Flow input, Flow whole) {
        whole.rows().on(Role.VALUE, input.rows());
        for (int i = 0; i < whole.columns().size(); i++) {
            whole.columns().get(i).on(Role.VALUE, input.columns().get(i));
        }
    }

    private static Flow stored(Source source, Schema schema) {
        String table = source.toString();
        return new Flow(
                schema.names().stream()
                        .map(name -> new Dependent(new Origin(table, name)))
                        .toList(),
                new Dependent(new Origin(table, null)));
    }

    @Override
    public Flow read(Rel.Read read) {
        return stored(read.source(), read.schema());
    }

    @Override
    public Flow virtualTable(Rel.VirtualTable table) {
        Flow whole = new Flow(fresh(table.schema().size()), new Dependent());
        table.rows().forEach(row -> pour(NOTHING.with(values(row, NOTHING)), whole));
        return whole;
    }

    @Override
    public Flow filter(Rel.Filter filter) {
        Flow input = of(filter.input());
        return input.by(Role.FILTER, values(filter.expressions(), input));
    }

    @Override
    public Flow project(Rel.Project project) {
        Flow input = of(project.input());
        return input.with(values(project.expressions(), input));
    }

    @Override
    public Flow join(Rel.Join join) {
        Flow left = of(join.left());
        if (join.lateral() != null) {
            offered.put(join.lateral(), left);
        }
        Flow right = of(join.right());
        Flow pairs = new Flow(both(left.columns(), right.columns()), left.rows()).by(Role.VALUE, List.of(right.rows()));
        Dependent condition = value(join.condition(), pairs);
        return switch (join.type()) {
            case INNER, OUTER, LEFT, RIGHT, LEFT_SINGLE, RIGHT_SINGLE -> pairs.by(Role.JOIN, List.of(condition));
            case LEFT_SEMI, LEFT_ANTI -> left.by(Role.JOIN, List.of(condition, right.rows()));
            case RIGHT_SEMI, RIGHT_ANTI -> right.by(Role.JOIN, List.of(condition, left.rows()));
            case LEFT_MARK -> marked(left, right, condition);
            case RIGHT_MARK -> marked(right, left, condition);
        };
    }

    private static Flow marked(Flow kept, Flow sought, Dependent condition) {
        Dependent mark = new Dependent().on(Role.VALUE, List.of(condition, sought.rows()));
        return kept.with(both(kept.columns(), List.of(mark)));
    }

    @Override
    public Flow aggregate(Rel.Aggregate aggregate) {
        Flow input = of(aggregate.input());
        List<Dependent> keys = values(aggregate.keys(), input);
        List<Dependent> columns = new ArrayList<>(keys);
        for (Measure measure : aggregate.measures()) {
            Dependent value = ofRows(measure.call(), input).on(Role.SORT, keys(measure.order(), input));
            Expr filter = measure.filter();
            columns.add(filter == null ? value : value.on(Role.FILTER, value(filter, input)));
        }
        columns.addAll(fresh(aggregate.schema().size() - columns.size()));
        return new Flow(columns, input.rows()).by(Role.GROUP, keys);
    }

    @Override
    public Flow sort(Rel.Sort sort) {
        Flow input = of(sort.input());
        List<Dependent> keys = keys(sort.keys(), input);
        return new Flow(input.columns(), input.rows(), keys).by(Role.SORT, keys);
    }

    @Override
    public Flow fetch(Rel.Fetch fetch) {
        Flow input = of(fetch.input());
        return input.by(Role.FILTER, both(input.order(), values(fetch.expressions(), NOTHING)));
    }

    @Override
    public Flow setOp(Rel.SetOp setOp) {
        List<Flow> inputs = setOp.inputs().stream().map(this::of).toList();
        if (setOp.operation() == SetOperation.UNION_ALL || setOp.operation() == SetOperation.UNION_DISTINCT) {
            Flow whole = new Flow(fresh(setOp.schema().size()), new Dependent());
            inputs.forEach(input -> pour(input, whole));
            return setOp.operation() == SetOperation.UNION_ALL ? whole : whole.by(Role.GROUP, whole.columns());
        }
        // The others only choose among the rows of the first input.
        Flow kept = inputs.get(0).by(Role.FILTER, inputs.get(0).columns());
        for (Flow other : inputs.subList(1, inputs.size())) {
            kept = kept.by(Role.FILTER, both(other.columns(), List.of(other.rows())));
        }
        return kept;
    }

    @Override
    public Flow shared(Rel.Shared shared) {
        return of(shared.input());
    }

    @Override
    public Flow range(Rel.Range range) {
        return NOTHING.with(fresh(1));
    }

    /** The user's code may do anything with the columns that it is given. */
    @Override
    public Flow transform(Rel.Transform transform) {
        Flow input = of(transform.input());
        Dependent any = new Dependent().on(Role.VALUE, input.columns());
        return new Flow(Collections.nCopies(transform.schema().size(), any), input.rows())
                .by(Role.FILTER, input.columns())
                .by(
                        Role.GROUP,
                        transform.partition().stream().map(input.columns()::get).toList())
                .by(Role.SORT, keys(transform.order(), input));
    }

    @Override
    public Flow unnest(Rel.Unnest unnest) {
        Flow input = of(unnest.input());
        List<Dependent> lists = values(unnest.lists(), input);
        List<Dependent> position = unnest.position() ? List.of(new Dependent().on(Role.VALUE, lists)) : List.of();
        return input.with(both(input.columns(), both(lists, position))).by(Role.JOIN, lists);
    }

    @Override
    public Flow recursive(Rel.Recursive recursive) {
        Flow whole = new Flow(fresh(recursive.schema().size()), new Dependent());
        offered.put(recursive.correlation(), whole);
        recursive.inputs().forEach(input -> pour(of(input), whole));
        return recursive.distinct() ? whole.by(Role.GROUP, whole.columns()) : whole;
    }

    @Override
    public Flow previous(Rel.Previous previous) {
        return Objects.requireNonNull(offered.get(previous.correlation()));
    }

    @Override
    public Flow change(Rel.Change change) {
        if (change instanceof Rel.Update update) {
            return update(update);
        }
        Schema schema = change instanceof Rel.Ddl ddl ? ddl.tableSchema() : change.schema();
        Flow input = change.inputs().isEmpty()
                ? NOTHING.with(fresh(schema.size()))
                : of(change.inputs().get(0));
        if (change instanceof Rel.Write write && write.operation() == Rel.Write.Operation.DELETE) {
            Flow table = stored(write.table(), schema);
            Flow deleted = table.by(Role.FILTER, both(table.columns(), both(input.columns(), List.of(input.rows()))));
            written.add(new Written(write.table(), Schema.EMPTY, deleted));
            return deleted;
        }
        Partitioning parts = change instanceof Rel.Sink sink ? sink.partitioning() : null;
        List<Dependent> folders = IntStream.range(0, schema.size())
                .filter(i -> parts != null && parts.columns().contains(schema.name(i)))
                .mapToObj(input.columns()::get)
                .toList();
        written.add(new Written(change.table(), schema, input.by(Role.GROUP, folders)));
        return change instanceof Rel.Ddl ? NOTHING : input;
    }

    private Flow update(Rel.Update update) {
        Flow table = stored(update.table(), update.tableSchema());
        Flow changed = table.by(Role.FILTER, List.of(value(update.condition(), table)));
        List<Rel.Update.Assignment> assignments = update.assignments();
        written.add(new Written(
                update.table(),
                new Schema(assignments.stream()
                        .map(set -> update.tableSchema().field(set.column()))
                        .toList()),
                changed.with(assignments.stream()
                        .map(set -> value(set.value(), table))
                        .toList())));
        return changed.with(List.of(changed.rows()));
    }
}
