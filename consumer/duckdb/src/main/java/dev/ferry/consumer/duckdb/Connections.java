package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.consumer.api.spi.Attachment;
import dev.ferry.consumer.api.spi.EngineSettings;
import dev.ferry.consumer.duckdb.internal.settings.CommonSettings;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Opens DuckDB so that it loads no extension and leaves no file. */
final class Connections {
    private static final int MAGIC_OFFSET = 8;
    private static final String MAGIC = "DUCK";
    private static final Map<Path, Long> SPILL_NUMBERS = new HashMap<>();
    private static long spills;
    private static @Nullable Scratch spillFolder;

    private Connections() {}

    static DuckDBConnection open(EngineSettings settings) {
        Path file = settings.database();
        boolean writable = settings.writable();
        if (file != null) {
            if (file.toString().matches("(?s).*([;?].*|\\s)")) {
                throw FerryException.unsupported("DuckDB's driver cannot open " + file
                        + ", as it cuts a path at a semicolon, a question mark or a final space; rename it");
            }
            checkIsDatabase(file);
        }
        Properties options = CommonSettings.create();
        if (settings.memoryLimit() != null) {
            options.setProperty("memory_limit", settings.memoryLimit() + "B");
        }
        if (settings.threads() != null) {
            options.setProperty("threads", settings.threads().toString());
        }
        // A bug that one plan meets must not end the session for the next, where there is no file for it to damage.
        options.setProperty("disable_database_invalidation", String.valueOf(file == null || !writable));
        options.setProperty("temp_directory", spillFolder(file).toString());
        try {

            return DuckDBConnection.newConnection(
                    "jdbc:duckdb:" + Objects.toString(file, ""), file != null && !writable, null, options);
        } catch (SQLException e) {
            throw new FerryException(
                    ErrorKind.QUERY_FAILED,
                    "cannot open " + Objects.toString(file, "DuckDB") + ": "
                            + Errors.ofData(e).reason(),
                    e);
        }
    }

    static FerryException failureToStart(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof FerryException known) {
                return known;
            }
            if (cause instanceof IOException unpacking) {
                return IoErrors.writing("DuckDB's library to " + System.getProperty("java.io.tmpdir"), unpacking);
            }
        }
        return FerryException.internal("DuckDB did not start: " + failure, failure);
    }

    static Connection checkIsDuckDb(Attachment attachment) {
        try {
            Connection connection = attachment.as(Connection.class).orElse(null);
            if (connection != null && connection.isWrapperFor(DuckDBConnection.class)) {
                return connection;
            }
        } catch (SQLException e) {
            throw Errors.ofData(e);
        }
        throw FerryException.usage("the DuckDB engine runs on a JDBC connection to DuckDB, not on a " + attachment);
    }

    /** DuckDB makes the folder when it spills. Sessions on one file share an instance, so they must name the same. */
    private static synchronized Path spillFolder(@Nullable Path file) {
        if (spillFolder == null) {
            spillFolder = Scratch.temporary();
        }
        long number = file == null ? spills++ : SPILL_NUMBERS.computeIfAbsent(file, unused -> spills++);
        return spillFolder.folder().resolve("spill" + number);
    }

    private static void checkIsDatabase(Path file) {
        // Closing a file drops every lock that this process has on it, so an open database is not looked at again.
        synchronized (Connections.class) {
            if (SPILL_NUMBERS.containsKey(file)) {
                return;
            }
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            String start = new String(bytes.readNBytes(MAGIC_OFFSET + MAGIC.length()), StandardCharsets.ISO_8859_1);
            if (!start.startsWith(MAGIC, MAGIC_OFFSET)) {
                throw FerryException.usage(file + " is not a DuckDB database; give other files with --table NAME=PATH");
            }
        } catch (IOException e) {
            throw IoErrors.reading(file, e);
        }
    }
}
