package dev.ferry.plans.model;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A typed relation. Emit, a read's filter and mask, a post-join filter, the physical joins, top-N, window, expand and
 * exchange are all spelled with the nodes here. The constructors without a schema derive it.
 */
public sealed interface Rel {
    Schema schema();

    List<Rel> inputs();

    /** The expressions that this relation itself computes. */
    List<Expr> expressions();

    /** Its expressions, less the columns that an {@linkplain Project#appending appending} projection only passes on. */
    default List<Expr> computed() {
        return expressions() instanceof Appended appended ? appended.values : expressions();
    }

    <T> T accept(Visitor<T> visitor);

    /** Has no defaults, so that a new node does not compile until every engine handles it. */
    interface Visitor<T> {
        T read(Read read);

        T virtualTable(VirtualTable table);

        T filter(Filter filter);

        T project(Project project);

        T join(Join join);

        T aggregate(Aggregate aggregate);

        T sort(Sort sort);

        T fetch(Fetch fetch);

        T setOp(SetOp setOp);

        T shared(Shared shared);

        T range(Range range);

        T transform(Transform transform);

        T unnest(Unnest unnest);

        T recursive(Recursive recursive);

        T previous(Previous previous);

        T change(Change change);
    }

    record Read(Source source, Schema schema) implements Rel {
        @Override
        public List<Rel> inputs() {
            return List.of();
        }

        @Override
        public List<Expr> expressions() {
            return List.of();
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.read(this);
        }
    }

    /** Rows written in the plan. There may be no rows, or no columns. */
    record VirtualTable(List<List<Expr>> rows, Schema schema) implements Rel {
        public VirtualTable {
            rows = rows.stream().<List<Expr>>map(List::copyOf).toList();
            for (List<Expr> row : rows) {
                Checks.columns(schema, Expr.types(row), "a virtual table's schema and rows");
                row.forEach(value -> Checks.scalar(value, Schema.EMPTY));
            }
        }

        @Override
        public List<Rel> inputs() {
            return List.of();
        }

        @Override
        public List<Expr> expressions() {
            return rows.stream().flatMap(List::stream).toList();
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.virtualTable(this);
        }
    }

    /** Keeps the order of its input. */
    record Filter(Rel input, Expr condition, Schema schema) implements Rel {
        public Filter {
            Checks.condition(condition, "a filter's condition");
            Checks.scalar(condition, input.schema());
        }

        public Filter(Rel input, Expr condition) {
            this(input, condition, input.schema());
        }

        @Override
        public List<Rel> inputs() {
            return List.of(input);
        }

        @Override
        public List<Expr> expressions() {
            return List.of(condition);
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.filter(this);
        }
    }

    /** Its output is the expressions alone. Keeps the order of its input unless it has a window function. */
    record Project(Rel input, List<Expr> expressions, Schema schema) implements Rel {
        public Project {
            if (expressions instanceof Appended appended && appended.isFor(input.schema(), schema)) {
                appended.values.forEach(expr -> Checks.overRow(expr, input.schema(), true));
            } else {
                expressions = List.copyOf(expressions);
                expressions.forEach(expr -> Checks.overRow(expr, input.schema(), true));
            }
        }

        /** Keeps all the input's columns and adds these values, in a time that does not depend on the input's width. */
        public static Project appending(Rel input, List<Expr> values) {
            Appended all = new Appended(input.schema(), values);
            return new Project(input, all, all.output);
        }

        /** Whether {@link #appending} made it. Its columns then have the names that they have by default. */
        public boolean isAppending() {
            return expressions instanceof Appended;
        }

        public Project(Rel input, List<Expr> expressions, List<String> names) {
            this(input, List.copyOf(expressions), Schema.of(names, Expr.types(expressions)));
        }

        /** A column keeps its name, and a computed value is named after its function. */
        public Project(Rel input, List<Expr> expressions) {
            this(input, expressions, Outputs.labels(expressions, input.schema()));
        }

        @Override
        public List<Rel> inputs() {
            return List.of(input);
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.project(this);
        }
    }

