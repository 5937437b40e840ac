package dev.ferry.producer;

import dev.ferry.plans.internal.reshape.FirstRows;
import dev.ferry.plans.internal.reshape.Sample;
import dev.ferry.plans.internal.reshape.Summary;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.PlanSource;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SetOperation;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.JavaTypes;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A query under construction. It is immutable and needs no engine: each step gives a new frame, and a mistake throws
 * {@code FerryException} from the step that made it.
 */
public final class Frame implements PlanSource {
    private final Rel rel;
    private final Slots slots;
    private final @Nullable String qualifier;

    Frame(Rel rel, Slots slots, @Nullable String qualifier) {
        this.rel = rel;
        this.slots = slots;
        this.qualifier = qualifier;
    }

    /** A table that the consumer supplies. Its name qualifies its columns. */
    public static Frame table(String name, Schema schema) {
        return read(new Source.Table(List.of(name)), schema);
    }

    /** A table with a column for each component of the record. */
    public static Frame table(String name, Class<? extends Record> row) {
        return table(name, Schemas.of(row));
    }

    /** A Parquet file, a folder of them or a glob, at a path on the machine that runs the plan. */
    public static Frame parquet(String path, Schema schema) {
        return Sources.files(path, new Source.Parquet(), schema);
    }

    /** Delimited text in a file, a folder or a glob, at a path on the machine that runs the plan. */
    public static Frame csv(String path, Schema schema, Csv layout) {
        return Sources.files(path, layout.format(), schema);
    }

    /** An Iceberg table at the current snapshot of a metadata file, by a path or a URL for whoever runs the plan. */
    public static Frame iceberg(String metadataUri, Schema schema) {
        return read(new Source.Iceberg(metadataUri, null, null), schema);
    }

    /** The same at the snapshot with this id. */
    public static Frame iceberg(String metadataUri, long snapshotId, Schema schema) {
        return read(new Source.Iceberg(metadataUri, snapshotId, null), schema);
    }

    /** The same at the snapshot that was current at this time. */
    public static Frame iceberg(String metadataUri, Instant asOf, Schema schema) {
        return read(new Source.Iceberg(metadataUri, null, asOf), schema);
    }

    /** Any source, such as a table in a namespace or a list of files. */
    public static Frame read(Source source, Schema schema) {
        return Sources.read(source, schema);
    }

    /** Rows that are written into the plan. Each value must fit its column exactly. */
    public static Frame values(Schema schema, List<? extends List<?>> rows) {
        return Sources.values(schema, rows);
    }

    /** Records that are written into the plan. */
    public static <R extends Record> Frame values(Class<R> row, List<R> rows) {
        return values(Schemas.of(row), rows.stream().map(JavaTypes::values).toList());
    }

    /** The numbers from 0 up to but not including the count, as the i64 column {@code id}. */
    public static Frame range(long count) {
        return range(Functions.lit(count));
    }

    /** As many numbers as a parameter says. */
    public static Frame range(Column count) {
        return Sources.start(new Rel.Range(Limits.rows(count, "range")), null);
    }

    /** The numbers from the start, a step apart, that are before the stop, as the column {@code id}. */
    public static Frame range(long start, long stop, long step) {
        return Sources.numbers(start, stop, step);
    }

    /** The dates from the start, a step apart, that are before the stop, as the column {@code date}. */
    public static Frame range(LocalDate start, LocalDate stop, Period step) {
        return Sources.dates(start, stop, step);
    }

    /** The timestamps from the start, a step apart, that are before the stop, as the column {@code time}. */
    public static Frame range(LocalDateTime start, LocalDateTime stop, Duration step) {
        return Sources.times(start, stop, step);
    }

    /** The result's columns. Those that share a name after a join have it qualified here. */
    public Schema schema() {
        return Schema.of(columnNames(), Expr.types(visibleColumns()));
    }

    public List<String> columnNames() {
        return slots.outputNames();
    }

    /** A column of this frame in particular, which stays valid in the frames that are made from it. */
    public Column col(String name) {
        return reference(slots.find(name));
    }

