package dev.ferry.consumer.calcite.internal.table;

import dev.ferry.consumer.api.spi.Attachment;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.calcite.internal.value.Lossless;
import dev.ferry.consumer.calcite.internal.value.RowSource;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.CalciteJdbc41Factory;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.Driver;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.dialect.CalciteSqlDialect;
import org.jspecify.annotations.Nullable;

/** The tables and views of the caller's Calcite schema, each read through Calcite's own adapters. */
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
        List<List<String>> names = new ArrayList<>();
        addNames(top, List.of(), names);
        return names;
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

    private Table table(Input.Stored input) {
        CalciteSchema schema = CalciteSchema.from(top);
        List<String> names = input.names();
        for (String name : names.subList(0, names.size() - 1)) {
            schema = Objects.requireNonNull(schema.getSubSchema(name, true));
        }
        String name = names.get(names.size() - 1);
        CalciteSchema.TableEntry entry = schema.getTable(name, true);
        return Objects.requireNonNull(entry == null ? schema.getTableBasedOnNullaryFunction(name, true) : entry)
                .getTable();
    }

    public Schema schema(Input.Stored input) {
        return CalciteValues.schema(table(input).getRowType(connection.getTypeFactory()));
    }

    public RowSource source(Input.Stored input, Schema wanted) {
        Schema columns = schema(input);
        List<Field> found = Columns.bind(input.label(), wanted.names(), columns.names()).stream()
                .map(columns::field)
                .toList();
        List<Function<Object, @Nullable Object>> converters = new ArrayList<>();
        for (Field source : found) {
            Field column = wanted.field(converters.size());
            if (source.type().contains(part -> part.is(Kind.FUNCTION))) {
                throw Columns.badType(input.label(), column, "of a type that Substrait lacks");
            }
            Function<Object, @Nullable Object> lossless =
                    Lossless.converter(input.label(), column, source.type(), false);
            converters.add(value -> lossless.apply(CalciteValues.value(value, source.type(), input.label(), column)));
        }
        return new RowSource() {
            @Override
            public double estimatedRows() {
                return Objects.requireNonNullElse(table(input).getStatistic().getRowCount(), UNKNOWN_ROWS);
            }

            @Override
            public RowStream scan(int[] read) {
                SqlDialect dialect = CalciteSqlDialect.DEFAULT;
                String selected = read.length == 0
                        ? "1"
                        : Arrays.stream(read)
                                .mapToObj(column -> dialect.quoteIdentifier(
                                        found.get(column).name()))
                                .collect(Collectors.joining(", "));
                String from = Stream.concat(CalciteSchema.from(top).path(null).stream(), input.names().stream())
                        .map(dialect::quoteIdentifier)
                        .collect(Collectors.joining("."));
                return query(
                        input,
                        "SELECT " + selected + " FROM " + from,
                        Arrays.stream(read).mapToObj(converters::get).toList());
            }
        };
    }

    private RowStream query(Input input, String sql, List<Function<Object, @Nullable Object>> converters) {
        Statement statement = call(input, connection::createStatement);
        ResultSet rows = call(input, () -> statement.executeQuery(sql));
        return new RowStream() {
            @Override
            public @Nullable Object @Nullable [] next() {
                if (!call(input, rows::next)) {
                    return null;
                }
                return call(input, () -> {
                    @Nullable Object[] row = new Object[converters.size()];
                    for (int i = 0; i < row.length; i++) {
                        Object value = rows.getObject(i + 1);
                        row[i] = value == null ? null : converters.get(i).apply(value);
                    }
                    return row;
                });
            }

            @Override
            public void close() {
                call(input, () -> {
                    statement.close();
                    return statement;
                });
            }
        };
    }

    @FunctionalInterface
    private interface Work<T> {
        T run() throws SQLException;
    }

    /** The caller's own code runs in here, and may throw anything. */
    private static <T> T call(Input input, Work<T> work) {
        try {
            return work.run();
        } catch (FerryException e) {
            throw e;
        } catch (SQLException | RuntimeException e) {
            throw new FerryException(ErrorKind.QUERY_FAILED, "cannot read " + input.label() + ": " + e.getMessage(), e);
        }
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