    /** With {@code lateral} set, the right input is computed for each left row, and reads it under that name. */
    record Join(
            Rel left,
            Rel right,
            JoinType type,
            Expr condition,
            @Nullable Correlation lateral,
            Schema schema) implements Rel {
        public Join {
            Checks.condition(condition, "a join's condition");
            Checks.scalar(condition, left.schema().concat(right.schema()));
            if (lateral != null && !type.canBeLateral()) {
                throw FerryException.invalid("a lateral join is inner or one of the left joins, not " + type);
            }
        }

        public Join(Rel left, Rel right, JoinType type, Expr condition, @Nullable Correlation lateral) {
            this(left, right, type, condition, lateral, type.output(left.schema(), right.schema()));
        }

        public Join(Rel left, Rel right, JoinType type, Expr condition) {
            this(left, right, type, condition, null);
        }

        @Override
        public List<Rel> inputs() {
            return List.of(left, right);
        }

        @Override
        public List<Expr> expressions() {
            return List.of(condition);
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.join(this);
        }
    }

    /**
     * Its output is the keys, the measures and, where there are several sets, the i32 index of the row's set.
     *
     * @param groupingSets at least one, each the positions of its keys; the empty set always gives one row
     */
    record Aggregate(
            Rel input, List<Expr> keys, List<List<Integer>> groupingSets, List<Measure> measures, Schema schema)
            implements Rel {
        public Aggregate {
            keys = List.copyOf(keys);
            groupingSets =
                    groupingSets.stream().<List<Integer>>map(List::copyOf).toList();
            measures = List.copyOf(measures);
            keys.forEach(key -> Checks.scalar(key, input.schema()));
            measures.forEach(measure -> measure.expressions().forEach(expr -> Checks.scalar(expr, input.schema())));
        }

        public Aggregate(Rel input, List<Expr> keys, List<List<Integer>> groupingSets, List<Measure> measures) {
            this(input, keys, groupingSets, measures, Outputs.aggregate(input.schema(), keys, groupingSets, measures));
        }

        /** Groups by all the keys. */
        public Aggregate(Rel input, List<Expr> keys, List<Measure> measures) {
            this(input, keys, List.of(IntStream.range(0, keys.size()).boxed().toList()), measures);
        }

        @Override
        public List<Rel> inputs() {
            return List.of(input);
        }

        @Override
        public List<Expr> expressions() {
            return Stream.concat(keys.stream(), measures.stream().flatMap(measure -> measure.expressions().stream()))
                    .toList();
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.aggregate(this);
        }
    }

    /** The order holds through the filters, projections and fetches above it. */
    record Sort(Rel input, List<SortKey> keys, Schema schema) implements Rel {
        public Sort {
            keys = List.copyOf(keys);
            if (keys.isEmpty()) {
                throw FerryException.invalid("a sort needs at least one key");
            }
            keys.forEach(key -> Checks.scalar(key.expr(), input.schema()));
        }

        public Sort(Rel input, List<SortKey> keys) {
            this(input, keys, input.schema());
        }

        @Override
        public List<Rel> inputs() {
            return List.of(input);
        }

        @Override
        public List<Expr> expressions() {
            return keys.stream().map(SortKey::expr).toList();
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.sort(this);
        }
    }

    /**
     * Skips rows and keeps some. Both are i64 expressions without columns, and a negative value fails the query.
     *
     * @param offset a null value skips none
     * @param count a null value keeps all
     * @param withTies also keeps the rows that tie with the last one kept; the input is then a {@link Sort}
     */
    record Fetch(Rel input, Expr offset, Expr count, boolean withTies, Schema schema) implements Rel {
        public static final Expr NO_OFFSET = Expr.Literal.of(0L);
        public static final Expr ALL_ROWS = Expr.Literal.nullOf(Type.I64);

        public Fetch {
            for (Expr bound : List.of(offset, count)) {
                Checks.kind(bound, Kind.I64);
                Checks.scalar(bound, Schema.EMPTY);
            }
            if (withTies && !(input instanceof Sort)) {
                throw FerryException.invalid("a fetch with ties must stand directly on a sort");
            }
        }

