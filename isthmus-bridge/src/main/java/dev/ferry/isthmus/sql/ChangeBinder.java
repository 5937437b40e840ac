package dev.ferry.isthmus.sql;

import dev.ferry.isthmus.internal.syntax.Clauses;
import dev.ferry.isthmus.internal.syntax.Item;
import dev.ferry.isthmus.internal.syntax.Query;
import dev.ferry.isthmus.internal.syntax.Statement;
import dev.ferry.isthmus.internal.syntax.TableRef;
import dev.ferry.isthmus.internal.syntax.Term;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.sql.Conversion;
import dev.ferry.plans.internal.sql.Literals;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Partitioning;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Names;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Binds the statements that change a table or write a file. */
record ChangeBinder(Environment environment) {
    Rel bind(Statement statement) {
        if (statement instanceof Statement.Create create) {
            return create(create);
        }
        if (statement instanceof Statement.Insert insert) {
            return insert(insert);
        }
        if (statement instanceof Statement.Update update) {
            return update(update);
        }
        if (statement instanceof Statement.Delete delete) {
            Rel.Read table = changed(delete.target().table());
            Rel rows = new Rel.Filter(table, condition(delete.target(), binder(delete.target(), table)));
            return written(delete.target(), Rel.Write.Operation.DELETE, rows, delete.returning());
        }
        if (statement instanceof Statement.Copy copy) {
            return copy(copy);
        }
        Statement.Drop drop = (Statement.Drop) statement;
        environment.compilation().define(drop.table(), null);
        Rel.Ddl.Action action = drop.ifExists() ? Rel.Ddl.Action.DROP_IF_EXISTS : Rel.Ddl.Action.DROP;
        return new Rel.Ddl(drop.table(), drop.view(), action, Schema.EMPTY, List.of(), null);
    }

    /** The rows of a new table or view, under its columns' names. */
    Rel contents(Statement.Create create) {
        if (create.constraint() != null) {
            throw FerryException.lacking(create.constraint() + " in CREATE TABLE");
        }
        if (create.query() == null) {
            return new Rel.VirtualTable(List.of(), DeclaredTables.schema(create, environment.text()));
        }
        if (create.columns().stream().anyMatch(column -> column.type() != null)) {
            throw FerryException.invalid("the columns before AS have only names");
        }
        Rel rows = query(create.query());
        List<String> given =
                create.columns().stream().map(Statement.Column::name).toList();
        return Rels.renamed(rows, Rels.unique(Rels.withFirst(rows.schema().names(), given)));
    }

    private Rel create(Statement.Create create) {
        Rel rows = contents(create);
        Schema schema = create.query() == null ? rows.schema() : rows.schema().nullable();
        boolean optional = create.ifExists() == Rel.Write.IfExists.IGNORE;
        if (!optional || !environment.compilation().exists(create.table())) {
            environment.compilation().define(create.table(), schema);
        }
        List<Expr.Literal> defaults = defaults(create, schema);
        if (!create.view() && defaults.isEmpty()) {
            return new Rel.Write(create.table(), schema, Rel.Write.Operation.CREATE, create.ifExists(), false, rows);
        }
        if (optional) {
            throw FerryException.lacking("IF NOT EXISTS for " + (create.view() ? "a view" : "a table with defaults"));
        }
        Rel.Ddl.Action action = create.ifExists() == Rel.Write.IfExists.REPLACE
                ? Rel.Ddl.Action.CREATE_OR_REPLACE
                : Rel.Ddl.Action.CREATE;
        return new Rel.Ddl(create.table(), create.view(), action, schema, defaults, create.view() ? rows : null);
    }

    private List<Expr.Literal> defaults(Statement.Create create, Schema schema) {
        List<Expr.Literal> defaults = new ArrayList<>();
        if (create.columns().stream().anyMatch(column -> column.byDefault() != null)) {
            for (Statement.Column column : create.columns()) {
                Term term = column.byDefault();
                Expr value = term == null ? Literals.NULL : new ExprBinder(environment, "DEFAULT").bind(term);
                if (!(stored(value, schema.type(defaults.size())) instanceof Expr.Literal literal)) {
                    throw FerryException.lacking("a DEFAULT that is computed");
                }
                defaults.add(literal);
            }
        }
        return defaults;
    }