    /** A copy with columns of its own, which the name qualifies, as in {@code col("boss.name")}. */
    public Frame as(String name) {
        return new Frame(
                rel,
                new Slots(slots.visible().stream().map(slot -> slot.under(name)).toList()),
                name);
    }

    public Frame select(String... names) {
        return select(Functions.cols(names));
    }

    public Frame select(Selection... columns) {
        return Projections.select(this, List.of(columns));
    }

    /** Adds a column at the end, or replaces the one that has exactly this name. */
    public Frame withColumn(String name, Column value) {
        return withColumns(value.as(name));
    }

    /** Adds or replaces a column whose subqueries read the row. */
    public Frame withColumn(String name, Function<OuterRow, Column> value) {
        OuterRow row = new OuterRow(this);
        return Projections.with(this, row.resolver(), List.of(value.apply(row).as(name)));
    }

    /** Adds or replaces several columns, each computed from this frame. */
    public Frame withColumns(Selection... columns) {
        return Projections.with(this, resolver(), List.of(columns));
    }

    /** Converts a column in its place. */
    public Frame cast(String name, Type type) {
        return Projections.replace(this, slots.find(name), col(name).cast(type));
    }

    public Frame drop(String... names) {
        return drop(Functions.cols(names));
    }

    public Frame drop(Selection... columns) {
        return Projections.drop(this, List.of(columns));
    }

    public Frame rename(String from, String to) {
        Slot renamed = slots.find(from);
        return Projections.rename(this, slot -> slot == renamed ? to : slot.name);
    }

    /** Renames every column. */
    public Frame rename(UnaryOperator<String> newName) {
        return Projections.rename(this, slot -> newName.apply(slot.name));
    }

    /** Renames every column: {@code numVotes} and {@code Num. votes} both become {@code num_votes}. */
    public Frame renameToSnakeCase() {
        return rename(Projections::snakeCase);
    }

    /** The rows for which the condition is true. */
    public Frame filter(Column condition) {
        return filter(row -> condition);
    }

    /** Filters by a condition whose subqueries read the row. */
    public Frame filter(Function<OuterRow, Column> condition) {
        OuterRow row = new OuterRow(this);
        return over(new Rel.Filter(rel, row.resolver().condition(condition.apply(row), "a filter")));
    }

    /** An inner join on columns that both frames have. Each key stays once. */
    public Frame join(Frame right, String... keys) {
        return join(right, JoinType.INNER, keys);
    }

    /** A join on columns that both frames have. Each key stays once, with a value from whichever side has the row. */
    public Frame join(Frame right, JoinType type, String... keys) {
        return Joins.using(this, right, type, List.of(keys));
    }

    /** An inner join. All columns of both frames stay. */
    public Frame join(Frame right, Column condition) {
        return join(right, JoinType.INNER, condition);
    }

    public Frame join(Frame right, JoinType type, Column condition) {
        return Joins.on(this, right, type, condition, null);
    }

    public Frame crossJoin(Frame right) {
        return join(right, Functions.lit(true));
    }

    /** Joins each row to a frame that is computed for it. The type is inner, or one of the left joins. */
    public Frame lateralJoin(JoinType type, Function<OuterRow, Frame> right) {
        OuterRow row = new OuterRow(this);
        return Joins.on(this, right.apply(row), type, Functions.lit(true), row.correlation());
    }

    /**
     * Gives each row the latest right row with the same keys whose time is not after its own, or nulls. The time and the
     * keys are columns that both frames have, and this frame's stay.
     */
    public Frame asOfJoin(Frame right, String time, String... keys) {
        return Joins.asOf(this, right, time, List.of(keys));
    }

    /**
     * An inner or left join in which each row has only its nearest match. The condition has one inequality between the
     * frames, which says what is near, and any equalities.
     */
    public Frame asOfJoin(Frame right, JoinType type, Column condition) {
        return Joins.asOf(this, right, type, condition);
    }

    /** A row for each element of these lists, which takes its list's place. */
    public Frame unnest(String... lists) {
        return unnest(Unnest.of(lists));
    }

    public Frame unnest(Unnest how) {
        return how.apply(this);
    }

    /** Puts a column for each field of a struct in its place. */
    public Frame expand(String struct) {
        return expand(struct, "");
    }

