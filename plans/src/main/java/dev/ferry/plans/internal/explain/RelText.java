package dev.ferry.plans.internal.explain;

import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Partitioning;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a relation does, in a few words. */
final class RelText implements Rel.Visitor<String> {
    private static final int ROWS_SHOWN = 5;
    private static final int VALUES_SHOWN = 20;

    private final ExprText text;
    private final String kind;

    /** The kind is that of the file's relation, which the model may spell with several. */
    RelText(ExprText text, String kind) {
        this.text = text;
        this.kind = kind;
    }

    private static String words(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    @Override
    public String read(Rel.Read read) {
        return text.counted(source(read.source()));
    }

    private String source(Source source) {
        if (source instanceof Source.LocalFiles files) {
            return list(files.items(), ROWS_SHOWN, this::file);
        }
        return source instanceof Source.Table table && text.isExact()
                ? table.names().stream()
                        .map(Source::withoutSecrets)
                        .map(ColumnNames::quoted)
                        .collect(Collectors.joining("."))
                : source.toString();
    }

    private String file(Source.FileItem item) {
        String format = item.format() instanceof Source.Text layout
                ? "text, delimiter " + quoted(layout.delimiter()) + ", quote " + quoted(layout.quote()) + ", escape "
                        + quoted(layout.escape()) + ", header lines " + layout.linesToSkip()
                        + (layout.nullText() == null ? "" : ", null " + quoted(layout.nullText()))
                : item.format() instanceof Source.Arrow ? "arrow" : "parquet";
        return Source.withoutSecrets(item.uri()) + " (" + (text.isExact() ? words(item.kind()) + ", " : "") + format
                + (item.length() == 0 ? "" : ", " + Long.toUnsignedString(item.length()) + " bytes") + ")";
    }

    private static String quoted(@Nullable String value) {
        return LiteralText.of(value, Type.STRING);
    }

    private <T> String list(List<T> items, int shown, Function<T, Object> item) {
        return text.abridged(items, shown, item).map(Object::toString).collect(Collectors.joining(", "));
    }

    @Override
    public String virtualTable(Rel.VirtualTable table) {
        ExprText.Over row = text.over(Schema.EMPTY);
        return table.rows().isEmpty()
                ? "no rows"
                : "values " + list(table.rows(), ROWS_SHOWN, values -> "(" + row.list(values) + ")");
    }

    @Override
    public String filter(Rel.Filter filter) {
        return (kind.equals("filter") ? "" : "where ")
                + text.over(filter.input().schema()).of(filter.condition());
    }

    @Override
    public String project(Rel.Project project) {
        ExprText.Over row = text.over(project.input().schema());
        List<String> names = ColumnNames.of(project.schema(), false);
        List<Expr> values = project.expressions();
        boolean keepsAll = IntStream.range(0, project.input().schema().size())
                .allMatch(i -> i < values.size() && values.get(i) instanceof Expr.Column column && column.index() == i);
        List<Integer> shown = IntStream.range(0, names.size())
                .filter(i -> !(values.get(i) instanceof Expr.Column)
                        || (text.isExact()
                                && !(keepsAll && i < project.input().schema().size()))
                        || !row.of(values.get(i)).equals(names.get(i)))
                .boxed()
                .toList();
        if (text.isExact() && values.isEmpty()) {
            return "no columns";
        }
        return (text.isExact() && keepsAll ? "*" + (shown.isEmpty() ? "" : ", ") : "")
                + list(shown, VALUES_SHOWN, i -> {
                    String value = row.of(values.get(i));
                    return value.equals(names.get(i)) ? value : value + " AS " + names.get(i);
                });
    }

    @Override
    public String join(Rel.Join join) {
        if (join.lateral() != null) {
            text.offer(join.lateral(), join.left().schema());
        }
        if (kind.equals("cross") || kind.equals("expand")) {
            return "";
        }
        return words(join.type()) + " on "
                + text.over(join.left().schema().concat(join.right().schema())).of(join.condition());
    }

    @Override
    public String aggregate(Rel.Aggregate aggregate) {
        ExprText.Over row = text.over(aggregate.input().schema());
        List<String> sets = aggregate.groupingSets().stream()
                .map(set -> row.list(set.stream().map(aggregate.keys()::get).toList()))
                .toList();
        String by = sets.size() > 1
                ? "by sets (" + String.join("), (", sets) + ")"
                : sets.get(0).isEmpty() ? "" : "by " + sets.get(0);
        List<String> names = ColumnNames.of(aggregate.schema(), false);
        String measures = IntStream.range(0, aggregate.measures().size())
                .mapToObj(i -> row.measure(aggregate.measures().get(i)) + " AS "
                        + names.get(aggregate.keys().size() + i))
                .collect(Collectors.joining(", "));
        return (measures + " " + by).strip()
                + (text.isExact() && !aggregate.keys().isEmpty()
                        ? "; keys " + row.list(aggregate.keys()) + " in sets " + aggregate.groupingSets()
                        : "");
    }

    @Override
    public String sort(Rel.Sort sort) {
        return "by " + text.over(sort.input().schema()).order(sort.keys());
    }

    @Override
    public String fetch(Rel.Fetch fetch) {
        ExprText.Over row = text.over(Schema.EMPTY);
        return (fetch.count() instanceof Expr.Literal count && count.value() == null
                        ? "all rows"
                        : "limit " + row.of(fetch.count()))
                + (fetch.offset().equals(Rel.Fetch.NO_OFFSET) ? "" : " offset " + row.of(fetch.offset()))
                + (fetch.withTies() ? " with ties" : "");
    }

    @Override
    public String setOp(Rel.SetOp setOp) {
        return words(setOp.operation())
                + (text.isExact() ? " of " + setOp.inputs().size() + " inputs" : "");
    }

    @Override
    public String shared(Rel.Shared shared) {
        return "";
    }

    @Override
    public String range(Rel.Range range) {
        return "range of " + text.over(Schema.EMPTY).of(range.count()) + " rows";
    }

    @Override
    public String transform(Rel.Transform transform) {
        ExprText.Over row = text.over(transform.inputSchema());
        List<Expr.Column> keys = transform.partition().stream()
                .map(key -> Expr.Column.of(transform.inputSchema(), key))
                .toList();
        return "user transform " + transform.name() + (keys.isEmpty() ? " of all rows" : " for each " + row.list(keys))
                + (transform.order().isEmpty() ? "" : ", in the order of " + row.order(transform.order()))
                + (text.isExact() ? ", from " + transform.inputSchema() + " to " + transform.schema() : "");
    }

    @Override
    public String unnest(Rel.Unnest unnest) {
        return "unnest " + text.over(unnest.input().schema()).list(unnest.lists())
                + (unnest.position() ? " with position" : "")
                + (unnest.outer() ? ", keeping rows without elements" : "");
    }

    @Override
    public String recursive(Rel.Recursive recursive) {
        return "recursion: the first input, then the second until it gives no " + (recursive.distinct() ? "new " : "")
                + "rows";
    }

    @Override
    public String previous(Rel.Previous previous) {
        return "rows of the previous round";
    }

    @Override
    public String change(Rel.Change change) {
        Schema columns = change instanceof Rel.Update update ? update.tableSchema() : change.schema();
        return action(change) + (text.isExact() && columns.size() > 0 ? ", with the columns " + columns : "");
    }

    private String action(Rel.Change change) {
        if (change instanceof Rel.Sink sink) {
            String place = Source.withoutSecrets(sink.uri());
            Partitioning parts = sink.partitioning();
            return words(sink.format())
                    + (parts == null
                            ? " file " + place
                            : " folder " + place + ", partitioned by "
                                    + parts.columns().stream()
                                            .map(ColumnNames::quoted)
                                            .collect(Collectors.joining(", "))
                                    + ", mode " + parts.mode());
        }
        if (change instanceof Rel.Write write) {
            return words(write.operation()) + " " + source(write.table())
                    + (write.operation() == Rel.Write.Operation.CREATE
                            ? ", if it exists: " + words(write.ifExists())
                            : "")
                    + (write.returnsRows() ? ", returning the rows" : "");
        }
        if (change instanceof Rel.Update update) {
            ExprText.Over row = text.over(update.tableSchema());
            return source(update.table()) + " set "
                    + update.assignments().stream()
                            .map(assignment -> row.of(Expr.Column.of(update.tableSchema(), assignment.column())) + " = "
                                    + row.of(assignment.value()))
                            .collect(Collectors.joining(", "))
                    + " where " + row.of(update.condition());
        }
        Rel.Ddl ddl = (Rel.Ddl) change;
        return words(ddl.action())
                + (ddl.view() ? " view " : " table ")
                + source(ddl.table())
                + (ddl.tableSchema().size() == 0 ? "" : " " + ddl.tableSchema())
                + (ddl.defaults().isEmpty()
                        ? ""
                        : " defaults (" + text.over(Schema.EMPTY).list(ddl.defaults()) + ")");
    }
}
