package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.internal.io.FolderLocks;
import dev.ferry.consumer.api.internal.text.TextBytes;
import dev.ferry.consumer.api.internal.text.TextFile;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.consumer.api.spi.RemotePath;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks a table's name up among the given tables, then in the database, and then in the data folder. The sets of tables rank with the last two, so a name that is in both is ambiguous. */
public final class TableFinder {
    private final Map<String, Supplier<Place>> given;
    private final OpenSets sets;
    private final Access access;
    private final EngineSession engine;
    private final Deadline deadline;
    private final Map<Place, List<String>> foundByLastName = new HashMap<>();
    private @Nullable List<List<String>> stored;

    public TableFinder(
            Map<String, Supplier<Place>> given, OpenSets sets, Access access, EngineSession engine, Deadline deadline) {
        this.sets = sets;
        this.deadline = deadline;
        this.given = given;
        this.access = access;
        this.engine = engine;
    }

    /** The table at a file, folder or glob that the user gave. */
    public static Place.InFiles at(Path location) {
        return at(location, Access::real, Deadline.NONE);
    }

    private static Place.InFiles at(Path location, UnaryOperator<Path> real, Deadline deadline) {
        Path now = location instanceof RemotePath remote ? remote.lookedUp() : location;
        return new Place.InFiles(now, FileFinder.find(now, real, deadline));
    }

    /** Forgets the database's tables, after a change to them. */
    public void refresh() {
        stored = null;
    }

    public Optional<Place> find(Source.Table table) {
        Optional<Place> found = given(table.toString()).or(() -> anywhere(table));
        if (found.isPresent() || table.names().size() == 1 || sets.setOf(table).isPresent()) {
            return found;
        }
        // Producers put their own catalog before the name, which files do not have.
        found = given(table.name()).or(() -> inFolders(List.of(table.name())));
        found.ifPresent(match -> {
            List<String> other = foundByLastName.putIfAbsent(match, table.names());
            if (other != null && !String.join(".", other).equalsIgnoreCase(table.toString())) {
                throw ambiguous(table.name(), List.of(String.join(".", other), table.toString()));
            }
        });
        return found;
    }

    private Optional<Place> anywhere(Source.Table table) {
        Optional<Place> near = stored(table).or(() -> inFolders(table.names()));
        List<List<String>> inSets = sets.find(table);
        if (inSets.isEmpty()) {
            return near;
        }
        if (inSets.size() == 1 && near.isEmpty()) {
            return Optional.of(sets.place(inSets.get(0)));
        }
        Stream<String> nearby = near.stream()
                .map(place ->
                        place instanceof Place.InFiles files ? files.location().toString() : "the database's own");
        throw FerryException.missingInput("table " + table + " could be any of "
                + Columns.list(Stream.concat(inSets.stream().map(names -> String.join(".", names)), nearby)
                        .toList())
                + "; use its whole name" + (near.isEmpty() ? "" : ", or choose a file with --table NAME=PATH"));
    }

    /** Throws if the name is that of a table in a set, or would be. */
    public void checkMayChange(Source.Table table) {
        if (sets.setOf(table).isPresent()
                || SetTable.nameAt(find(table).orElse(null)).isPresent()) {
            throw FerryException.notAllowed(
                    "the plan changes table " + table + ", and Ferry only reads a database over JDBC");
        }
    }

    /** The tables that there are, those of a database under their whole names. Hidden files are left out. */
    public List<Source.Table> tables() {
        Set<List<String>> names = new LinkedHashSet<>();
        given.keySet().forEach(name -> names.add(List.of(name)));
        int parts = storedTables().stream().mapToInt(List::size).max().orElse(0);
        storedTables().stream().filter(whole -> whole.size() == parts).forEach(names::add);
        sets.names().forEach(names::add);
        for (Path folder : access.tableFolders()) {
            for (Path entry : FileFinder.entries(folder)) {
                String name = Files.isDirectory(entry) ? entry.getFileName().toString() : FileFormats.tableName(entry);
                if (name != null && !name.startsWith(".") && holdsData(entry)) {
                    names.add(List.of(name));
                }
            }
        }
        return names.stream().map(Source.Table::new).toList();
    }

    private boolean holdsData(Path entry) {
        try {
            access.checkRead(entry);
            return LakeFolders.formatOf(entry).isPresent()
                    || at(entry, access::checkRead, deadline).paths().stream().anyMatch(FileFormats::isData);
        } catch (FerryException unreadable) {
            return false;
        }
    }

    /** The real paths of the files behind a source, without opening them. */
    public List<Path> files(Source source) {
        if (source instanceof Source.LocalFiles local) {
            return local.items().stream()
                    .flatMap(item -> PlanFiles.find(item, access).stream().map(DataFile::path))
                    .toList();
        }
        if (source instanceof Source.Iceberg table) {
            return PlanFiles.find(table, access).paths();
        }
        return find((Source.Table) source).orElse(null) instanceof Place.InFiles table ? table.paths() : List.of();
    }

    /** Where the given tables were said to be. */
    public Stream<Path> locations() {
        return given.values().stream()
                .map(Supplier::get)
                .flatMap(table -> table instanceof Place.InFiles files
                        ? Stream.concat(Stream.of(files.location()), files.paths().stream())
                        : Stream.empty());
    }

