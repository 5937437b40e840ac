package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.internal.tables.GivenTables;
import dev.ferry.consumer.api.internal.tables.Place;
import dev.ferry.consumer.api.internal.tables.TableFinder;
import dev.ferry.consumer.api.spi.ArrowTable;
import dev.ferry.consumer.api.spi.Attachment;
import dev.ferry.consumer.api.spi.Engine;
import dev.ferry.consumer.api.spi.EngineSettings;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.consumer.api.table.AsOf;
import dev.ferry.consumer.api.table.Databases;
import dev.ferry.consumer.api.table.Table;
import dev.ferry.consumer.api.table.TableSet;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.ExtensionFile;
import dev.ferry.plans.types.JavaTypes;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Chooses a session's engine, its tables and what its plans may touch. By default they may write nothing. */
public final class SessionBuilder {
    private static final int MAX_THREADS = 4096;
    private static final Duration MAX_TIMEOUT = Duration.ofDays(10_000);

    private final Map<String, Supplier<Place>> tables = new LinkedHashMap<>();
    private final Map<String, TableSet> sets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<Path> locations = new ArrayList<>();
    private final List<Path> readable = new ArrayList<>();
    private final List<Path> writable = new ArrayList<>();
    private final List<UserCode> plugins = new ArrayList<>();
    private final List<Path> pluginJars = new ArrayList<>();
    private final Map<String, TextOptions> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, AsOf> states = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, ZoneId> zones = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private TextOptions commonText = TextOptions.NONE;
    private @Nullable String engine;
    private @Nullable Path data;
    private @Nullable Path database;
    private @Nullable Attachment attachment;
    private @Nullable Long memoryLimit;
    private @Nullable Integer threads;
    private final List<ExtensionFile> extensions = new ArrayList<>();
    private boolean asWritten;
    private @Nullable Duration timeout;
    private @Nullable String master;
    private @Nullable Integer partitions;
    private boolean databaseWrites;
    private boolean tracksProgress;

    SessionBuilder() {}

    /** An engine on the class path, such as {@code duckdb}, which is the default. */
    public SessionBuilder engine(String name) {
        engine = name;
        return this;
    }

    /** The cluster that the {@code spark} engine runs on: {@code spark://HOST:PORT} or {@code sc://HOST:PORT}. */
    public SessionBuilder master(String url) {
        master = url;
        return this;
    }

    /** How many partitions the {@code spark} engine splits its work into. */
    public SessionBuilder concurrency(int count) {
        if (count < 1) {
            throw FerryException.usage("the concurrency must be at least 1, not " + count);
        }
        partitions = count;
        return this;
    }

    /** Table NAME is {@code NAME.parquet}, {@code .csv}, {@code .tsv} or {@code .jsonl} here, or a folder NAME. */
    public SessionBuilder data(Path folder) {
        data = folder(folder, ErrorKind.MISSING_INPUT);
        return this;
    }

    /** The same for a path or a URL, such as {@code s3://bucket/tables}. */
    public SessionBuilder data(String folder) {
        return data(Locations.path(folder));
    }

    /** A table at a path or a URL, such as {@code s3://bucket/sales/*.parquet}. */
    public SessionBuilder table(String name, String location) {
        return table(name, Locations.path(location));
    }

    /** A table in a file, a folder or the files that match a glob. */
    public SessionBuilder table(String name, Path location) {
        locations.add(location);
        return add(name, () -> TableFinder.at(location));
    }

    /** A table of these rows, whose values have the classes that {@code Kind.valueClass()} names. */
    public SessionBuilder table(String name, Schema schema, List<? extends List<?>> rows) {
        Type rowType = Type.struct(schema.nullable());
        List<List<@Nullable Object>> copy = new ArrayList<>(rows.size());
        for (List<?> row : rows) {
            if (!Values.fits(row, rowType)) {
                throw FerryException.usage("the row " + row + " of table " + name + " does not fit " + schema);
            }
            copy.add(new ArrayList<>(row));
        }
        return table(name, GivenTables.of(schema, copy));
    }

    /** A table with a row for each record, and a column for each component. */
    public <R extends Record> SessionBuilder table(String name, Class<R> type, Collection<? extends R> records) {
        Schema schema = JavaTypes.schema(type);
        return table(name, schema, RecordRows.rows(name, schema, records));
    }