        public Fetch(Rel input, Expr offset, Expr count, boolean withTies) {
            this(input, offset, count, withTies, input.schema());
        }

        @Override
        public List<Rel> inputs() {
            return List.of(input);
        }

        @Override
        public List<Expr> expressions() {
            return List.of(offset, count);
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.fetch(this);
        }
    }

    record SetOp(SetOperation operation, List<Rel> inputs, Schema schema) implements Rel {
        public SetOp {
            inputs = List.copyOf(inputs);
        }

        public SetOp(SetOperation operation, List<Rel> inputs) {
            this(operation, inputs, Outputs.setOp(operation, inputs));
        }

        @Override
        public List<Expr> expressions() {
            return List.of();
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.setOp(this);
        }
    }

    /** A subtree that is computed once. Its uses hold the same {@code Shared} object. It has no outer columns. */
    record Shared(Rel input) implements Rel {
        @Override
        public Schema schema() {
            return input.schema();
        }

        @Override
        public List<Rel> inputs() {
            return List.of(input);
        }

        @Override
        public List<Expr> expressions() {
            return List.of();
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.shared(this);
        }
    }

    /** The numbers from 0 up to a count, which is an i64 without columns. They are in no promised order. */
    record Range(Expr count) implements Rel {
        private static final Schema NUMBERS = Schema.of(new Field("id", Type.I64.required()));

        public Range {
            Checks.kind(count, Kind.I64);
            if (!(count instanceof Expr.Cast cast ? isConstant(cast.input()) : isConstant(count))) {
                throw FerryException.unsupported("a range's count must be a literal or a parameter");
            }
        }

        private static boolean isConstant(Expr expr) {
            return expr.type().kind().isInteger() && (expr instanceof Expr.Literal || expr instanceof Expr.Parameter);
        }

        /** The count, in a plan that is bound. */
        public long rows() {
            Object value = ((Expr.Literal) (count instanceof Expr.Cast cast ? cast.input() : count)).value();
            if (!(value instanceof Number number) || number.longValue() < 0) {
                throw FerryException.queryFailed("a range's count is " + value + ", and must be 0 or more");
            }
            return number.longValue();
        }

        @Override
        public Schema schema() {
            return NUMBERS;
        }

        @Override
        public List<Rel> inputs() {
            return List.of();
        }

        @Override
        public List<Expr> expressions() {
            return List.of(count);
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.range(this);
        }
    }

    /**
     * What the user's code of this name makes of each partition of the input. The output is in no promised order.
     *
     * @param inputSchema the input's columns, under the names that the code knows them by
     * @param partition the positions of the columns that rows of one partition share; without any, all rows are one
     * @param order of the rows within a partition
     */
    record Transform(
            Rel input, String name, Schema inputSchema, List<Integer> partition, List<SortKey> order, Schema schema)
            implements Rel {
        public Transform {
            partition = List.copyOf(partition);
            order = List.copyOf(order);
            UserFunctions.checkedName(name);
            Checks.columns(inputSchema, input.schema().types(), "a transform and its input");
            for (int key : partition) {
                if (Expr.Column.of(inputSchema, key).type().contains(type -> type.is(Kind.MAP))) {
                    throw FerryException.invalid("a transform is not partitioned by a map");
                }
            }
            order.forEach(key -> Checks.scalar(key.expr(), inputSchema));
            if (schema.size() == 0) {
                throw FerryException.invalid("a transform must declare at least one output column");
            }
        }

        /** The order that brings each partition's rows together, as the code wants them. */
        public List<SortKey> sortKeys() {
            Stream<SortKey> keys =
                    partition.stream().map(key -> new SortKey(Expr.Column.of(inputSchema, key), false, false));
            return Stream.concat(keys, order.stream()).toList();
        }

        @Override
        public List<Rel> inputs() {
            return List.of(input);
        }

        @Override
        public List<Expr> expressions() {
            return order.stream().map(SortKey::expr).toList();
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.transform(this);
        }
    }

