package dev.ferry.consumer.calcite.internal.table;

import dev.ferry.consumer.api.spi.Attachment;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.calcite.internal.value.Lossless;
import dev.ferry.consumer.calcite.internal.value.RowSource;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.adapter.jdbc.JdbcTable;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.CalciteJdbc41Factory;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.Driver;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.dialect.CalciteSqlDialect;
import org.jspecify.annotations.Nullable;

/** The tables and views of the caller's Calcite schema, read through its own adapters unless they are {@link #linked}. */
public final class SchemaTables implements AutoCloseable {
    private static final double UNKNOWN_ROWS = 1000;

    private final SchemaPlus top;
    private final CalciteConnection connection;

    private SchemaTables(SchemaPlus top) throws SQLException {
        this.top = top;
        Properties settings = new Properties();
        settings.setProperty("timeZone", "UTC");
        CalciteJdbc41Factory factory = new CalciteJdbc41Factory();
        connection = factory.newConnection(
                new Driver(),
                factory,
                Driver.CONNECT_STRING_PREFIX,
                settings,
                CalciteSchema.from(top).root(),
                null);
    }

    public static SchemaTables of(Attachment attachment) {
        Optional<SchemaPlus> top = attachment
                .as(CalciteConnection.class)
                .map(CalciteConnection::getRootSchema)
                .or(() -> attachment.as(SchemaPlus.class))
                .or(() -> attachment
                        .as(org.apache.calcite.schema.Schema.class)
                        .map(schema ->
                                CalciteSchema.createRootSchema(false).plus().add("attached", schema)));
        try {
            if (top.isPresent()) {
                return new SchemaTables(top.get());
            }
        } catch (SQLException e) {
            throw new FerryException(ErrorKind.USAGE, "cannot open the Calcite schema: " + e.getMessage(), e);
        }
        throw FerryException.usage("the calcite engine reads a Calcite schema or connection, and not a " + attachment);
    }

    public List<List<String>> names() {
        return call("the attached schema", () -> {
            List<List<String>> names = new ArrayList<>();
            addNames(top, List.of(), names);
            return names;
        });
    }

    private static void addNames(SchemaPlus schema, List<String> path, List<List<String>> names) {
        Function<String, List<String>> below =
                name -> Stream.concat(path.stream(), Stream.of(name)).toList();
        schema.tables().getNames(LikePattern.any()).forEach(name -> names.add(below.apply(name)));
        CalciteSchema.from(schema)
                .getTablesBasedOnNullaryFunctions()
                .keySet()
                .forEach(name -> names.add(below.apply(name)));
        for (String name : schema.subSchemas().getNames(LikePattern.any())) {
            addNames(Objects.requireNonNull(schema.subSchemas().get(name)), below.apply(name), names);
        }
    }

    private CalciteSchema schemaOf(List<String> table) {
        CalciteSchema schema = CalciteSchema.from(top);
        for (String name : table.subList(0, table.size() - 1)) {
            schema = Objects.requireNonNull(schema.getSubSchema(name, true));
        }
        return schema;
    }

    private Table table(List<String> names) {
        CalciteSchema schema = schemaOf(names);
        String name = names.get(names.size() - 1);
        CalciteSchema.TableEntry entry = schema.getTable(name, true);
        return Objects.requireNonNull(entry == null ? schema.getTableBasedOnNullaryFunction(name, true) : entry)
                .getTable();
    }

    public Optional<EngineSession.Linked> linked(List<String> names) {
        return call(
                "table " + String.join(".", names),
                () -> table(names) instanceof JdbcTable table
                        ? Optional.of(JdbcTables.linked(schemaOf(names).schema, names.get(names.size() - 1), table))
                        : Optional.empty());
    }

    public Schema schema(Input.Stored input) {
        return CalciteValues.schema(table(input.names()).getRowType(connection.getTypeFactory()));
    }