    /** A table of Arrow batches, as {@code Arrow.table} in {@code ferry-arrow} makes it. */
    public SessionBuilder table(String name, ArrowTable batches) {
        return table(name, GivenTables.of(name, batches));
    }

    /** A table of the caller's own making. */
    public SessionBuilder table(String name, Table table) {
        Place place = new Place.Given(table);
        return add(name, () -> place);
    }

    /** The tables and views of a database, to be read as {@code NAME.table}. This needs {@code ferry-jdbc}. */
    public SessionBuilder jdbc(String name, String url) {
        return jdbc(name, url, null);
    }

    /** The same, with the password for a URL that has none. */
    public SessionBuilder jdbc(String name, String url, @Nullable String password) {
        return tables(name, Databases.load().at("database " + name, url, password));
    }

    /** The same from the caller's own source of connections, such as a pool. */
    public SessionBuilder jdbc(String name, DataSource connections) {
        return tables(name, Databases.load().of("database " + name, connections));
    }

    /** A set of tables of the caller's own making. */
    public SessionBuilder tables(String name, TableSet set) {
        if (sets.putIfAbsent(name, set) != null) {
            throw FerryException.usage("database " + name + " is given twice");
        }
        return this;
    }

    /** Says how the delimited text of every table is written. It adds to earlier calls. */
    public SessionBuilder text(TextOptions options) {
        commonText = options.or(commonText);
        return this;
    }

    /** The same for the table of this name in any case, wherever it is found. This goes before what is said for all. */
    public SessionBuilder text(String table, TextOptions options) {
        texts.merge(table, options, (earlier, later) -> later.or(earlier));
        return this;
    }

    /** Reads the Delta table of this name at a version, or the Iceberg table at the snapshot with this id. */
    public SessionBuilder asOf(String table, long version) {
        return asOf(table, new AsOf.Version(version));
    }

    /** Reads the Delta or Iceberg table of this name as it was at a moment. */
    public SessionBuilder asOf(String table, Instant time) {
        return asOf(table, new AsOf.Time(time));
    }

    private SessionBuilder asOf(String table, AsOf state) {
        if (states.putIfAbsent(table, state) != null) {
            throw FerryException.usage("two states are asked for table " + table + "; give it under two names");
        }
        return this;
    }

    /** Gives the zone of the program that wrote this Delta table, for partitions that are timestamps without an offset. */
    public SessionBuilder writerZone(String table, ZoneId zone) {
        if (zones.putIfAbsent(table, zone) != null) {
            throw FerryException.usage("two zones are given for table " + table);
        }
        return this;
    }

    /** A DuckDB database file. It is read-only unless it is under a writable folder, or writes to it are allowed. */
    public SessionBuilder database(Path file) {
        if (!Files.isRegularFile(file)) {
            throw FerryException.missingInput("there is no database file " + file);
        }
        database = Access.real(file);
        return this;
    }

    /** Runs plans on the caller's own connection, which is never closed or left with other settings. */
    public SessionBuilder connection(Connection connection) {
        return attach(connection);
    }

    /** Takes tables from an object that the engine knows. */
    public SessionBuilder attach(Object tableSource) {
        attachment = Attachment.of(tableSource);
        return this;
    }

    /** The code of the scalar function that plans call by this name. */
    public SessionBuilder function(String name, UserCode.Scalar code) {
        return plugin(new Given(Map.of(name, code), Map.of(), Map.of()));
    }

    /** The code of the aggregate function that plans call by this name. */
    public SessionBuilder aggregate(String name, UserCode.Aggregate code) {
        return plugin(new Given(Map.of(), Map.of(name, code), Map.of()));
    }

    /** The code of the transform that plans call by this name. */
    public SessionBuilder transform(String name, UserCode.Transform code) {
        return plugin(new Given(Map.of(), Map.of(), Map.of(name, code)));
    }

    private record Given(
            Map<String, UserCode.Scalar> functions,
            Map<String, UserCode.Aggregate> aggregates,
            Map<String, UserCode.Transform> transforms)
            implements UserCode {}

    public SessionBuilder plugin(UserCode plugin) {
        plugins.add(plugin);
        return this;
    }