    /** The write has only the columns that are given, so that the others get their defaults. */
    private Rel insert(Statement.Insert insert) {
        Schema table = changed(insert.table()).schema();
        Rel source = insert.query() instanceof Query.Values && !insert.byName() ? null : query(insert.query());
        List<String> names = source != null && insert.byName() ? source.schema().names() : insert.columns();
        List<Integer> places =
                names.isEmpty() ? IntStream.range(0, table.size()).boxed().toList() : places(table, names);
        List<Integer> sorted = places.stream().sorted().toList();
        Schema given = new Schema(sorted.stream().map(table::field).toList()).nullable();
        if (given.size() < table.size() && !insert.returning().isEmpty()) {
            throw FerryException.lacking("RETURNING in an INSERT that leaves columns out");
        }
        UnaryOperator<List<Expr>> fitted = row -> {
            if (row.size() != places.size()) {
                throw FerryException.invalid(row.size() + " values are given for " + places.size() + " columns");
            }
            return sorted.stream()
                    .map(i -> stored(row.get(places.indexOf(i)), table.type(i)))
                    .toList();
        };
        // Each of VALUES goes straight to its column's type, and not to one that it shares with the other rows.
        ExprBinder constants = new ExprBinder(environment, "VALUES");
        Rel rows = source == null
                ? new Rel.VirtualTable(
                        ((Query.Values) insert.query())
                                .rows().stream().map(constants::all).map(fitted).toList(),
                        given)
                : Rels.project(source, fitted.apply(QueryBinder.outputs(source)), given.names());
        Statement.Target target = new Statement.Target(insert.table(), null, null, null);
        return written(target, Rel.Write.Operation.INSERT, rows, insert.returning());
    }

    private Rel written(Statement.Target target, Rel.Write.Operation operation, Rel rows, List<Item> returning) {
        Rel write = new Rel.Write(
                target.table(), rows.schema(), operation, Rel.Write.IfExists.ERROR, !returning.isEmpty(), rows);
        if (returning.isEmpty()) {
            return write;
        }
        ExprBinder binder = binder(target, write).in("RETURNING");
        List<Stars.Output> outputs = returning.stream()
                .flatMap(item -> new Stars(environment, binder.scope()).outputs(item).stream())
                .toList();
        return Rels.project(
                write,
                outputs.stream().map(output -> binder.value(output.value())).toList(),
                outputs.stream().map(Stars.Output::name).toList());
    }

    /** With FROM, a row takes its values from any one of the rows that it matches. */
    private Rel update(Statement.Update update) {
        Statement.Target target = update.target();
        Rel.Read table = changed(target.table());
        ExprBinder binder = binder(target, table);
        Expr condition = condition(target, binder);
        List<Integer> places = places(
                table.schema(),
                update.assignments().stream().map(Term.Named::name).toList());
        List<Rel.Update.Assignment> assignments = new ArrayList<>();
        for (int place : places) {
            Term value = update.assignments().get(assignments.size()).value();
            if (target.others() != null && !SelectBinder.isConstant(value)) {
                value = matched(value, target, target.others(), update.assignments());
            }
            assignments.add(new Rel.Update.Assignment(
                    place, stored(binder.in("SET").bind(value), table.schema().type(place))));
        }
        return new Rel.Update(target.table(), table.schema(), condition, assignments);
    }

    /** Where several values are set, sorting by all columns makes each of them come from the same row. */
    private static Term matched(Term value, Statement.Target target, TableRef others, List<Term.Named> assignments) {
        int start = value.start();
        Term columns = new Term.Special(start, Term.Form.COLUMNS, new Term.Constant(start, ""));
        boolean several = assignments.stream()
                        .filter(set -> !SelectBinder.isConstant(set.value()))
                        .count()
                > 1;
        List<Clauses.Order> order = several ? List.of(new Clauses.Order(columns, false, false)) : List.of();
        Query matches = Query.of(List.of(new Item(value, "<new>")), others, target.where());
        return new Term.Subquery(
                start, new Query.Ordered(start, matches, order, null, new Term.Constant(start, BigDecimal.ONE)));
    }

    private Expr condition(Statement.Target target, ExprBinder binder) {
        TableRef others = target.others();
        if (others == null) {
            return target.where() == null ? Expr.Literal.TRUE : binder.condition(target.where());
        }
        int start = others.start();
        Query matches = Query.of(List.of(new Item(new Term.Constant(start, true), "<match>")), others, target.where());
        return binder.bind(new Term.Special(start, Term.Form.EXISTS, new Term.Subquery(start, matches)));
    }