    /** The condition is on the wanted columns, and is asked for only if the table takes filters. */
    public RowSource source(Input.Stored input, Schema wanted, Supplier<Condition> condition) {
        String label = input.label();
        Table table = table(input.names());
        Schema columns = schema(input);
        List<Integer> positions = Columns.bind(label, wanted.names(), columns.names());
        List<Function<Object, @Nullable Object>> converters = new ArrayList<>();
        for (int position : positions) {
            Type source = columns.type(position);
            Field column = wanted.field(converters.size());
            if (source.contains(part -> part.is(Kind.FUNCTION))) {
                throw Columns.badType(label, column, "of a type that Substrait lacks");
            }
            Function<Object, @Nullable Object> lossless = Lossless.converter(label, column, source, false);
            converters.add(value -> lossless.apply(CalciteValues.value(value, source, label, column)));
        }
        FilteredScan filtered =
                FilteredScan.suits(table) ? new FilteredScan(connection, table, positions, condition.get()) : null;
        return new RowSource() {
            @Override
            public double estimatedRows() {
                return Objects.requireNonNullElse(table.getStatistic().getRowCount(), UNKNOWN_ROWS);
            }

            @Override
            public RowStream scan(int[] read) {
                Given rows = call(
                        label,
                        () -> filtered != null
                                ? enumerated(filtered.open(read))
                                : query(
                                        input,
                                        Arrays.stream(read)
                                                .mapToObj(i -> columns.name(positions.get(i)))
                                                .toList()));
                return converted(
                        label,
                        rows,
                        Arrays.stream(read).mapToObj(converters::get).toList());
            }
        };
    }

    /** Rows as Calcite gives them, each in a new array, and then null. */
    private record Given(Callable<@Nullable Object @Nullable []> next, AutoCloseable source) {}

    private static Given enumerated(Enumerator<@Nullable Object[]> rows) {
        return new Given(() -> rows.moveNext() ? rows.current() : null, rows);
    }

    private Given query(Input.Stored input, List<String> columns) throws SQLException {
        SqlDialect dialect = CalciteSqlDialect.DEFAULT;
        String selected = columns.stream().map(dialect::quoteIdentifier).collect(Collectors.joining(", "));
        String from = Stream.concat(CalciteSchema.from(top).path(null).stream(), input.names().stream())
                .map(dialect::quoteIdentifier)
                .collect(Collectors.joining("."));
        Statement statement = connection.createStatement();
        Consumer<RelNode> check = query -> JdbcTables.checkView(input.label(), query);
        Hook.Closeable checking = Hook.CONVERTED.addThread(check);
        try (checking) {
            ResultSet rows = statement.executeQuery("SELECT " + (columns.isEmpty() ? "1" : selected) + " FROM " + from);
            return new Given(() -> rows.next() ? row(rows, columns.size()) : null, statement);
        } catch (SQLException e) {
            statement.close();
            if (e.getCause() instanceof FerryException refusal) {
                throw refusal;
            }
            throw e;
        }
    }

    private static @Nullable Object[] row(ResultSet rows, int width) throws SQLException {
        @Nullable Object[] row = new Object[width];
        for (int i = 0; i < width; i++) {
            row[i] = rows.getObject(i + 1);
        }
        return row;
    }

    private static RowStream converted(String label, Given rows, List<Function<Object, @Nullable Object>> converters) {
        return new RowStream() {
            @Override
            public @Nullable Object @Nullable [] next() {
                try {
                    var row = rows.next().call();
                    for (int i = 0; row != null && i < row.length; i++) {
                        Object value = row[i];
                        row[i] = value == null ? null : converters.get(i).apply(value);
                    }
                    return row;
                } catch (Exception e) {
                    throw failure(label, e);
                }
            }

            @Override
            public void close() {
                call(label, () -> {
                    rows.source().close();
                    return rows;
                });
            }
        };
    }

    /** The caller's own code runs in here, and may throw anything. */
    private static <T> T call(String label, Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            throw failure(label, e);
        }
    }

    private static FerryException failure(String label, Exception e) {
        return e instanceof FerryException known
                ? known
                : new FerryException(ErrorKind.QUERY_FAILED, "cannot read " + label + ": " + e.getMessage(), e);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw FerryException.internal("cannot close the connection to the Calcite schema", e);
        }
    }
}
