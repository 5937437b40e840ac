package dev.ferry.consumer.sql;

import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT, which takes in the relations above it for as long as that keeps their meaning, and is then wrapped in
 * another. Its order is kept as keys, and written only under a limit or at the top, as a subquery's order may be lost.
 */
final class Select {
    /** A computed column longer than this is written once, in a subquery, instead of at each use. */
    private static final int MAX_REPEATED_LENGTH = 160;

    /** The same for a column that is used once, or is as cheap as the coalesced key of many outer joins. */
    private static final int MAX_INLINED_LENGTH = 4000;

    final Statement statement;
    List<Sql> columns;
    List<OrderKey> order = List.of();

    /** Names the columns. Those past its end are the generator's own. */
    Schema schema = Schema.EMPTY;

    /** The first table, and then the joins. */
    final List<Sql> from = new ArrayList<>();

    final List<Sql> where = new ArrayList<>();
    final List<Sql> having = new ArrayList<>();
    int keyedInnerJoins;
    boolean grouped;
    boolean windowed;

    @Nullable
    Sql groupBy;

    @Nullable
    Sql limit;

    /** A finished select that others read. */
    record Table(Select select, Sql query, List<Output> columns, List<Output> keys) {
        Select read(Sql item, String alias) {
            Select reader = new Select(select.statement, Sql.loose(item, " AS ", alias), new ArrayList<>());
            for (Output column : columns) {
                reader.columns.add(
                        column.casts() ? reference(alias, column).with(Sql.Trait.CASTS) : reference(alias, column));
            }
            reader.order = new ArrayList<>();
            for (int i = 0; i < keys.size(); i++) {
                reader.order.add(select.order.get(i).withValue(reference(alias, keys.get(i))));
            }
            reader.schema = select.schema;
            return reader;
        }
    }

    Select(Statement statement, @Nullable Sql table, List<Sql> columns) {
        this.statement = statement;
        this.columns = columns;
        if (table != null) {
            from.add(table);
        }
    }

    /** The column is its name as text, or an {@link Output}. */
    static Sql reference(String alias, Object column) {
        return Sql.of(Sql.Shape.NAME, alias, ".", column).nullOnNulls(true);
    }

    /** A select whose rows are just those of its FROM and WHERE clauses. */
    Select plain() {
        return grouped || windowed || limit != null ? wrap() : this;
    }

    /** A select of the same rows, which the engine computes apart from whatever reads them. */
    Select fenced() {
        Select select = unlimited();
        select.order = List.of();
        select.limit = Sql.loose("OFFSET 0");
        return select.wrap();
    }

    /** A plain select with a table to join to. */
    Select joinable() {
        return from.isEmpty() ? wrap() : plain();
    }

    Select unlimited() {
        return limit == null ? this : wrap();
    }

    /** A select whose columns are all names, which a subquery can read. */
    Select named() {
        for (Sql column : columns) {
            if (!column.isName()) {
                return wrap();
            }
        }
        return joinable();
    }

    /**
     * This select, or one around it, in which the expressions can be written over the columns.
     *
     * @param first the position that the expressions give this select's first column
     * @param keepsColumns whether the columns stay in the output besides
     */
    Select readyFor(List<Expr> exprs, int first, boolean keepsColumns) {
        Set<Integer> seen = new HashSet<>();
        List<Expr> all = Walk.expressions(exprs);
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i) instanceof Expr.Subquery) {
                return named();
            }
            if (all.get(i) instanceof Expr.Column column
                    && column.index() >= first
                    && column.index() - first < columns.size()) {
                Sql value = columns.get(column.index() - first);
                if (!value.isName() && !canInline(value, i < exprs.size(), keepsColumns || !seen.add(column.index()))) {
                    return wrap();
                }
            }
        }
        return this;
    }

    private static boolean canInline(Sql value, boolean alone, boolean repeated) {
        if (alone && !repeated) {
            return true;
        }
        boolean cheap = value.isNullOnNulls() && !value.has(Sql.Trait.FALLIBLE);
        return !value.has(Sql.Trait.SUBQUERY)
                && !value.has(Sql.Trait.WINDOW)
                && value.length() <= (repeated && !cheap ? MAX_REPEATED_LENGTH : MAX_INLINED_LENGTH);
    }

    /** Adds a column of the generator's own, and gives its position. */
    int add(Sql column) {
        columns = new ArrayList<>(columns);
        columns.add(column);
        windowed |= column.has(Sql.Trait.WINDOW);
        return columns.size() - 1;
    }

    /** Drops the columns from this position on. */
    Select keep(int count) {
        columns = new ArrayList<>(columns.subList(0, count));
        return this;
    }

    Select wrap() {
        return wrap("");
    }

    /** A select of all this one's columns, in its order. The prefix stands before the subquery. */
    Select wrap(String prefix) {
        Table table = asTable();
        return table.read(Sql.loose(prefix, table.query()), statement.alias("q"));
    }

    Table asTable() {
        Labels labels = new Labels();
        List<Output> outputs = outputs(labels);
        List<Output> all = new ArrayList<>(outputs);
        List<Output> keys = new ArrayList<>();
        IdentityHashMap<Sql, Output> byValue = new IdentityHashMap<>();
        for (int i = 0; i < columns.size() && !order.isEmpty(); i++) {
            byValue.put(columns.get(i), outputs.get(i));
        }
        for (OrderKey key : order) {
            Output output = byValue.get(key.value());
            if (output == null) {
                output = new Output(key.value(), "sort_key", labels, statement.dialect);
                all.add(output);
            }
            keys.add(output);
        }
        return new Table(this, Sql.of(Sql.Shape.ATOM, new SelectText(this, all, SelectText.Use.TABLE)), outputs, keys);
    }

    /** The query in parentheses, with exactly its columns. */
    Sql asSubquery() {
        return Sql.of(Sql.Shape.ATOM, new SelectText(this, outputs(new Labels()), SelectText.Use.SUBQUERY))
                .with(Sql.Trait.SUBQUERY);
    }

    Sql asResult(Schema names) {
        schema = names;
        return Sql.loose(new SelectText(this, outputs(new Labels()), SelectText.Use.RESULT));
    }

    private List<Output> outputs(Labels labels) {
        List<Output> outputs = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            outputs.add(new Output(
                    columns.get(i), i < schema.size() ? schema.name(i) : "value", labels, statement.dialect));
        }
        return outputs;
    }
}
