package dev.ferry.consumer.jdbc;

import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.plans.FerryException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One read-only transaction on its own connection, which threads use in turn. Its first failure ends it. A driver's calls
 * cannot be interrupted, so a thread of its own connects, watches the deadline, and in the end stops the work and closes.
 */
final class Transaction implements AutoCloseable {
    private static final long WATCH_MILLIS = 50;
    private static final long CLOSE_MILLIS = 2000;

    /** A cancel is lost if it comes just before its statement. */
    private static final int CANCELS = 5;

    private final Database database;
    private final Deadline deadline;
    private final ReentrantLock turn = new ReentrantLock();
    private final CountDownLatch connected = new CountDownLatch(1);
    private final CountDownLatch over = new CountDownLatch(1);
    private final CountDownLatch released = new CountDownLatch(1);
    private final CompletableFuture<FerryException> ending = new CompletableFuture<>();
    private final Runnable atExit = this::close;
    private volatile @Nullable Connection connection;
    private volatile @Nullable Statement running;
    private @Nullable Vendor vendor;
    private @Nullable Settings before;
    private boolean hasOneState;

    @FunctionalInterface
    interface Work<T> {
        T run() throws SQLException;
    }

    @FunctionalInterface
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** A pool gets its connection back as it was. */
    private record Settings(boolean autoCommit, boolean readOnly, int isolation) {}

    Transaction(Database database, Deadline deadline) {
        this.database = database;
        this.deadline = deadline;
        Scratch.runAtExit(atExit);
        Thread attendant = new Thread(this::attend, "ferry-jdbc");
        attendant.setDaemon(true);
        attendant.start();
    }

    /** Does the work when the connection is free. The subject is what a failure says could not be read. */
    <T> T call(String subject, Work<T> work) {
        try {
            while (!connected.await(WATCH_MILLIS, TimeUnit.MILLISECONDS)) {
                deadline.check();
                checkOpen();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw end(Deadline.cancellation());
        }
        turn.lock();
        try {
            checkOpen();
            if (vendor == null) {
                begin();
            }
            return work.run();
        } catch (FerryException e) {
            throw end(e);
        } catch (SQLException | RuntimeException e) {
            throw end(database.failure("read " + subject, e));
        } finally {
            turn.unlock();
        }
    }

    private void begin() throws SQLException {
        Connection open = connection();
        boolean isPostgres = open.getMetaData().getDatabaseProductName().equals("PostgreSQL");
        Settings found = new Settings(
                open.getAutoCommit(),
                open.isReadOnly(),
                isPostgres ? Connection.TRANSACTION_NONE : open.getTransactionIsolation());
        try {
            open.setReadOnly(true);
        } catch (SQLException refused) {
            // Some drivers fix this when they connect. Others refuse amid the caller's work, which is not ours to undo.
            if (!found.autoCommit()) {
                throw refused;
            }
        }
        before = found;
        Vendor chosen = isPostgres ? new Postgres() : StandardJdbc.of(open);
        hasOneState = chosen.begin(this);
        vendor = chosen;
    }

    /** Goes on to the database's newest state. */
    void restart() throws SQLException {
        connection().rollback();
        hasOneState = vendor().begin(this);
    }

    Vendor vendor() {
        return Objects.requireNonNull(vendor);
    }

    Connection connection() {
        return Objects.requireNonNull(connection);
    }

    boolean hasOneState() {
        return hasOneState;
    }

    /** A statement that has been executed, for the caller to close. With 0, the driver chooses how many rows it fetches. */
    Statement execute(Sql sql, int fetchRows) throws SQLException {
        Statement statement = sql.values().isEmpty()
                ? connection().createStatement()
                : connection().prepareStatement(sql.text());
        try {
            use(statement);
            statement.setFetchSize(fetchRows);
            if (sql.values().isEmpty()) {
                statement.execute(sql.text());
            } else {
                bind((PreparedStatement) statement, sql.values()).execute();
            }
            return statement;
        } catch (SQLException | RuntimeException e) {
            statement.close();
            throw e;
        }
    }

    /** Text is bound without a type, so that the cast around it reads it. */
    private static PreparedStatement bind(PreparedStatement statement, List<?> values) throws SQLException {
        for (int i = 0; i < values.size(); i++) {
            if (values.get(i) instanceof String text) {
                statement.setObject(i + 1, text, Types.OTHER);
            } else {
                statement.setObject(i + 1, values.get(i));
            }
        }
        return statement;
    }

    /** Notes the statement as the one to cancel. */
    void use(Statement statement) {
        running = statement;
        checkOpen();
    }

    <T> List<T> query(Sql sql, RowReader<T> reader) throws SQLException {
        try (Statement statement = execute(sql, 0)) {
            return all(statement.getResultSet(), reader);
        }
    }

    static <T> List<T> all(ResultSet result, RowReader<T> reader) throws SQLException {
        try (result) {
            List<T> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(reader.read(result));
            }
            return rows;
        }
    }

    private void checkOpen() {
        if (ending.isDone()) {
            throw end(ending.join());
        }
    }

    /** Gives a copy of the first reason, which may be the cause of this one. */
    private FerryException end(FerryException reason) {
        ending.complete(reason);
        over.countDown();
        return new FerryException(ending.join().kind(), ending.join().reason());
    }

    @Override
    public void close() {
        end(Deadline.cancellation());
        Scratch.forget(atExit);
        try {
            if (connection != null) {
                released.await(CLOSE_MILLIS, TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void attend() {
        try (Connection open = database.connector().run()) {
            connection = open;
            connected.countDown();
            awaitEnd();
            if (stopWork()) {
                restore(open);
            } else {
                open.abort(Runnable::run);
            }
        } catch (SQLException | RuntimeException | LinkageError | InterruptedException e) {
            // Once the transaction has ended, a failure to close cannot bear on the answer.
            end(database.failure("connect to " + database.label(), e));
        } finally {
            end(Deadline.cancellation());
            connected.countDown();
            released.countDown();
        }
    }

    private void awaitEnd() throws InterruptedException {
        while (!over.await(WATCH_MILLIS, TimeUnit.MILLISECONDS)) {
            try {
                deadline.check();
            } catch (FerryException passed) {
                end(passed);
            }
        }
    }

    /** Whether the connection is now idle. No call that comes later uses it. */
    private boolean stopWork() throws InterruptedException {
        for (int i = 0; i <= CANCELS; i++) {
            if (turn.tryLock(i * WATCH_MILLIS, TimeUnit.MILLISECONDS)) {
                turn.unlock();
                return true;
            }
            try {
                Statement statement = running;
                if (statement != null) {
                    statement.cancel();
                }
            } catch (SQLException closedSince) {
                // The next round finds the connection idle, or another statement to cancel.
            }
        }
        return false;
    }

    private void restore(Connection open) throws SQLException {
        Settings found = before;
        if (found == null) {
            return;
        }
        if (!open.getAutoCommit()) {
            open.rollback();
        }
        open.setAutoCommit(found.autoCommit());
        open.setReadOnly(found.readOnly());
        if (found.isolation() != Connection.TRANSACTION_NONE) {
            open.setTransactionIsolation(found.isolation());
        }
    }
}
