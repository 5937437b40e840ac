package dev.ferry.consumer.spark.internal.source;

import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.spark.internal.dialect.Lossless;
import dev.ferry.consumer.spark.internal.dialect.Rewrites;
import dev.ferry.consumer.spark.internal.dialect.SparkDialect;
import dev.ferry.consumer.sql.Scan;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the inputs of one query into scans, and collects the views that they read. */
public final class InputScans {
    static final String VIEW_PREFIX = "ferry_input_";

    private static final AtomicLong VIEWS = new AtomicLong();
    private static final SparkDialect DIALECT = SparkDialect.INSTANCE;

    private final Function<List<String>, List<SourceColumn>> storedColumns;
    private final IdentityHashMap<Inputs.Found, Scan> scans = new IdentityHashMap<>();
    private final KeptViews keptViews;
    private final Set<Temporary> temporaries = new LinkedHashSet<>();

    public InputScans(Function<List<String>, List<SourceColumn>> storedColumns, KeptViews keptViews) {
        this.keptViews = keptViews;
        this.storedColumns = storedColumns;
    }

    public List<Temporary> temporaries() {
        return List.copyOf(temporaries);
    }

    public Schema schema(Input.Stored table) {
        return new Schema(storedColumns.apply(table.names()).stream()
                .map(column -> new Field(column.name(), column.readable(table.label())))
                .toList());
    }

    public Scan of(Inputs.Found found) {
        return scans.computeIfAbsent(found, unused -> scan(found.input(), found.columns()));
    }

    private Scan scan(Input input, Schema wanted) {
        if (input instanceof Input.Parts parts) {
            return union(parts.parts().stream().map(part -> scan(part, wanted)).toList());
        }
        if (input instanceof Input.Parquet parquet) {
            return parquet(parquet, wanted);
        }
        if (input instanceof Input.Streamed streamed) {
            return streamed(streamed, wanted);
        }
        if (input instanceof Input.Stored stored) {
            return converted(
                    StoredTables.name(stored.names()), stored.label(), storedColumns.apply(stored.names()), wanted);
        }
        if (input instanceof Input.Absent absent) {
            return Scan.of(StoredTables.name(absent.names()), wanted.names());
        }
        return rows((Input.Rows) input, wanted);
    }

    /** Batches that only this process can read go to Spark from its memory. */
    private Scan streamed(Input.Streamed input, Schema wanted) {
        List<Batches> parts = input.batches().parts();
        if (!parts.isEmpty()) {
            return Scan.of(
                    add(name -> BatchSource.view(name, new BatchSource.Spec(input.label(), wanted, parts))),
                    SparkTypes.numbered(wanted).names());
        }
        List<List<@Nullable Object>> all = new ArrayList<>();
        try (Cursor rows =
                input.batches().rows(wanted, IntStream.range(0, wanted.size()).toArray())) {
            for (var row = rows.next(); row != null; row = rows.next()) {
                all.add(Arrays.asList(row));
            }
        }
        return rows(new Input.Rows(input.label(), wanted, all), wanted);
    }

    private Scan rows(Input.Rows rows, Schema wanted) {
        Schema numbered = SparkTypes.numbered(wanted);
        String view = add(name -> Temporary.view(
                name,
                spark -> spark.createDataset(
                        rows.rows().stream()
                                .map(row -> SparkValues.toRow(row, wanted.types()))
                                .toList(),
                        SparkTypes.encoder(numbered)),
                () -> "AS "
                        + Rewrites.query(
                                new Root(rows.asVirtualTable(), numbered.nullable()),
                                relation -> Scan.of("", List.of())),
                List.of()));
        return Scan.of(view, numbered.names());
    }

    /** Adds a view or a function under a new name, and gives that. */
    String add(Function<String, Temporary> named) {
        String name = newName();
        temporaries.add(named.apply(name));
        return name;
    }

    private String add(KeptViews.View view) {
        temporaries.add(view.temporary());
        return view.name();
    }

    static String newName() {
        return VIEW_PREFIX + VIEWS.incrementAndGet();
    }

    /** One view for each set of constants among the files. A view reads a file once, so each repeat of one goes in another. */
    private Scan parquet(Input.Parquet input, Schema wanted) {
        org.apache.parquet.schema.MessageType footer =
                ParquetFiles.footer(input.files().get(0).version().path());
        record Group(List<@Nullable Object> constants, int repeat) {}
        Map<FileVersion, Integer> listed = new HashMap<>();
        Map<Group, List<FileVersion>> alike = new LinkedHashMap<>();
        for (Input.Parquet.File file : input.files()) {
            Group group = new Group(file.constants(), listed.merge(file.version(), 1, Integer::sum));
            alike.computeIfAbsent(group, unused -> new ArrayList<>()).add(file.version());
        }
        List<Scan> parts = new ArrayList<>();
        alike.forEach((group, files) -> {
            List<Scan.Column> columns = new ArrayList<>();
            for (Input.Parquet.Column column : input.columns()) {
                Field field = wanted.field(columns.size());
                Object constant = group.constants().get(columns.size());
                columns.add(
                        column.isConstant()
                                ? new Scan.Column(
                                        "unused",
                                        name -> DIALECT.literal(new Expr.Literal(
                                                        constant, field.type().withNullable(true)))
                                                .toString())
                                : converted(
                                        ParquetFiles.column(footer, column),
                                        input.label(),
                                        field,
                                        input.mayLackFields()));
            }
            parts.add(new Scan(add(keptViews.of(footer, files)), columns));
        });
        return parts.size() == 1 && input.columns().stream().noneMatch(Input.Parquet.Column::isConstant)
                ? parts.get(0)
                : union(parts);
    }

    private static Scan converted(String from, String label, List<SourceColumn> source, Schema wanted) {
        List<Scan.Column> columns = new ArrayList<>();
        for (int position : Columns.bind(
                label, wanted.names(), source.stream().map(SourceColumn::name).toList())) {
            columns.add(converted(source.get(position), label, wanted.field(columns.size()), false));
        }
        return new Scan(from, columns);
    }

    private static Scan.Column converted(SourceColumn column, String label, Field field, boolean mayLackFields) {
        Type type = column.readable(label);
        return new Scan.Column(
                column.name(),
                reference -> Lossless.convert(column.decoding().apply(reference), label, field, type, mayLackFields));
    }

    private static Scan union(List<Scan> parts) {

        List<String> names = IntStream.range(0, parts.get(0).columns().size())
                .mapToObj(i -> "c" + i)
                .toList();
        List<String> selects = new ArrayList<>();
        for (Scan part : parts) {
            List<String> items = new ArrayList<>();
            for (Scan.Column column : part.columns()) {
                items.add(column.conversion().apply("t." + DIALECT.identifier(column.name())) + " AS "
                        + names.get(items.size()));
            }
            selects.add("SELECT " + (items.isEmpty() ? "TRUE" : String.join(", ", items)) + " FROM " + part.from()
                    + " AS t");
        }
        return Scan.of("(" + String.join(" UNION ALL ", selects) + ")", names);
    }
}
