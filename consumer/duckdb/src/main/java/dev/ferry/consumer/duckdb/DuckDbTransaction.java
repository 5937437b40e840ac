package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.consumer.api.spi.Transaction;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Rel;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One transaction, on one connection. */
final class DuckDbTransaction implements Transaction {
    private final Database database;
    private final ParquetScans parquet;
    private final Database.Lease lease;
    private final List<String> workTables = new ArrayList<>();
    private boolean open;

    DuckDbTransaction(Database database, ParquetScans parquet) {
        this.database = database;
        this.parquet = parquet;
        String id = "SELECT txid_current()";
        if (database.inspect(id).equals(database.inspect(id))) {
            throw FerryException.unsupported("the connection is inside a transaction, where a failed plan could not be"
                    + " undone by itself; commit, and turn auto-commit on");
        }
        lease = database.lease();
        if (lease.owned()) {
            // The results are kept anyway, and a stream's lost error could not be met again after a rollback.
            execute("SET SESSION jdbc_stream_results = false");
        }
        execute("BEGIN TRANSACTION");
        open = true;
        database.pin(lease.connection());
    }

    @Override
    public Query prepare(Rel.Change change, Input.@Nullable Stored existing, Inputs inputs) {
        InputScans scans = new InputScans(database, parquet, inputs, FirstRows.WHOLE);
        ChangeStatements statements = new ChangeStatements(database, scans, change, existing, this::workTable);
        String output = statements.output();
        return new DuckDbQuery(
                database, scans.callbacks(), statements.statements(), output, change.schema(), () -> output);
    }

    private String workTable() {
        workTables.add("temp.main.ferry_work_" + workTables.size());
        return workTables.get(workTables.size() - 1);
    }

    @Override
    public void commit() {
        workTables.forEach(table -> execute("DROP TABLE " + table));
        // A commit that fails has ended the transaction too.
        open = false;
        execute("COMMIT");
    }

    @Override
    public void close() {
        database.unpin();
        try (lease) {
            if (open) {
                open = false;
                execute("ROLLBACK");
            }
        }
    }

    private void execute(String sql) {
        try (Statement statement = lease.connection().createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw Errors.ofData(e);
        }
    }
}
