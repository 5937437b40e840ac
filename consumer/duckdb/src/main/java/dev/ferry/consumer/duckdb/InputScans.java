package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.DataFile;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.api.spi.Layout;
import dev.ferry.consumer.api.tables.TextFiles;
import dev.ferry.consumer.api.tables.TextRows;
import dev.ferry.consumer.sql.Scan;
import dev.ferry.consumer.sql.Scans;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The scans of one query, and what is needed to explain a failure in them. */
final class InputScans implements Scans {
    private static final Pattern BAD_VALUE =
            Pattern.compile("(?s)Error when converting column \"(.*?)\"\\. [^\"\n]*\"(.*?)\"");

    private final Database database;
    private final ParquetScans parquet;
    private final Inputs inputs;
    private final FileReading reading;
    private boolean hopeful;
    private boolean copied;
    private final ArrowScans arrow = new ArrowScans();
    private final Map<Rel.Read, Scan> scans = new LinkedHashMap<>();

    InputScans(Database database, ParquetScans parquet, Inputs inputs, FileReading reading) {
        this.reading = reading;
        this.database = database;
        this.parquet = parquet;
        this.inputs = inputs;
    }

    @Override
    public Scan of(Rel relation) {
        if (relation instanceof Rel.Range range) {
            return Scan.of("range(" + range.rows() + ")", List.of("range"));
        }
        if (!(relation instanceof Rel.Read read)) {
            throw inTransaction();
        }
        try {
            Scan scan = scans.get(read);
            if (scan == null) {
                scan = scan(inputs.of(read), read.schema());
                scans.put(read, scan);
            }
            return scan;
        } catch (FerryException e) {
            throw e.in(read);
        }
    }

    @Override
    public dev.ferry.consumer.sql.Sql call(Expr.Call call, List<dev.ferry.consumer.sql.Sql> arguments) {
        throw inTransaction();
    }

    /** Any other query with user code is a {@link UserCodeQuery}. */
    private static FerryException inTransaction() {
        return FerryException.unsupported(
                "user code cannot feed a change to a DuckDB database; write a file, and load that");
    }

    boolean readsOnlyStoredTables() {
        return scans.keySet().stream().allMatch(read -> inputs.of(read) instanceof Input.Stored);
    }

    /** Whether some scan fails on a file that is not clean, though nothing may be wrong with it. */
    boolean isHopeful() {
        return hopeful;
    }

    boolean readsCopies() {
        return copied;
    }

    ArrowScans arrow() {
        return arrow;
    }

    Scan scan(Input input, Schema wanted) {
        if (input instanceof Input.Arrow table) {
            return database.leasesOwnConnections() && ArrowScans.canImport(wanted)
                    ? arrow.scan(table)
                    : scan(table.asRows(), wanted);
        }
        if (input instanceof Input.Stored stored) {
            return stored(stored, wanted);
        }
        if (input instanceof Input.Absent absent) {
            return Scan.of(Sql.name(absent.names()), wanted.names());
        }
        if (input instanceof Input.Rows rows) {
            Schema byPosition = Schema.of(Sql.positionNames(wanted.size()), wanted.types());
            return Scan.of(
                    "(" + Sql.query(new Root(rows.asVirtualTable(), byPosition), this) + ")", byPosition.names());
        }
        List<Scan> parts = new ArrayList<>();
        List<DataFile> files = ((Input.FileSet) input).files();
        for (int start = 0, end = 1; end <= files.size(); end++) {
            if (end == files.size() || !alike(files.get(start), files.get(end))) {
                parts.add(files(input, files.subList(start, end), wanted));
                start = end;
            }
        }
        return parts.size() == 1 ? parts.get(0) : concatenate(parts, wanted.size());
    }

    private Scan stored(Input.Stored table, Schema wanted) {
        String from = Sql.name(table.names());
        List<Scan.Column> columns = new ArrayList<>(Described.of(database, from).bind(table.label(), wanted));
        if (wanted.types().stream().anyMatch(type -> type.kind().isText()) && database.hasCollations()) {
            for (int i = 0; i < columns.size(); i++) {
                Scan.Column column = columns.get(i);
                if (wanted.type(i).kind().isText()) {
                    columns.set(
                            i,
                            new Scan.Column(
                                    column.name(),
                                    value -> "(" + column.conversion().apply(value) + " COLLATE \"binary\")"));
                }
            }
        }
        return new Scan(from, columns);
    }

    private boolean alike(DataFile first, DataFile second) {
        return first.gzip() == second.gzip()
                && first.layout().equals(second.layout())
                && (!(first.layout() instanceof Layout.Parquet)
                        || parquet.describe(first).equals(parquet.describe(second)))
                && (!(first.layout() instanceof Layout.Delimited text)
                        || TextFiles.rowsToSkip(first, text) == TextFiles.rowsToSkip(second, text));
    }

