package dev.ferry.tests.sources;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Debian's PostgreSQL on loopback, started when it is first used and stopped with the JVM. Its zone, collation and styles
 * of output are all unlike Ferry's.
 */
public final class Postgres {
    public static final String USER = "owner";
    public static final String PASSWORD = "s3cr3t&pw";

    /** The server does not run as root. */
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    private static final class Shared {
        static final Postgres SERVER = new Postgres();
    }

    private final Path folder;
    private final int port;

    private Postgres() {
        try {
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                port = free.getLocalPort();
            }
            folder = Files.createTempDirectory("ferry-postgres");
            Files.writeString(folder.resolve("password"), PASSWORD);
            if (IS_ROOT) {
                run(List.of("chown", "-R", "postgres", folder.toString()));
            }
            tool(
                    "initdb -D data -N -E UTF8 -A scram-sha-256 --pwfile=password --locale=C --locale-provider=icu --icu-locale=en -U "
                            + USER);
            Files.writeString(folder.resolve("data/postgresql.auto.conf"), """
                    port = %d
                    listen_addresses = '127.0.0.1'
                    unix_socket_directories = ''
                    fsync = off
                    autovacuum = off
                    log_statement = all
                    log_line_prefix = ''
                    timezone = 'Asia/Kathmandu'
                    intervalstyle = sql_standard
                    bytea_output = escape
                    """.formatted(port));
            Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
            tool("pg_ctl start -w -D data -l log");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A new database, in which these statements have been run. */
    public static Database create(String name, String statements) {
        return create(name, "", statements);
    }

    static Database create(String name, String options, String statements) {
        new Database(Shared.SERVER, "postgres").execute("CREATE DATABASE " + name + " " + options);
        Database database = new Database(Shared.SERVER, name);
        database.execute(statements);
        return database;
    }

    public record Database(Postgres server, String name) {
        /** It names the user, and has no password. */
        public String url() {
            return "jdbc:postgresql://127.0.0.1:" + server.port + "/" + name + "?user=" + USER;
        }

        Connection connect() throws SQLException {
            return DriverManager.getConnection(url(), USER, PASSWORD);
        }

        /** Gives the first column of the first statement's rows, if it has any. */
        public List<String> execute(String statements) {
            try (Connection connection = connect();
                    Statement statement = connection.createStatement()) {
                List<String> values = new ArrayList<>();
                if (statement.execute(statements)) {
                    for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                        values.add(rows.getString(1));
                    }
                }
                return values;
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }

        /** The queries for rows that the server logs during the work, each with its parameters. */
        List<String> cursorsDuring(Runnable work) {
            try {
                Path log = server.folder.resolve("log");
                int before = (int) Files.size(log);
                work.run();
                byte[] all = Files.readAllBytes(log);
                return Stream.of(new String(all, before, all.length - before, StandardCharsets.UTF_8)
                                .split("(?m)^LOG:", -1))
                        .filter(entry -> entry.contains(" CURSOR FOR "))
                        .map(entry -> entry.replaceFirst(".* CURSOR FOR ", "")
                                .replaceFirst("\nDETAIL: +parameters:", " --")
                                .strip())
                        .toList();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** Waits until so many other connections to this database meet the condition. */
        void awaitConnections(int count, String condition) {
            execute("""
                    SET statement_timeout = '20s';
                    DO $$ BEGIN
                        WHILE (SELECT count(*) FROM pg_stat_activity
                                WHERE datname = current_database() AND pid <> pg_backend_pid() AND (%s)) <> %d LOOP
                            PERFORM pg_sleep(0.01), pg_stat_clear_snapshot();
                        END LOOP;
                    END $$""".formatted(condition, count));
        }
    }

    private void stop() {
        try {
            tool("pg_ctl stop -w -D data -m immediate");
            run(List.of("rm", "-rf", folder.toString()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void tool(String line) throws IOException {
        List<String> command = new ArrayList<>(List.of(line.split(" ", -1)));
        try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"))) {
            Path newest = versions.max(Comparator.naturalOrder()).orElseThrow();
            command.set(0, newest.resolve("bin").resolve(command.get(0)).toString());
        }
        if (IS_ROOT) {
            command.addAll(0, List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--init-groups"));
        }
        run(command);
    }

    private void run(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(command + " failed: " + output);
        }
    }
}