    /** A jar with a {@code Plugin}, or with a library that one needs. Its code runs with all the rights of this process. */
    public SessionBuilder plugin(Path jar) {
        pluginJars.add(jar.toAbsolutePath());
        return this;
    }

    /** The YAML of an extension whose functions plans may call. Their code is registered by name, as any user code is. */
    public SessionBuilder extension(Path yaml) {
        extensions.add(ExtensionFile.read(yaml));
        return this;
    }

    /** Whether a plan that could mean two things is run, as its query has none of what the producer leaves out. */
    public SessionBuilder asWritten(boolean value) {
        asWritten = value;
        return this;
    }

    /** Lets plans read the files under a folder. */
    public SessionBuilder allowRead(Path folder) {
        readable.add(permitted(folder));
        return this;
    }

    /** The same for a path, or for the URLs that start with these whole names. */
    public SessionBuilder allowRead(String prefix) {
        return allowRead(Locations.path(prefix));
    }

    /** Lets plans read and change the tables under a folder. New tables go to the first, unless there is a database. */
    public SessionBuilder allowWrite(Path folder) {
        writable.add(permitted(folder));
        return this;
    }

    /** The same for a path. Under a URL, plans may read and write files, but change no table. */
    public SessionBuilder allowWrite(String prefix) {
        return allowWrite(Locations.path(prefix));
    }

    /** Lets plans change the tables of the database or the connection. */
    public SessionBuilder allowDatabaseWrites() {
        databaseWrites = true;
        return this;
    }

    /** Limits the memory of all the session's queries together. Past it they spill to disk, or fail. */
    public SessionBuilder memoryLimit(long bytes) {
        if (bytes < 1) {
            throw FerryException.usage("the memory limit must be above 0, not " + bytes);
        }
        memoryLimit = bytes;
        return this;
    }

    /** The most threads that a query computes on. The default is one for each processor. */
    public SessionBuilder threads(int count) {
        if (count < 1 || count > MAX_THREADS) {
            throw FerryException.usage("the number of threads must be from 1 to " + MAX_THREADS + ", not " + count);
        }
        threads = count;
        return this;
    }

    /** Fails each run that has not given its last row, or made its changes, so long after it was asked for. */
    public SessionBuilder timeout(Duration limit) {
        if (limit.isNegative() || limit.isZero() || limit.compareTo(MAX_TIMEOUT) > 0) {
            throw FerryException.usage("the timeout must be above 0, and at most " + MAX_TIMEOUT.toDays() + " days");
        }
        timeout = limit;
        return this;
    }

    /** Has the engine estimate how much of each query is done, for {@link Session#progress}. */
    public SessionBuilder trackProgress() {
        tracksProgress = true;
        return this;
    }

    public Session open() {
        if (database != null && attachment != null) {
            throw FerryException.usage("give a database file or a connection, not both");
        }
        Access access = new Access(data, readable, writable);
        RegisteredCode code = new RegisteredCode(plugins, pluginJars);
        EngineSettings settings = new EngineSettings(
                database,
                attachment,
                databaseWrites || (database != null && access.canWrite(database)),
                memoryLimit,
                threads,
                tracksProgress,
                new EngineSettings.Cluster(master, partitions),
                code);
        Engine chosen = Engines.named(engine);
        OpenEngine open = new OpenEngine(
                chosen.name(),
                chosen.open(settings),
                timeout,
                new TableChoices(commonText, texts, states, zones),
                locations);
        if (database != null) {
            open.inputFiles().add(database);
        }
        return new Session(
                new PlanRunner(open, settings, code, new LinkedHashMap<>(tables), new LinkedHashMap<>(sets), access),
                List.copyOf(extensions),
                asWritten);
    }

    private SessionBuilder add(String name, Supplier<Place> table) {
        if (tables.putIfAbsent(name, table) != null) {
            throw FerryException.usage("table " + name + " is given twice; use a folder or a glob for several files");
        }
        return this;
    }

    /** A prefix in a store need not have any object yet, and may be all of one's key. */
    private static Path permitted(Path folder) {
        return Locations.isRemote(folder) ? Access.real(folder) : folder(folder, ErrorKind.USAGE);
    }

    private static Path folder(Path folder, ErrorKind kind) {
        if (!Files.isDirectory(folder)) {
            throw new FerryException(kind, folder + " is not a folder");
        }
        return Access.real(folder);
    }
}