    private Rel copy(Statement.Copy copy) {
        Options options = new Options("COPY", copy.options());
        Rel.Sink.Format format = format(copy.path().toLowerCase(Locale.ROOT), options);
        Partitioning partitioning = options.take("partition_by")
                .map(keys -> partitioning(keys, options))
                .orElse(null);
        options.rest(0, 0);
        Rel rows = query(copy.query());
        Schema schema =
                Schema.of(Rels.unique(rows.schema().names()), rows.schema().types());
        return new Rel.Sink(copy.path(), format, partitioning, schema, rows);
    }

    private static Partitioning partitioning(Term keys, Options options) {
        List<Partitioning.Mode> modes = Map.of(
                        "overwrite", Partitioning.Mode.REPLACE,
                        "overwrite_or_ignore", Partitioning.Mode.REPLACE_PARTITIONS,
                        "append", Partitioning.Mode.APPEND)
                .entrySet()
                .stream()
                .filter(mode -> options.flag(mode.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        if (modes.size() > 1) {
            throw FerryException.invalid("COPY takes only one of OVERWRITE, OVERWRITE_OR_IGNORE and APPEND");
        }
        if (options.flag("write_partition_columns")) {
            throw FerryException.lacking("the option write_partition_columns of COPY");
        }
        return new Partitioning(
                keys.row().stream()
                        .flatMap(key -> Options.items(key).stream())
                        .map(key -> Options.literal(key, "a column of PARTITION_BY"))
                        .toList(),
                modes.isEmpty() ? Partitioning.Mode.CREATE : modes.get(0));
    }

    private static Rel.Sink.Format format(String path, Options options) {
        if (path.matches("(?s).*\\.(gz|zst)")) {
            throw FerryException.lacking("COPY TO compressed text");
        }
        String extension = options.flag("csv") ? "csv" : path.substring(path.lastIndexOf('.') + 1);
        String format = options.text("format")
                .orElse(extension.matches("parquet|json|jsonl|ndjson") ? extension : "csv")
                .toLowerCase(Locale.ROOT);
        return switch (format) {
            case "parquet" -> {
                // These change no value in the file.
                List.of("compression", "codec", "compression_level", "row_group_size")
                        .forEach(options::take);
                yield Rel.Sink.Format.PARQUET;
            }
            case "json", "jsonl", "ndjson" -> options.flag("array") ? Rel.Sink.Format.JSON : Rel.Sink.Format.JSONL;
            case "csv" -> delimited(options);
            default -> throw FerryException.lacking("COPY TO the format " + format);
        };
    }

    private static Rel.Sink.Format delimited(Options options) {
        if (!options.flag("header", true)) {
            throw FerryException.lacking("COPY TO a CSV file without a header");
        }
        String delimiter = options.text("delimiter")
                .or(() -> options.text("delim"))
                .or(() -> options.text("sep"))
                .orElse(",");
        return switch (delimiter) {
            case "," -> Rel.Sink.Format.CSV;
            case "\t", "\\t" -> Rel.Sink.Format.TSV;
            default -> throw FerryException.lacking("COPY TO with a delimiter other than a comma or a tab");
        };
    }

    private Rel.Read changed(Source.Table table) {
        if (environment.commonTable(table.names()).isPresent()) {
            throw FerryException.lacking("changing a temporary table or a table of WITH");
        }
        return environment.compilation().read(table);
    }

    private ExprBinder binder(Statement.Target target, Rel table) {
        List<String> name = target.alias() == null ? target.table().names() : List.of(target.alias());
        return new ExprBinder(environment, FromBinder.From.of(table, name).scope(), "WHERE");
    }

    private static List<Integer> places(Schema table, List<String> names) {
        List<Integer> places = new ArrayList<>();
        Names columns = new Names(table.names());
        for (String name : names) {
            List<Integer> found = columns.find(name);
            if (found.size() != 1) {
                throw Scope.missing(new Term.Name(0, List.of(name)), table.names());
            }
            if (places.contains(found.get(0))) {
                throw FerryException.invalid("the column " + name + " is named twice");
            }
            places.add(found.get(0));
        }
        return places;
    }

    private static Expr stored(Expr value, Type column) {
        return Conversion.explicit(value, column, false);
    }

    private Rel query(Query query) {
        return new QueryBinder(environment).bind(query);
    }
}
