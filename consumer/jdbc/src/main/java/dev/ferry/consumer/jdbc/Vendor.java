package dev.ferry.consumer.jdbc;

import dev.ferry.consumer.api.table.TableSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What differs between kinds of database. Whatever takes a transaction is called inside {@link Transaction#call}. */
interface Vendor {
    /** Starts to read one state, and tells whether several statements will see the same. */
    boolean begin(Transaction transaction) throws SQLException;

    List<TableSet.Name> names(Transaction transaction) throws SQLException;

    List<Column> columns(Transaction transaction, List<String> table) throws SQLException;

    String quoted(List<String> name);

    /** The most parameters that a statement is given. */
    int maxParameters();

    /** Guesses the number of a query's rows, and keeps its tables from being replaced where it can. */
    double reserve(Transaction transaction, Sql query) throws SQLException;

    /** Whether a table was replaced after the transaction began and before it was reserved. */
    boolean lostTable(Transaction transaction) throws SQLException;

    Fetches open(Transaction transaction, Sql query, List<Column> columns) throws SQLException;

    /** The rows of a query, a few at a time. */
    interface Fetches {
        /** Values for {@link Column#value}. There are no rows only at the end. */
        List<@Nullable Object[]> next() throws SQLException;

        void close() throws SQLException;
    }
}
