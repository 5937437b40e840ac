package dev.ferry.consumer.duckdb;

import dev.ferry.plans.FerryException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.OptionalDouble;
import java.util.concurrent.locks.LockSupport;
import org.duckdb.DuckDBConnection;
import org.duckdb.QueryProgress;
import org.jspecify.annotations.Nullable;

/** Lets another thread watch and stop the calls that one query makes into DuckDB. */
final class Cancellation {
    private static final long RETRY_NANOS = 10_000_000;

    private volatile boolean cancelled;
    private @Nullable Connection busy;
    private OptionalDouble progress = OptionalDouble.empty();

    /** A call into the driver. */
    interface Call<T extends @Nullable Object> {
        T run() throws SQLException;
    }

    <T extends @Nullable Object> T during(Connection connection, Call<T> call) throws SQLException {
        setBusy(connection);
        try {
            if (cancelled) {
                throw new SQLException("the query was cancelled");
            }
            return call.run();
        } finally {
            setBusy(null);
        }
    }

    void cancel() {
        cancelled = true;
        if (interrupt()) {
            // DuckDB forgets an interrupt that comes just before the query starts.
            Thread repeat = new Thread(
                    () -> {
                        while (interrupt()) {
                            LockSupport.parkNanos(RETRY_NANOS);
                        }
                    },
                    "ferry-cancel");
            repeat.setDaemon(true);
            repeat.start();
        }
    }

    /** Between calls, it is what it last was. */
    synchronized OptionalDouble progress() {
        if (busy != null
                && callNative("duckdb_jdbc_query_progress", busy) instanceof QueryProgress now
                && now.getPercentage() >= 0) {
            progress = OptionalDouble.of(Math.min(1, now.getPercentage() / 100));
        }
        return progress;
    }

    private synchronized void setBusy(@Nullable Connection connection) {
        busy = connection;
    }

    /** {@code Statement.cancel} does nothing while rows are being fetched, so this goes to the call beneath it. */
    private synchronized boolean interrupt() {
        if (busy == null) {
            return false;
        }
        callNative("duckdb_jdbc_interrupt", busy);
        return true;
    }

    private static @Nullable Object callNative(String name, Connection connection) {
        try {
            java.lang.reflect.Field handle = DuckDBConnection.class.getDeclaredField("connRef");
            Method method = Class.forName("org.duckdb.DuckDBNative").getDeclaredMethod(name, ByteBuffer.class);
            handle.setAccessible(true);
            method.setAccessible(true);
            return method.invoke(null, handle.get(connection.unwrap(DuckDBConnection.class)));
        } catch (ReflectiveOperationException | SQLException e) {
            throw FerryException.internal("this version of DuckDB's driver lacks " + name, e);
        }
    }
}
