package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.internal.text.TextSettings;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.consumer.api.table.AsOf;
import dev.ferry.consumer.api.table.Location;
import dev.ferry.consumer.api.table.Table;
import dev.ferry.consumer.api.table.TableSource;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables of one run. Each is opened once, so that all of its reads see the same state. */
public final class OpenTables {
    private final Function<Source.Table, Place> places;
    private final Choices choices;
    private final Access access;
    private final Set<Path> filesRead;
    private final int threads;
    private final Deadline deadline;
    private final Map<Source, Place> found = new HashMap<>();
    private final Map<Source, Table> opened = new ConcurrentHashMap<>();
    private volatile @Nullable Path remoteFile;

    /** How the user wants a source read. */
    public interface Choices {
        TextSettings text(Source source);

        Optional<AsOf> state(Source source);

        Optional<ZoneId> writerZone(Source source);
    }

    /** Looked for when the first file is opened, and no sooner. */
    private static final class Sources {
        static final List<TableSource> ALL =
                ServiceLoader.load(TableSource.class, TableSource.class.getClassLoader()).stream()
                        .map(ServiceLoader.Provider::get)
                        .toList();
    }

    /** Adds each file that it finds to {@code filesRead}. */
    public OpenTables(
            Function<Source.Table, Place> places,
            Choices choices,
            Access access,
            Set<Path> filesRead,
            int threads,
            Deadline deadline) {
        this.places = places;
        this.choices = choices;
        this.access = access;
        this.filesRead = filesRead;
        this.threads = threads;
        this.deadline = deadline;
    }

    public Deadline deadline() {
        return deadline;
    }

    static String label(Source source) {
        return source instanceof Source.LocalFiles ? "the plan's file" : "table " + source;
    }

    /** The source as a table of the engine's, if it is one. */
    public Optional<Input.Stored> stored(Source source) {
        if (!(source instanceof Source.Table name && place(name) instanceof Place.Stored stored)) {
            return Optional.empty();
        }
        if (choices.state(source).isPresent()) {
            throw noHistory(source);
        }
        if (choices.writerZone(source).isPresent()) {
            throw needsNoZone(source);
        }
        return Optional.of(new Input.Stored(label(source), stored.names()));
    }

    /** Any source that is not {@link #stored}. */
    public Table table(Source source) {
        Table table = opened.get(source);
        if (table == null) {
            Table latest = inWritersZone(source, open(source));
            table = state(source)
                    .map(state -> latest.asOf(state).orElseThrow(() -> noHistory(source)))
                    .orElse(latest);
            opened.put(source, table);
        }
        return table;
    }

    private Table inWritersZone(Source source, Table table) {
        return choices.writerZone(source)
                .map(zone -> table.writtenIn(zone).orElseThrow(() -> needsNoZone(source)))
                .orElse(table);
    }

    private static FerryException needsNoZone(Source source) {
        return FerryException.usage(
                "a writer's zone is given for " + label(source) + ", but only Delta tables take one");
    }

    private Optional<AsOf> state(Source source) {
        if (!(source instanceof Source.Iceberg table)) {
            return choices.state(source);
        }
        return Optional.ofNullable(table.snapshotId())
                .<AsOf>map(AsOf.Version::new)
                .or(() -> Optional.ofNullable(table.snapshotTime()).map(AsOf.Time::new));
    }

    private static FerryException noHistory(Source source) {
        return FerryException.usage(
                "an older state is asked for " + label(source) + ", but only Delta and Iceberg tables keep those");
    }

    /** Throws unless the tables are still as they were opened. */
    public void checkUnchanged() {
        opened.values().forEach(Table::checkUnchanged);
    }

    /** Notes the source's files as read, and opens none. One that cannot be found has none. */
    public void note(Source source) {
        try {
            files(source);
        } catch (FerryException reportedWhenItIsRead) {
            // Only a run needs the source.
        }
    }

    /** Of any source but a plan's own list of files. */
    private Place place(Source source) {
        return found.computeIfAbsent(
                source,
                unused -> source instanceof Source.Iceberg table
                        ? PlanFiles.find(table, access)
                        : places.apply((Source.Table) source));
    }

    private List<DataFile> files(Source source) {
        List<DataFile> files = source instanceof Source.LocalFiles local
                ? local.items().stream()
                        .flatMap(item -> PlanFiles.find(item, access).stream())
                        .toList()
                : place(source) instanceof Place.InFiles inFiles ? inFiles.files() : List.of();
        files.forEach(file -> noteRead(file.path()));
        return files;
    }

    private void noteRead(Path file) {
        filesRead.add(file);
        if (Locations.isRemote(file)) {
            remoteFile = file;
        }
    }

    /** One of the files that are not on this machine, if a table has any. */
    public Optional<Path> remoteFile() {
        return Optional.ofNullable(remoteFile);
    }

    private Table open(Source source) {
        String label = label(source);
        Place place = source instanceof Source.LocalFiles ? null : place(source);
        if (place instanceof Place.Given given) {
            return given.table();
        }
        List<DataFile> files = files(source);
        if (place instanceof Place.InFiles inFiles) {
            Path location = inFiles.location();
            Optional<Table> other = ofOtherSource(label, location);
            if (other.isPresent()) {
                return other.get();
            }
            LakeFolders.refuse(location, inFiles.paths());
            if (files.isEmpty()) {
                throw FerryException.missingInput(label + " has no data: there is no "
                        + (Files.isDirectory(location) ? "data file in " : "file ") + location);
            }
        }
        return new FileTable(label, files, choices.text(source), threads, deadline);
    }

    private Optional<Table> ofOtherSource(String label, Path path) {
        Path own = LakeFolders.place(Access.real(path));
        Location location = new Location(
                label,
                path,
                file -> {
                    Path real = Access.real(file);
                    noteRead(real.startsWith(own) ? real : access.checkRead(file));
                    return real;
                },
                deadline);
        return Sources.ALL.stream()
                .flatMap(source -> source.open(location).stream())
                .findFirst();
    }
}