    public Frame expand(String struct, String prefix) {
        return Reshaping.expand(this, struct, prefix);
    }

    public Frame unpivot(String nameColumn, String valueColumn, String... columns) {
        return unpivot(nameColumn, valueColumn, Functions.cols(columns));
    }

    /** A row for each of these columns, with the other columns, its name and its value, null or not. */
    public Frame unpivot(String nameColumn, String valueColumn, Selection... columns) {
        return Reshaping.unpivot(this, nameColumn, valueColumn, List.of(columns));
    }

    public Frame fillForward(String... columns) {
        return fillForward(Functions.cols(columns));
    }

    /** Replaces each null in these columns with the last value before it. The frame must be sorted. */
    public Frame fillForward(Selection... columns) {
        return Reshaping.fillForward(this, List.of(), List.of(columns));
    }

    /** A row of statistics for each column, as SQL's SUMMARIZE gives them. */
    public Frame describe() {
        return Sources.start(Summary.of(output(), Type::label), null);
    }

    public GroupedFrame groupBy(String... names) {
        return groupBy(Functions.cols(names));
    }

    public GroupedFrame groupBy(Selection... keys) {
        return GroupedFrame.of(this, List.of(keys));
    }

    /** One row of aggregates over all rows. */
    public Frame aggregate(Selection... columns) {
        return GroupedFrame.of(this, List.of()).aggregate(columns);
    }

    public Frame distinct() {
        return overVisible(new Rel.Aggregate(rel, visibleColumns(), List.of()));
    }

    /** One row for each value of the keys: the first if the frame is sorted, and otherwise any. */
    public Frame distinctOn(String... keys) {
        return over(FirstRows.inOrder(rel, Reshaping.columns(this, List.of(keys))));
    }

    /** Each row with a chance from 0 to 1, drawn anew at each run. */
    public Frame sample(double fraction) {
        return over(Sample.fraction(rel, fraction, null));
    }

    /** As {@link #sample(double)}, but a seed picks the same of the same rows at each run and on each engine. */
    public Frame sample(double fraction, long seed) {
        return overVisible(Sample.fraction(output(), fraction, seed));
    }

    /** So many rows at random, or all if there are fewer. */
    public Frame sampleRows(long count) {
        return over(Sample.rows(rel, count, null));
    }

    public Frame sampleRows(long count, long seed) {
        return overVisible(Sample.rows(output(), count, seed));
    }

    public Frame orderBy(String... names) {
        return orderBy(Functions.cols(names));
    }

    /** Sorts. The order holds through later filters, limits and changes of columns. */
    public Frame orderBy(Sortable... keys) {
        return over(new Rel.Sort(rel, resolver().sortKeys(Order.of(keys))));
    }

    public Frame limit(long rows) {
        return limit(Functions.lit(rows));
    }

    /** Keeps as many rows as a parameter says. Writing the plan then takes a target of 0.63 or later. */
    public Frame limit(Column rows) {
        return over(Limits.limit(rel, Limits.rows(rows, "limit")));
    }

    /** Skips rows. It comes before a limit: {@code offset(20).limit(10)}. */
    public Frame offset(long rows) {
        return over(Limits.offset(rel, Limits.rows(Functions.lit(rows), "offset")));
    }

    /** The rows of all the frames, duplicates kept. Columns are matched by name, here and in the other set operations. */
    public Frame union(Frame... others) {
        return combine(SetOperation.UNION_ALL, others);
    }

    public Frame unionDistinct(Frame... others) {
        return combine(SetOperation.UNION_DISTINCT, others);
    }

    /** As {@link #union}, with every column that any of the frames has. A frame that lacks one has nulls in it. */
    public Frame unionByName(Frame... others) {
        return SetOperations.byName(this, List.of(others));
    }

    /** These rows, and what the step makes of them, and what it makes of that, until it gives none. */
    public Frame recursive(UnaryOperator<Frame> step) {
        return Reshaping.recursive(this, false, step);
    }

    /** As {@link #recursive}, but only rows that are new are kept and go on to the step. So it ends on a cycle. */
    public Frame recursiveDistinct(UnaryOperator<Frame> step) {
        return Reshaping.recursive(this, true, step);
    }