    private Scan files(Input input, List<DataFile> alike, Schema wanted) {
        DataFile first = alike.get(0);
        String label = alike.size() == 1
                ? Columns.label(input, first)
                : input.label() + " (" + first.path() + " and " + (alike.size() - 1) + " more)";
        if (first.layout() instanceof Layout.Delimited layout) {
            return delimited(input, label, alike, layout, wanted);
        }
        if (first.layout() instanceof Layout.JsonLines layout) {
            return JsonScans.scan(label, alike, layout, wanted);
        }
        // DuckDB's optimizer fails on a filter by row number under an offset.
        return parquet.scan(label, alike, wanted, reading.skipsRows() ? FileReading.ALL_ROWS : reading.rows());
    }

    private Scan delimited(Input input, String label, List<DataFile> files, Layout.Delimited layout, Schema wanted) {
        List<DataFile> alike =
                files.stream().map(file -> file.until(inputs.deadline())).toList();
        Optional<Scan> direct = Optional.empty();
        if (layout.spelling().equals(Layout.Spelling.PLAIN)) {
            int threads = database.threads();
            if (reading.canStartAgain()) {
                direct = DelimitedScans.hopeful(label, alike, layout, wanted, threads);
                hopeful |= direct.isPresent();
            }
            direct = direct.or(() -> DelimitedScans.surveyed(label, alike, layout, wanted, reading.rows(), threads));
        }
        copied |= direct.isEmpty();
        return direct.orElseGet(() -> DelimitedScans.ofCopies(
                label,
                alike.stream()
                        .map(file -> database.copies().of(Columns.label(input, file), file, layout, wanted))
                        .toList(),
                wanted));
    }

    private static Scan concatenate(List<Scan> parts, int width) {
        String union = parts.stream()
                .map(part ->
                        "SELECT " + (width == 0 ? "true" : Sql.join(width, i -> column(part, i, "part") + " AS c" + i))
                                + " FROM " + part.from() + " AS part")
                .collect(Collectors.joining(" UNION ALL ", "(", ")"));
        return Scan.of(union, Sql.positionNames(width));
    }

    /** A column of the scan under an alias, as the plan's type. */
    static String column(Scan scan, int index, String alias) {
        Scan.Column column = scan.columns().get(index);
        return column.conversion().apply(alias + "." + Sql.name(column.name()));
    }

    /** Throws a better error than DuckDB's, where that is about a text file. */
    void explain(String message) {
        for (Rel.Read read : scans.keySet()) {
            if (inputs.of(read) instanceof Input.FileSet set) {
                for (DataFile file : set.files()) {
                    try {
                        explain(message, read.schema(), set, file.until(inputs.deadline()));
                    } catch (FerryException e) {
                        throw e.in(read);
                    }
                }
            }
        }
    }

    /** DuckDB does not know the line of a value, so the shared reader goes through the column until it throws. */
    private static void findBadValue(String label, DataFile file, Schema wanted, int column) {
        try (Cursor rows = TextRows.of(label, file, wanted).scan(new int[] {column})) {
            var row = rows.next();
            while (row != null) {
                row = rows.next();
            }
        }
    }

    private static void explain(String message, Schema wanted, Input input, DataFile file) {
        if (file.layout() instanceof Layout.JsonLines && message.contains(JsonScans.MALFORMED)) {
            TextFiles.check(file);
        }
        String label = Columns.label(input, file);
        if (file.layout() instanceof Layout.Delimited) {
            for (int i = 0; i < wanted.size(); i++) {
                if (message.contains("column " + wanted.name(i) + " of " + input.label() + " (")) {
                    findBadValue(label, file, wanted, i);
                }
            }
        }
        if (!message.contains("file = " + file.path() + "\n")) {
            return;
        }
        TextFiles.check(file);
        Matcher value = BAD_VALUE.matcher(message);
        if (value.find() && file.layout() instanceof Layout.Delimited layout) {
            int position = DelimitedScans.names(layout, wanted).indexOf(value.group(1));
            int column = Columns.bind(label, wanted.names(), layout).indexOf(position);
            if (column >= 0) {
                findBadValue(label, file, wanted, column);
                throw Columns.badField(label, wanted.field(column), value.group(2), 0);
            }
        }
        throw FerryException.queryFailed(label + ": "
                + (message.contains("invalid state")
                        ? "its lines do not all end alike (LF and CRLF); save it with one kind"
                        : message.replaceFirst("(?s)\n+Possible.*", "")
                                .replaceFirst("(?s)Original Line:.*\n", "")
                                .replace('\n', ' ')));
    }
}
