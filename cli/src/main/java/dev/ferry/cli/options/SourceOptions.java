package dev.ferry.cli.options;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Type;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose the engine and the tables. */
public class SourceOptions {
    @Option(
            names = "--data",
            converter = PathOrUrl.class,
            paramLabel = "DIR",
            description =
                    "Table NAME is DIR/NAME.{parquet,csv,tsv,jsonl,arrow} or the folder DIR/NAME. For a plan file, the default is its folder.")
    @Nullable
    Path data;

    @Option(
            names = "--table",
            paramLabel = "NAME=PATH",
            description = "A table in a file, a folder, a glob, Delta or Iceberg, here or at an s3:// URL. Repeatable.")
    public List<String> tables = new ArrayList<>();

    @Option(
            names = "--as-of",
            paramLabel = "NAME=WHEN",
            description = "Read a Delta or Iceberg table at a version, a snapshot's id or an ISO time. Repeatable.")
    List<String> states = new ArrayList<>();

    @Option(
            names = "--writer-zone",
            paramLabel = "NAME=ZONE",
            description = "The time zone of a Delta table's partitions that have no offset, such as UTC. Repeatable.")
    List<String> zones = new ArrayList<>();

    @Option(
            names = "--db",
            paramLabel = "FILE",
            description = "A DuckDB database, read-only unless --allow-write covers it.")
    @Nullable
    Path database;

    @Option(
            names = "--jdbc",
            paramLabel = "NAME=URL",
            description = "A database such as PostgreSQL, whose tables are read as NAME.table. Repeatable.")
    public List<String> jdbc = new ArrayList<>();

    @Option(
            names = "--jdbc-password-file",
            paramLabel = "[NAME=]FILE",
            description = "A file with its password. Default: the variable FERRY_JDBC_PASSWORD_NAME. Repeatable.")
    List<String> passwordFiles = new ArrayList<>();

    @Option(names = "--engine", paramLabel = "NAME", description = "duckdb, calcite or spark. Default: duckdb.")
    @Nullable
    public String engine;

    @Option(
            names = "--master",
            paramLabel = "URL",
            description = "Spark's cluster: spark://HOST:PORT or sc://HOST:PORT. Default: local[*].")
    @Nullable
    String master;

    @Option(names = "--concurrency", paramLabel = "N", description = "How many partitions Spark splits its work into.")
    @Nullable
    Integer concurrency;

    @Option(
            names = "--plugin",
            paramLabel = "JAR",
            description = "A jar with the user functions and transforms that plans call. Repeatable.")
    List<Path> plugins = new ArrayList<>();

    @Option(
            names = "--extension",
            paramLabel = "FILE",
            description = "The YAML of an extension of yours, whose functions plans call. Repeatable.")
    List<Path> extensions = new ArrayList<>();

    @Option(
            names = "--as-written",
            description =
                    "Run a plan that could mean two things, as the query has none of what its producer leaves out.")
    boolean asWritten;

    @Mixin
    TextFileOptions text = new TextFileOptions();

    /** Refuses Spark's options where neither the engine nor the one that validates it is Spark. */
    public void checkSparkOptions(@Nullable String secondEngine) {
        boolean spark = "spark".equalsIgnoreCase(engine) || "spark".equalsIgnoreCase(secondEngine);
        if (!spark && (master != null || concurrency != null)) {
            throw FerryException.usage("--master and --concurrency are for Spark; add --engine spark");
        }
    }

    public SessionBuilder builder(@Nullable String engineName) {
        SessionBuilder builder = Session.builder();
        if (engineName != null) {
            builder.engine(engineName);
        }
        if (master != null) {
            builder.master(master);
        }
        if (concurrency != null) {
            builder.concurrency(concurrency);
        }
        if (data != null) {
            builder.data(data);
        }
        if (database != null) {
            builder.database(database);
        }
        if (!jdbc.isEmpty() || !passwordFiles.isEmpty()) {
            DatabaseOptions.addTo(builder, jdbc, passwordFiles);
        }
        plugins.forEach(builder::plugin);
        extensions.forEach(builder::extension);
        builder.asWritten(asWritten);
        text.addTo(builder);
        for (String table : tables) {
            int equals = table.indexOf('=');
            if (equals < 1 || equals == table.length() - 1 || Locations.isRemote(table)) {
                throw FerryException.usage("--table takes NAME=PATH, not " + Locations.withoutSecrets(table));
            }
            builder.table(table.substring(0, equals), expandHome(table.substring(equals + 1)));
        }
        states.forEach(state -> addState(builder, state));
        for (String zone : zones) {
            addZone(builder, zone);
        }
        return builder;
    }

    private static void addState(SessionBuilder builder, String state) {
        int equals = state.indexOf('=');
        String table = state.substring(0, Math.max(0, equals));
        String when = state.substring(equals + 1);
        String usage = "--as-of takes NAME=VERSION or NAME=TIME, such as t=3 or t=2026-05-01T12:00:00Z, not " + state;
        if (table.isEmpty() || when.isBlank()) {
            throw FerryException.usage(usage);
        }
        try {
            if (when.matches("-?\\d+")) {
                builder.asOf(table, Long.parseLong(when));
            } else {
                builder.asOf(table, (Instant) Objects.requireNonNull(Conversions.parse(when, Type.timestampTz(9))));
            }
        } catch (IllegalArgumentException e) {
            throw new FerryException(ErrorKind.USAGE, usage, e);
        }
    }

    private static void addZone(SessionBuilder builder, String zone) {
        int equals = zone.indexOf('=');
        String usage = "--writer-zone takes NAME=ZONE, such as t=UTC or t=Europe/Paris, not " + zone;
        if (equals < 1) {
            throw FerryException.usage(usage);
        }
        try {
            builder.writerZone(zone.substring(0, equals), ZoneId.of(zone.substring(equals + 1)));
        } catch (DateTimeException e) {
            throw new FerryException(ErrorKind.USAGE, usage, e);
        }
    }

    /** Most shells leave a tilde alone after an equals sign. */
    public static Path expandHome(String path) {
        return path.startsWith("~/")
                ? Path.of(System.getProperty("user.home"), path.substring(2))
                : Locations.path(path);
    }
}
