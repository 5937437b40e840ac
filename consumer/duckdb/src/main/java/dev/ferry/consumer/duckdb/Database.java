package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.EngineSettings;
import dev.ferry.plans.FerryException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Hands out connections: one for each query on our own database, or the caller's, or a transaction's. */
final class Database implements AutoCloseable {
    /** The settings that would change what the generated SQL means, with their defaults. */
    private static final Map<String, String> ASSUMED = Map.of(
            "default_collation", "",
            "default_order", "ASC(ENDING)?",
            "default_null_order", "NULLS[_ ]LAST",
            "ieee_floating_point_ops", "true",
            "integer_division", "false",
            "preserve_insertion_order", "true",
            "scalar_subquery_error_on_multiple_rows", "true");

    private final EngineSettings settings;
    private final Set<String> registered = ConcurrentHashMap.newKeySet();
    private final AtomicLong valueBytes = new AtomicLong();
    private final @Nullable Connection callers;
    private final FutureTask<DuckDBConnection> own;
    /** A plan's changes run on one thread, and other threads' queries stay out of its transaction. */
    private final Map<Thread, Connection> pinned = new ConcurrentHashMap<>();

    /** A connection, which is closed with the lease only if it was made for it. */
    record Lease(Connection connection, boolean owned) implements AutoCloseable {
        @Override
        public void close() {
            try {
                if (owned) {
                    connection.close();
                }
            } catch (SQLException e) {
                throw Errors.ofData(e);
            }
        }
    }

    Database(EngineSettings settings) {
        this.settings = settings;
        callers = settings.attachment() == null ? null : Connections.checkIsDuckDb(settings.attachment());
        if (callers != null && (settings.memoryLimit() != null || settings.threads() != null)) {
            throw FerryException.usage(
                    "Ferry changes no setting of the caller's connection; SET memory_limit and threads on it");
        }
        own = new FutureTask<>(() -> Connections.open(settings));
        if (settings.database() != null) {
            own.run();
            own();
        } else if (callers == null) {
            // Loading the native library takes about as long as reading the first plan.
            new Thread(this::start, "ferry-duckdb-start").start();
        }
    }

    private void start() {
        own.run();
        // The driver reads the time zones when it registers a function, as a query on text has it do.
        var unused = ZoneId.systemDefault().getRules();
    }

    /** A function of Java's. */
    interface JavaFunction {
        void register(Connection connection) throws SQLException;
    }

    /** Adds those of the functions that the database lacks. */
    void register(Map<String, JavaFunction> functions) {
        if (registered.containsAll(functions.keySet())) {
            return;
        }
        // Sessions on one file share its functions.
        synchronized (Database.class) {
            Set<String> missing = new HashSet<>(functions.keySet());
            missing.removeAll(registered);
            if (hasTables()) {
                inspect("SELECT function_name FROM duckdb_functions() WHERE starts_with(function_name, 'ferry_')")
                        .forEach(row -> missing.remove(row.get(0)));
            }
            try (Lease lease = lease()) {
                for (String name : missing) {
                    Objects.requireNonNull(functions.get(name)).register(lease.connection());
                }
                // A transaction takes its functions with it if it is rolled back.
                registered.addAll(lease.owned() ? functions.keySet() : Set.of());
            } catch (SQLException e) {
                throw Errors.ofData(e);
            }
        }
    }

    /** The sum of the running queries' {@link ValueMemory}. */
    AtomicLong valueBytes() {
        return valueBytes;
    }

    boolean hasTables() {
        return settings.database() != null || callers != null;
    }

    /** Whether this thread's queries each get a connection that nothing else uses. */
    boolean leasesOwnConnections() {
        return callers == null && !pinned.containsKey(Thread.currentThread());
    }

    Lease lease() {
        Connection shared = pinned.getOrDefault(Thread.currentThread(), callers);
        try {
            return shared != null ? new Lease(shared, false) : new Lease(connect(), true);
        } catch (SQLException e) {
            throw Errors.ofData(e);
        }
    }

    private Connection connect() throws SQLException {
        Connection connection = own().duplicate();
        if (settings.tracksProgress()) {
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET enable_progress_bar = true; SET enable_progress_bar_print = false");
            } catch (SQLException e) {
                connection.close();
                throw e;
            }
        }
        return connection;
    }

    /** Sends this thread's queries to one connection, until {@link #unpin}. */
    void pin(Connection connection) {
        pinned.put(Thread.currentThread(), connection);
    }

    void unpin() {
        pinned.remove(Thread.currentThread());
    }

    /** The rows, as text, of a small query about the user's files or tables. */
    List<List<String>> inspect(String sql) {
        try (Lease lease = lease();
                Statement statement = lease.connection().createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int width = result.getMetaData().getColumnCount();
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>(width);
                for (int i = 1; i <= width; i++) {
                    row.add(Objects.requireNonNullElse(result.getString(i), ""));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {

            throw Errors.ofData(e);
        }
    }

    /** Whether some column may compare its text other than by code point. */
    boolean hasCollations() {
        return !inspect("SELECT 1 FROM (SELECT sql FROM duckdb_tables() UNION ALL SELECT sql FROM duckdb_views()"
                        + " WHERE NOT internal) WHERE sql ILIKE '%collate%' LIMIT 1")
                .isEmpty();
    }

    /** Refuses a caller's connection on which our SQL would mean something else. We never change its settings. */
    void checkSettings() {
        if (callers == null) {
            return;
        }
        List<String> names = List.copyOf(new TreeSet<>(ASSUMED.keySet()));
        List<String> values = inspect(
                        "SELECT " + Sql.join(names.size(), i -> "current_setting('" + names.get(i) + "')"))
                .get(0);
        for (int i = 0; i < names.size(); i++) {
            if (!values.get(i).matches("(?i)" + ASSUMED.get(names.get(i)))) {
                throw FerryException.unsupported("the connection has " + names.get(i) + " = " + values.get(i)
                        + ", which would change what the plan means; RESET it");
            }
        }
    }

    @Override
    public void close() {

        if (callers != null) {
            return;
        }
        DuckDBConnection connection;
        try {
            connection = own();
        } catch (FerryException neverOpened) {
            return;
        }
        new Lease(connection, true).close();
    }

    private DuckDBConnection own() {
        // Opening is brief, and the connection must be closed even by a thread that was interrupted.
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return own.get();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } catch (ExecutionException e) {
            throw Connections.failureToStart(Objects.requireNonNull(e.getCause()));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