    /**
     * Each input row once for each element of its lists, which run side by side: a shorter one is padded with nulls. Its
     * output is the input's columns, an element of each list and, if asked for, their i64 position from 0. The order of
     * a sorted input holds, and the rows that come of one of its rows are then in the order of the lists.
     *
     * @param outer keeps a row without any element, with nulls for the elements and the position
     */
    record Unnest(Rel input, List<Expr> lists, boolean outer, boolean position, Schema schema) implements Rel {
        public Unnest {
            lists = List.copyOf(lists);
            lists.forEach(list -> Checks.scalar(list, input.schema()));
        }

        public Unnest(Rel input, List<Expr> lists, boolean outer, boolean position) {
            this(input, lists, outer, position, Outputs.unnest(input.schema(), lists, outer, position));
        }

        @Override
        public List<Rel> inputs() {
            return List.of(input);
        }

        @Override
        public List<Expr> expressions() {
            return lists;
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.unnest(this);
        }
    }

    /**
     * The rows of the seed, and then of the step, round after round until one gives none. They are in no promised order.
     * It reads no outer row, and its step draws no random number.
     *
     * @param correlation names, inside the step, the rows of the {@linkplain Previous round before}
     * @param distinct whether a round leaves out the rows that it or an earlier one already has
     */
    record Recursive(Rel seed, Rel step, Correlation correlation, boolean distinct, Schema schema) implements Rel {
        /** A recursion fails the query when it has had more rounds after the seed, or more rows, than these. */
        public static final int MAX_ROUNDS = 100_000;

        public static final long MAX_ROWS = 20_000_000;

        public Recursive {
            Checks.recursion(seed, step, correlation);
        }

        public Recursive(Rel seed, Rel step, Correlation correlation, boolean distinct) {
            this(seed, step, correlation, distinct, Outputs.recursive(seed.schema()));
        }

        /** Why a query that has met a limit fails. */
        public static String runaway(long limit, String unit) {
            return String.format(
                    Locale.ROOT,
                    "a recursion went past the limit of %,d %s; check that it ends, and that its data has no cycle",
                    limit,
                    unit);
        }

        @Override
        public List<Rel> inputs() {
            return List.of(seed, step);
        }

        @Override
        public List<Expr> expressions() {
            return List.of();
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.recursive(this);
        }
    }

    /** In the step of a {@link Recursive}, the rows of the round before. */
    record Previous(Correlation correlation, Schema schema) implements Rel {
        /** For the recursion that starts from this seed. */
        public Previous(Rel seed) {
            this(new Correlation(), Outputs.recursive(seed.schema()));
        }

        @Override
        public List<Rel> inputs() {
            return List.of();
        }

        @Override
        public List<Expr> expressions() {
            return List.of();
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.previous(this);
        }
    }

    /** A relation that changes a table. */
    sealed interface Change extends Rel {
        Source.Table table();

        /** What it computes, as relations that change nothing. */
        default List<Rel> queries() {
            return this instanceof Update update
                    ? List.of(new Project(new Read(update.table(), update.tableSchema()), update.expressions()))
                    : inputs();
        }

        @Override
        default <T> T accept(Visitor<T> visitor) {
            return visitor.change(this);
        }
    }

    /**
     * Writes the input's rows to a table.
     *
     * @param ifExists bears on {@code CREATE} only
     * @param returnsRows whether the output is the rows changed; otherwise it has the same columns and no rows
     */
    record Write(
            Source.Table table, Schema schema, Operation operation, IfExists ifExists, boolean returnsRows, Rel input)
            implements Change {
        public enum Operation {
            INSERT,
            /** Removes the table's rows that equal a row of the input. */
            DELETE,
            /** Replaces the table's rows that have the primary key of a row of the input. */
            UPDATE,
            CREATE
        }

        public enum IfExists {
            APPEND,
            REPLACE,
            IGNORE,
            ERROR
        }

        public Write {
            Checks.columns(schema, input.schema().types(), "a table and the rows written to it");
        }

        @Override
        public List<Rel> inputs() {
            return List.of(input);
        }

        @Override
        public List<Expr> expressions() {
            return List.of();
        }
    }