    public FerryException missing(Source.Table table) {
        Optional<String> set = sets.setOf(table);
        if (set.isPresent()) {
            return FerryException.missingInput("there is no table " + table + " (tables found: "
                    + Columns.list(sets.shownNames(set.get()).toList()) + ")");
        }
        Set<String> known = new TreeSet<>(given.keySet());
        sets.names().forEach(names -> known.add(String.join(".", names)));
        storedTables().forEach(names -> known.add(names.get(names.size() - 1)));
        for (Path folder : access.tableFolders()) {
            FileFinder.entries(folder).stream()
                    .flatMap(entry -> Stream.ofNullable(
                            LakeFolders.formatOf(entry).isPresent()
                                    ? entry.getFileName().toString()
                                    : FileFormats.tableName(entry)))
                    .forEach(known::add);
        }
        return FerryException.missingInput("there is no table " + table
                + (access.data() == null ? "" : " in " + access.data()) + " (tables found: "
                + Columns.list(List.copyOf(known)) + "); give --data DIR, or --table " + table + "=PATH");
    }

    private Optional<Place> given(String name) {
        List<String> names = List.copyOf(given.keySet());
        return only(name, names, Function.identity(), Function.identity())
                .map(match -> Objects.requireNonNull(given.get(match)).get());
    }

    private Optional<Place> stored(Source.Table table) {
        List<List<String>> all = storedTables();
        if (all.isEmpty()) {
            return Optional.empty();
        }
        int parts = table.names().size();
        Function<List<String>, String> shown = names -> String.join(".", names);
        Function<List<String>, String> key =
                names -> String.join("\0", names.subList(names.size() - parts, names.size()));
        String sought = key.apply(table.names());
        List<List<String>> whole =
                all.stream().filter(names -> names.size() == parts).toList();
        return only(sought, whole, key, shown)
                .or(() -> only(
                        sought,
                        all.stream().filter(names -> names.size() > parts).toList(),
                        key,
                        shown))
                .map(names -> engine.linked(names)
                        .map(linked -> sets.place(names, linked))
                        .orElseGet(() -> new Place.Stored(names)));
    }

    private List<List<String>> storedTables() {
        if (stored == null) {
            stored = engine.storedTables();
        }
        return stored;
    }

    /**
     * Names are compared with a folder's entries, so none can lead out of it. Only one with a data file's extension is a
     * path, under the rules for the files that a plan names.
     */
    private Optional<Place> inFolders(List<String> names) {
        for (Path folder : access.tableFolders()) {
            FolderLocks.settle(folder, deadline);
            Optional<Path> entry = entry(folder, String.join(".", names));
            if (entry.isEmpty() && names.size() > 1) {
                entry = Optional.of(folder);
                for (String name : names) {
                    entry = entry.filter(Files::isDirectory).flatMap(parent -> entry(parent, name));
                }
            }
            if (entry.isPresent()) {
                return Optional.of(at(entry.get(), access::checkRead, deadline));
            }
        }
        if (names.size() == 1 && PlanFiles.isPath(names.get(0))) {
            Place.InFiles table = at(PlanFiles.readable(names.get(0), access), access::checkRead, deadline);
            return table.files().isEmpty() ? Optional.empty() : Optional.of(table);
        }
        if (names.stream().anyMatch(name -> name.contains("/") || name.equals(".."))) {
            throw FerryException.notAllowed("the table name " + Locations.withoutSecrets(String.join(".", names))
                    + " is a path, and a plan reads only the tables that it is given; use --table NAME=PATH");
        }
        return Optional.empty();
    }

    private Optional<Path> entry(Path folder, String name) {
        Function<Path, String> key = path -> Files.isDirectory(path)
                ? path.getFileName().toString()
                : Objects.requireNonNullElse(FileFormats.tableName(path), "/");
        String start = name.toLowerCase(Locale.ROOT);
        List<Path> candidates = FileFinder.entries(folder).stream()
                .filter(path ->
                        path.getFileName().toString().toLowerCase(Locale.ROOT).startsWith(start))
                .toList();
        Optional<Path> entry = only(name, candidates, key, Path::toString)
                .or(() -> only(
                        name,
                        candidates.stream().filter(this::isLastResort).toList(),
                        FileFormats::stem,
                        Path::toString));
        entry.ifPresent(access::checkRead);
        return entry;
    }

    /** A file that may be a plan is a table only if it holds an array. One in another format is found to be refused. */
    private boolean isLastResort(Path file) {
        if (!Files.isRegularFile(file) || !FileFormats.extension(file).equals("json")) {
            return Files.isRegularFile(file) && FileFormats.other(file, "").isPresent();
        }
        try {
            Path real = access.checkRead(file);
            return TextFile.startsAnArray(
                    TextBytes.of(FileVersion.of(real), FileFormats.compression(FileFormats.magic(real)), null));
        } catch (IOException | FerryException unreadable) {
            return false;
        }
    }

    private static <T> Optional<T> only(
            String name, List<T> candidates, Function<T, String> key, Function<T, String> shown) {
        List<String> keys = new ArrayList<>();
        for (T candidate : candidates) {
            keys.add(key.apply(candidate));
        }
        List<Integer> found = new Names(keys).find(name);
        if (found.size() > 1) {
            throw ambiguous(
                    name.replace('\0', '.'),
                    found.stream().map(candidates::get).map(shown).toList());
        }
        return found.isEmpty() ? Optional.empty() : Optional.of(candidates.get(found.get(0)));
    }

    private static FerryException ambiguous(String name, List<String> candidates) {
        return FerryException.missingInput(
                "table " + name + " could be any of " + Columns.list(candidates) + "; choose with --table NAME=PATH");
    }
}
