package dev.ferry.consumer.spark.internal.source;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.DataFile;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Layout;
import dev.ferry.consumer.api.tables.TextRows;
import dev.ferry.consumer.spark.internal.dialect.Lossless;
import dev.ferry.consumer.spark.internal.dialect.Rewrites;
import dev.ferry.consumer.spark.internal.dialect.SparkDialect;
import dev.ferry.consumer.sql.Scan;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Turns the inputs of one query into scans, and collects the views that they read. */
public final class InputScans {
    static final String VIEW_PREFIX = "ferry_input_";

    private static final AtomicLong VIEWS = new AtomicLong();
    private static final SparkDialect DIALECT = SparkDialect.INSTANCE;

    private record Read(Input input, Schema wanted) {}

    private final Function<List<String>, List<SourceColumn>> storedColumns;
    private final Map<Read, Scan> scans = new HashMap<>();
    private final KeptViews keptViews;
    private final Set<Temporary> temporaries = new LinkedHashSet<>();

    public InputScans(Function<List<String>, List<SourceColumn>> storedColumns, KeptViews keptViews) {
        this.keptViews = keptViews;
        this.storedColumns = storedColumns;
    }

    public List<Temporary> temporaries() {
        return List.copyOf(temporaries);
    }

    public Schema schema(Input input) {
        if (input instanceof Input.Rows rows) {
            return rows.schema();
        }
        if (input instanceof Input.FileSet files && !(files.files().get(0).layout() instanceof Layout.Parquet)) {
            return TextRows.schema(
                    Columns.label(input, files.files().get(0)), files.files().get(0));
        }
        List<SourceColumn> columns = input instanceof Input.FileSet files
                ? ParquetFiles.columns(ParquetFiles.footer(files.files().get(0).path()))
                : storedColumns.apply(((Input.Stored) input).names());
        return new Schema(columns.stream()
                .map(column -> new Field(column.name(), column.readable(input.label())))
                .toList());
    }

    public Scan of(Input input, Schema wanted) {
        return scans.computeIfAbsent(new Read(input, wanted), read -> scan(input, wanted));
    }

    private Scan scan(Input input, Schema wanted) {
        if (input instanceof Input.FileSet files) {
            return union(files(files, wanted));
        }
        if (input instanceof Input.Stored stored) {
            return converted(
                    StoredTables.name(stored.names()), stored.label(), storedColumns.apply(stored.names()), wanted);
        }
        if (input instanceof Input.Absent absent) {
            return Scan.of(StoredTables.name(absent.names()), wanted.names());
        }
        Input.Rows rows = input instanceof Input.Arrow arrow ? arrow.asRows() : (Input.Rows) input;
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

    /** One scan for all text files, and one for each schema among the Parquet files. */
    private List<Scan> files(Input.FileSet input, Schema wanted) {
        List<DataFile> texts = new ArrayList<>();
        Map<org.apache.parquet.schema.MessageType, List<DataFile>> parquet = new LinkedHashMap<>();
        for (DataFile file : input.files()) {
            (file.layout() instanceof Layout.Parquet
                            ? parquet.computeIfAbsent(ParquetFiles.footer(file.path()), absent -> new ArrayList<>())
                            : texts)
                    .add(file);
        }
        List<Scan> parts = new ArrayList<>();
        parquet.forEach((footer, files) -> parts.add(converted(
                add(keptViews.of(footer, files)),
                files.size() == 1 ? Columns.label(input, files.get(0)) : input.label(),
                ParquetFiles.columns(footer),
                wanted)));
        if (!texts.isEmpty()) {
            parts.add(Scan.of(
                    add(name -> TextSource.view(name, input, texts, wanted)),
                    SparkTypes.numbered(wanted).names()));
        }
        return parts;
    }

    private static Scan converted(String from, String label, List<SourceColumn> source, Schema wanted) {
        List<Scan.Column> columns = new ArrayList<>();
        for (int position : Columns.bind(
                label, wanted.names(), source.stream().map(SourceColumn::name).toList())) {
            SourceColumn column = source.get(position);
            Field field = wanted.field(columns.size());
            Type type = column.readable(label);
            columns.add(new Scan.Column(
                    column.name(),
                    reference -> Lossless.convert(column.decoding().apply(reference), label, field, type)));
        }
        return new Scan(from, columns);
    }

    private static Scan union(List<Scan> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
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