    /**
     * Writes the input's rows as a file, in place of any that is there. Its output has the same columns and no rows.
     *
     * @param uri as the plan gives it: a path or a URL, unchecked
     * @param partitioning makes it a folder of such files
     */
    record Sink(String uri, Format format, @Nullable Partitioning partitioning, Schema schema, Rel input)
            implements Change {
        public enum Format {
            PARQUET,
            CSV,
            TSV,
            JSON,
            JSONL
        }

        public Sink {
            Checks.columns(schema, input.schema().types(), "a file and the rows written to it");
            if (uri.isEmpty()) {
                throw FerryException.invalid("a file sink needs a path");
            }
            if (partitioning != null) {
                partitioning = new Partitioning(
                        partitioning.positions(schema).stream()
                                .map(schema::name)
                                .toList(),
                        partitioning.mode());
            }
        }

        /** One file. */
        public Sink(String uri, Format format, Schema schema, Rel input) {
            this(uri, format, null, schema, input);
        }

        /** The file, for messages. */
        @Override
        public Source.Table table() {
            return new Source.Table(List.of(uri));
        }

        @Override
        public List<Rel> inputs() {
            return List.of(input);
        }

        @Override
        public List<Expr> expressions() {
            return List.of();
        }
    }

    /** Sets columns of the rows that meet the condition. Its output is one row with their number. */
    record Update(Source.Table table, Schema tableSchema, Expr condition, List<Assignment> assignments)
            implements Change {
        private static final Schema COUNT = Schema.of(new Field("count", Type.I64.required()));

        public record Assignment(int column, Expr value) {}

        public Update {
            assignments = List.copyOf(assignments);
            Checks.condition(condition, "an update's condition");
            Checks.scalar(condition, tableSchema);
            if (assignments.isEmpty()
                    || assignments.stream().map(Assignment::column).distinct().count() < assignments.size()) {
                throw FerryException.invalid("an update must set at least one column, and each only once");
            }
            for (Assignment assignment : assignments) {
                Checks.index(assignment.column(), tableSchema.size(), "the table");
                Checks.same(
                        tableSchema.type(assignment.column()),
                        assignment.value().type(),
                        "a column and its new value");
                Checks.scalar(assignment.value(), tableSchema);
            }
        }

        @Override
        public Schema schema() {
            return COUNT;
        }

        @Override
        public List<Rel> inputs() {
            return List.of();
        }

        @Override
        public List<Expr> expressions() {
            return Stream.concat(Stream.of(condition), assignments.stream().map(Assignment::value))
                    .toList();
        }
    }

    /**
     * Creates, alters or drops a table or a view. Its output has no columns and no rows.
     *
     * @param tableSchema the columns afterwards
     * @param defaults one for each column, or none
     * @param definition the view's query, where a view is made
     */
    record Ddl(
            Source.Table table,
            boolean view,
            Action action,
            Schema tableSchema,
            List<Expr.Literal> defaults,
            @Nullable Rel definition)
            implements Change {
        public enum Action {
            CREATE,
            CREATE_OR_REPLACE,
            ALTER,
            DROP,
            DROP_IF_EXISTS
        }

        public Ddl {
            defaults = List.copyOf(defaults);
            if (!defaults.isEmpty()) {
                Checks.columns(tableSchema, Expr.types(defaults), "a table and its defaults");
            }
            boolean makesView = view && action != Action.DROP && action != Action.DROP_IF_EXISTS;
            if (makesView != (definition != null)) {
                throw FerryException.invalid("a view definition is needed to make a view, and belongs nowhere else");
            }
            if (definition != null) {
                Checks.columns(tableSchema, definition.schema().types(), "a view and its definition");
            }
        }

        @Override
        public Schema schema() {
            return Schema.EMPTY;
        }

        @Override
        public List<Rel> inputs() {
            return definition == null ? List.of() : List.of(definition);
        }

        @Override
        public List<Expr> expressions() {
            return List.of();
        }
    }
}
