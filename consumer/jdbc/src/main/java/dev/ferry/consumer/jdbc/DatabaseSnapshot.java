package dev.ferry.consumer.jdbc;

import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.table.Table;
import dev.ferry.consumer.api.table.TableSet;
import dev.ferry.plans.FerryException;
import java.sql.SQLException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The reads of one run. They share one transaction, which begins when the first of them starts, so a query that waits
 * for its turn holds no connection.
 */
final class DatabaseSnapshot implements TableSet.Snapshot {
    private static final int ATTEMPTS = 3;

    private final Database database;
    private final Deadline deadline;
    private final List<Scan> scans = new CopyOnWriteArrayList<>();

    /** With the rows that each is guessed to have. It is used only inside the transaction's calls. */
    private final IdentityHashMap<Scan, Double> reserved = new IdentityHashMap<>();

    private volatile @Nullable Transaction transaction;
    private boolean closed;

    DatabaseSnapshot(Database database, Deadline deadline) {
        this.database = database;
        this.deadline = deadline;
    }

    @Override
    public Table table(List<String> name) {
        return new DatabaseTable(this, name);
    }

    /** It takes no second connection, which a pool may not have. */
    DatabaseTable.Layout describe(List<String> table) {
        Transaction shared = transaction;
        if (shared != null) {
            return describe(shared, table);
        }
        try (Transaction brief = new Transaction(database, deadline)) {
            return describe(brief, table);
        }
    }

    private DatabaseTable.Layout describe(Transaction open, List<String> table) {
        return open.call(
                "table " + String.join(".", table) + " of " + database.label(),
                () -> new DatabaseTable.Layout(
                        table, open.vendor(), open.vendor().columns(open, table)));
    }

    void add(Scan scan) {
        scans.add(scan);
    }

    synchronized Transaction transaction() {
        if (closed) {
            throw Deadline.cancellation();
        }
        if (transaction == null) {
            transaction = new Transaction(database, deadline);
        }
        return transaction;
    }

    /** Makes sure that every read so far will see the same state, and guesses the rows of this one. */
    double reserve(Scan scan) {
        Transaction shared = transaction();
        return shared.call(scan.label(), () -> {
            int attempts = reserved.isEmpty() ? ATTEMPTS : 1;
            while (!reserved.containsKey(scan) && !reserveAll(shared)) {
                if (--attempts == 0) {
                    throw FerryException.queryFailed("a table of " + database.label()
                            + " was altered, truncated or replaced while the query started; run it again");
                }
                reserved.clear();
                shared.restart();
            }
            return Objects.requireNonNull(reserved.get(scan));
        });
    }

    private boolean reserveAll(Transaction shared) throws SQLException {
        if (scans.size() > 1 && !shared.hasOneState()) {
            throw FerryException.unsupported("the query reads " + database.label()
                    + " more than once, and its driver has no transactions that keep to one state");
        }
        for (Scan scan : scans) {
            if (!reserved.containsKey(scan)) {
                reserved.put(
                        scan, shared.call(scan.label(), () -> shared.vendor().reserve(shared, scan.query())));
                if (!scan.table()
                        .columns()
                        .equals(shared.vendor().columns(shared, scan.table().name()))) {
                    return false;
                }
            }
        }
        return !shared.vendor().lostTable(shared);
    }

    @Override
    public void close() {
        Transaction open;
        synchronized (this) {
            closed = true;
            open = transaction;
        }
        if (open != null) {
            open.close();
        }
    }
}
