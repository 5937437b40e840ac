package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.sql.Scan;
import dev.ferry.consumer.sql.Scans;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The scans of one query. */
final class InputScans implements Scans {
    /** Fewer rows are written into the SQL, which for them is faster. */
    private static final int MANY_ROWS = 1000;

    private final Database database;
    private final ParquetScans parquet;
    private final Inputs inputs;
    private final FirstRows reading;
    private final boolean shown;
    private final Callbacks callbacks = new Callbacks();
    private final IdentityHashMap<Rel.Read, Scan> scans = new IdentityHashMap<>();

    InputScans(Database database, ParquetScans parquet, Inputs inputs, FirstRows reading) {
        this(database, parquet, inputs, reading, false);
    }

    private InputScans(Database database, ParquetScans parquet, Inputs inputs, FirstRows reading, boolean shown) {
        this.database = database;
        this.parquet = parquet;
        this.inputs = inputs;
        this.reading = reading;
        this.shown = shown;
    }

    /** The same scans for plain DuckDB, which cannot call into Java. */
    InputScans shown() {
        return new InputScans(database, parquet, inputs, reading, true);
    }

    Callbacks callbacks() {
        return callbacks;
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
            return scans.computeIfAbsent(read, this::scan);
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
        return scans.keySet().stream().allMatch(read -> inputs.of(read).input() instanceof Input.Stored);
    }

    private Scan scan(Rel.Read read) {
        Inputs.Found found = inputs.of(read);
        Scan scan = scan(found.input(), found.columns());
        // DuckDB takes no check for a join's key, and orders joins best by plain columns, so conversions stay below
        // them.
        if (scan.columns().stream()
                .anyMatch(column -> !column.conversion().apply("value").equals("value"))) {
            scan = converted(scan, found.columns());
        }
        return scan.widened(read.schema(), found::slot, type -> Sql.cast("NULL", type));
    }

    Scan scan(Input input, Schema wanted) {
        if (input instanceof Input.Parts parts) {
            return concatenate(
                    parts.parts().stream().map(part -> scan(part, wanted)).toList(), wanted);
        }
        if (input instanceof Input.Streamed streamed) {
            return shown
                    ? ShownTextScans.scan(database, streamed, wanted)
                    : callbacks.scan(streamed.label(), wanted, streamed::batches);
        }
        if (input instanceof Input.Parquet files) {
            if (!shown) {
                files.checksums().accept(reading.rows());
            }
            // DuckDB's optimizer fails on a filter by row number under an offset.
            return parquet.scan(files, wanted, reading.skipsRows() ? FirstRows.ALL : reading.rows());
        }
        if (input instanceof Input.Rows rows) {
            return rows(rows);
        }
        return input instanceof Input.Stored stored
                ? stored(stored, wanted)
                : Scan.of(Sql.name(((Input.Absent) input).names()), wanted.names());
    }

    private Scan rows(Input.Rows rows) {
        if (!shown && rows.rows().size() >= MANY_ROWS && database.leasesOwnConnections()) {
            return callbacks.scan(
                    rows.label(),
                    rows.schema(),
                    () -> Batches.ofWholeRows(rows.rows().size(), rows::open));
        }
        Schema byPosition =
                Schema.of(Sql.positionNames(rows.schema().size()), rows.schema().types());
        return Scan.of("(" + Sql.query(new Root(rows.asVirtualTable(), byPosition), this) + ")", byPosition.names());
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

    /** The scan with its conversions made in a subquery. */
    static Scan converted(Scan scan, Schema wanted) {
        Scan subquery = concatenate(List.of(scan), wanted);
        return new Scan(
                subquery.from(),
                IntStream.range(0, wanted.size())
                        .mapToObj(i -> new Scan.Column(
                                subquery.columns().get(i).name(),
                                UnaryOperator.identity(),
                                scan.columns().get(i).wholeDigits()))
                        .toList());
    }

    static Scan concatenate(List<Scan> parts, Schema wanted) {
        int width = wanted.size();
        List<String> names = Sql.keepsNames(wanted.names()) ? wanted.names() : Sql.positionNames(width);
        String union = parts.stream()
                .map(part -> "SELECT "
                        + (width == 0
                                ? "true"
                                : Sql.join(width, i -> column(part, i, "part") + " AS " + Sql.name(names.get(i))))
                        + " FROM " + part.from() + " AS part")
                .collect(Collectors.joining(" UNION ALL ", "(", ")"));
        return Scan.of(union, names);
    }

    /** A column of the scan under an alias, as the plan's type. */
    static String column(Scan scan, int index, String alias) {
        Scan.Column column = scan.columns().get(index);
        return column.conversion().apply(alias + "." + Sql.name(column.name()));
    }
}
