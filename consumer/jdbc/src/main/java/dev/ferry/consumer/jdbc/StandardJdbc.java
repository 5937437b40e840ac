package dev.ferry.consumer.jdbc;

import dev.ferry.consumer.api.table.TableSet;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Any other database, by what JDBC itself promises. */
record StandardJdbc(String quote) implements Vendor {
    static final double GUESSED_ROWS = 1_000_000;
    private static final int FETCH_ROWS = 1000;

    /** Some databases take no longer list after IN. */
    private static final int MAX_PARAMETERS = 900;

    private static final Set<String> READ_TYPES = Set.of("TABLE", "BASE TABLE", "VIEW", "MATERIALIZED VIEW");
    private static final Set<String> SYSTEM_SCHEMAS = Set.of("information_schema", "pg_catalog", "sys");

    static StandardJdbc of(Connection connection) throws SQLException {
        String quote = Objects.toString(connection.getMetaData().getIdentifierQuoteString(), "");
        return new StandardJdbc(quote.isBlank() ? "\"" : quote);
    }

    @Override
    public boolean begin(Transaction transaction) throws SQLException {
        Connection connection = transaction.connection();
        DatabaseMetaData database = connection.getMetaData();
        if (!database.supportsTransactions()) {
            return false;
        }
        for (int level : List.of(Connection.TRANSACTION_SERIALIZABLE, Connection.TRANSACTION_REPEATABLE_READ)) {
            if (database.supportsTransactionIsolationLevel(level)) {
                connection.setTransactionIsolation(level);
                connection.setAutoCommit(false);
                return true;
            }
        }
        return false;
    }

    @Override
    public List<TableSet.Name> names(Transaction transaction) throws SQLException {
        Connection connection = transaction.connection();
        String own = connection.getSchema();
        return Transaction.all(
                        connection.getMetaData().getTables(connection.getCatalog(), null, "%", null),
                        row -> name(row, own))
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<TableSet.Name> name(ResultSet row, @Nullable String ownSchema) throws SQLException {
        String schema = Objects.toString(row.getString("TABLE_SCHEM"), "");
        String table = row.getString("TABLE_NAME");
        return READ_TYPES.contains(String.valueOf(row.getString("TABLE_TYPE")).toUpperCase(Locale.ROOT))
                        && !SYSTEM_SCHEMAS.contains(schema.toLowerCase(Locale.ROOT))
                ? Optional.of(new TableSet.Name(
                        schema.isEmpty() ? List.of(table) : List.of(schema, table), schema.equals(ownSchema)))
                : Optional.empty();
    }

    @Override
    public List<Column> columns(Transaction transaction, List<String> table) throws SQLException {
        try (Statement statement = transaction.execute(new Sql("SELECT * FROM " + quoted(table) + " WHERE 1 = 0"), 0)) {
            ResultSetMetaData described = statement.getResultSet().getMetaData();
            List<Column> columns = new ArrayList<>();
            for (int i = 1; i <= described.getColumnCount(); i++) {
                columns.add(StandardColumn.of(described, i, this));
            }
            return columns;
        }
    }

    @Override
    public String quoted(List<String> name) {
        return Sql.quoted(name, quote);
    }

    @Override
    public int maxParameters() {
        return MAX_PARAMETERS;
    }

    @Override
    public double reserve(Transaction transaction, Sql query) {
        return GUESSED_ROWS;
    }

    @Override
    public boolean lostTable(Transaction transaction) {
        return false;
    }

    @Override
    public Fetches open(Transaction transaction, Sql query, List<Column> columns) throws SQLException {
        Statement statement = transaction.execute(query, FETCH_ROWS);
        ResultSet result = statement.getResultSet();
        return new Fetches() {
            private boolean ended;

            @Override
            public List<@Nullable Object[]> next() throws SQLException {
                transaction.use(statement);
                List<@Nullable Object[]> rows = new ArrayList<>();
                while (rows.size() < FETCH_ROWS && !ended) {
                    ended = !result.next();
                    if (!ended) {
                        rows.add(read(result, columns));
                    }
                }
                return rows;
            }

            @Override
            public void close() throws SQLException {
                statement.close();
            }
        };
    }

    private static @Nullable Object[] read(ResultSet result, List<Column> columns) throws SQLException {
        @Nullable Object[] row = new Object[columns.size()];
        for (int i = 0; i < row.length; i++) {
            row[i] = ((StandardColumn) columns.get(i)).fetch(result, i + 1);
        }
        return row;
    }
}