    /** The distinct rows that are in all the frames. */
    public Frame intersect(Frame... others) {
        return combine(SetOperation.INTERSECTION_MULTISET, others);
    }

    /** The distinct rows that are in none of the others. */
    public Frame except(Frame... others) {
        return combine(SetOperation.MINUS_PRIMARY, others);
    }

    /** Any of the spec's set operations, with this frame as the primary input. */
    public Frame combine(SetOperation operation, Frame... others) {
        return SetOperations.combine(operation, this, List.of(others));
    }

    /** Cuts the rows into partitions for a forward fill, a transform or partitioned output. Without keys, all rows are one partition. */
    public PartitionedFrame partitionBy(String... keys) {
        return new PartitionedFrame(this, List.of(keys), List.of());
    }

    /** A plan that writes the rows to a Parquet file. A relative path starts in the consumer's writable folder. */
    public Plan toParquet(String path) {
        return toFile(path, Rel.Sink.Format.PARQUET);
    }

    /** As {@link #toParquet}, for CSV with a header. */
    public Plan toCsv(String path) {
        return toFile(path, Rel.Sink.Format.CSV);
    }

    /** The plan that stores the rows as a new table, and fails if there is one of this name. */
    public Plan createTable(String name) {
        return Changes.create(this, name, Rel.Write.IfExists.ERROR);
    }

    /** As {@link #createTable}, in place of any table of this name. */
    public Plan replaceTable(String name) {
        return Changes.create(this, name, Rel.Write.IfExists.REPLACE);
    }

    /** The plan that adds the rows to a table with the same columns, which it creates if need be. */
    public Plan appendTo(String name) {
        return Changes.create(this, name, Rel.Write.IfExists.APPEND);
    }

    /** The plan that adds the rows to the table, by the columns' names. Its other columns get their defaults, or null. */
    public Plan insertInto(Frame table) {
        return Changes.insert(this, table);
    }

    /** The plan that sets columns of this table's rows that meet the condition. Each value has its column's name. */
    public Plan update(Column condition, Column... values) {
        return Changes.update(this, row -> condition, List.of(values));
    }

    /** The plan that removes this table's rows that meet the condition. */
    public Plan delete(Column condition) {
        return delete(row -> condition);
    }

    /** As {@link #delete(Column)}, with a condition whose subqueries read the row. */
    public Plan delete(Function<OuterRow, Column> condition) {
        return Changes.delete(this, condition);
    }

    /** One plan that runs the steps in order, and makes all their changes or none. */
    public static Plan script(Plan... steps) {
        return Changes.script(List.of(steps));
    }

    private Plan toFile(String path, Rel.Sink.Format format) {
        return Assembly.plan(new Rel.Sink(path, format, schema(), output()), schema());
    }

    /** The plan of this query. A frame that it uses twice is in it once, as a shared subtree. */
    @Override
    public Plan toPlan() {
        return Assembly.plan(output(), schema());
    }

    @Override
    public String toString() {
        return "Frame" + schema();
    }

    Rel rel() {
        return rel;
    }

    Slots slots() {
        return slots;
    }

    @Nullable
    String qualifier() {
        return qualifier;
    }

    Resolver resolver() {
        return new OuterRow(this).resolver();
    }

    static Column reference(Slot slot) {
        return new Column(ColumnText.of(slot.qualifiedName()), resolver -> resolver.column(slot));
    }

    List<Expr> visibleColumns() {
        return slots.visible().stream()
                .<Expr>map(slot -> Expr.Column.of(rel.schema(), slot.position))
                .toList();
    }

    /** The relation that has the visible columns alone. */
    Rel output() {
        return Projections.of(rel, visibleColumns(), columnNames());
    }

    /** The same columns, of a relation that has them in the same places. */
    Frame over(Rel other) {
        return new Frame(other, slots.map(Slot::kept), qualifier);
    }

    /** The same columns, of a relation that has the visible ones alone. */
    Frame overVisible(Rel other) {
        List<Slot> moved = new ArrayList<>();
        slots.visible().forEach(slot -> moved.add(slot.shownAt(moved.size())));
        return new Frame(other, new Slots(moved), qualifier);
    }
}
