package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.io.OutputFile;
import dev.ferry.consumer.api.internal.parquet.Footer;
import dev.ferry.consumer.api.internal.tables.DataFile;
import dev.ferry.consumer.api.internal.tables.LakeFolders;
import dev.ferry.consumer.api.internal.tables.Place;
import dev.ferry.consumer.api.internal.tables.TableFinder;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Names;
import dev.ferry.plans.types.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes tables that are one Parquet file. Each change is a query for the table's next contents, so any engine can
 * make it. New contents are staged beside the file, and renamed over it when the whole plan has succeeded.
 */
final class FileChanges implements AutoCloseable {
    private static final Pattern FILE_NAME = Pattern.compile("[^./\\\\\\p{Cntrl}][^/\\\\\\p{Cntrl}]{0,199}");
    private static final String EXTENSION = ".parquet";

    private final ChangingRun run;
    private final TableFinder finder;
    private final Access access;
    private final List<OutputFile> opened = new ArrayList<>();
    /** The next contents of each changed file; empty where it is dropped. */
    private final Map<Path, Optional<OutputFile>> pending = new LinkedHashMap<>();
    /** The tables that exist only while the plan runs: those it made, and rows that it must compute once. */
    private final Map<Source.Table, Path> created = new LinkedHashMap<>();

    FileChanges(ChangingRun run, TableFinder finder, Access access) {
        this.run = run;
        this.finder = finder;
        this.access = access;
    }

    boolean any() {
        return !pending.isEmpty();
    }

    /** The table as the changes so far have left it. */
    Optional<Place> find(Source.Table name) {
        List<Source.Table> made = List.copyOf(created.keySet());
        List<Integer> match =
                new Names(made.stream().map(Source.Table::toString).toList()).find(name.toString());
        if (match.size() == 1) {
            Path file = Objects.requireNonNull(created.get(made.get(match.get(0))));
            return current(new Place.InFiles(file));
        }
        return finder.find(name)
                .flatMap(table -> table instanceof Place.InFiles files ? current(files) : Optional.of(table));
    }

    private Optional<Place> current(Place.InFiles table) {
        List<DataFile> files = table.files().stream()
                .flatMap(file -> pending.containsKey(file.path())
                        ? pending.get(file.path()).map(next -> file.at(next.staged())).stream()
                        : Stream.of(file))
                .toList();
        return files.isEmpty() && !table.files().isEmpty()
                ? Optional.empty()
                : Optional.of(new Place.InFiles(table.location(), files));
    }

    /** Stages the change, and gives its output. */
    List<List<@Nullable Object>> make(Rel.Change change, @Nullable Place existing) {
        Path target = target(change.table(), existing);
        if (!Preconditions.needsWork(change, existing != null, finder)) {
            return List.of();
        }
        if (change instanceof Rel.Ddl ddl) {
            define(ddl, target);
            return List.of();
        }
        if (change instanceof Rel.Update update) {
            Rel table = whole(update.table(), update.tableSchema());
            List<List<@Nullable Object>> count =
                    run.collect(new Root(NextContents.count(table, update))).rows();
            stage(target, NextContents.updated(table, update), update.tableSchema());
            return count;
        }
        return write((Rel.Write) change, target, existing != null);
    }

    private List<List<@Nullable Object>> write(Rel.Write write, Path target, boolean exists) {
        if (write.operation() == Rel.Write.Operation.UPDATE) {
            throw FerryException.unsupported(
                    "a write that updates finds rows by their primary key, and a file has none; use an update relation");
        }
        Rel rows = write.returnsRows() ? computedOnce(write, target) : write.input();
        Rel changed = rows;
        Rel next = rows;
        Schema schema = write.schema();
        if (write.operation() == Rel.Write.Operation.DELETE) {
            Rel table = whole(write.table(), write.schema());
            changed = NextContents.matching(table, rows, JoinType.LEFT_SEMI);
            next = NextContents.matching(table, rows, JoinType.LEFT_ANTI);
        } else if (exists
                && (write.operation() == Rel.Write.Operation.INSERT || write.ifExists() == Rel.Write.IfExists.APPEND)) {
            schema = withOthers(write, run.schema(write.table()));
            next = NextContents.appended(
                    whole(write.table(), schema), rows, write.schema().names());
        }
        List<List<@Nullable Object>> output =
                write.returnsRows() ? run.collect(new Root(changed)).rows() : List.of();
        stage(target, next, schema);
        return output;
    }

    /** The table's columns in its own order, where the write names only some of them. */
    private static Schema withOthers(Rel.Write write, Schema actual) {
        List<String> given = write.schema().names();
        if (!actual.names().containsAll(given) || Set.copyOf(given).size() < given.size()) {
            return write.schema();
        }
        return new Schema(actual.fields().stream()
                .map(field -> given.contains(field.name()) ? write.schema().field(given.indexOf(field.name())) : field)
                .toList());
    }

    private void define(Rel.Ddl ddl, Path target) {
        if (ddl.view()
                || ddl.action() == Rel.Ddl.Action.ALTER
                || ddl.defaults().stream().anyMatch(value -> value.value() != null)) {
            throw FerryException.unsupported("a file holds no view and no defaults, and is not altered; use --db");
        }
        if (ddl.action() == Rel.Ddl.Action.DROP || ddl.action() == Rel.Ddl.Action.DROP_IF_EXISTS) {
            pending.put(target, Optional.empty());
        } else {
            stage(target, new Rel.VirtualTable(List.of(), ddl.tableSchema()), ddl.tableSchema());
        }
    }

    private Path target(Source.Table name, @Nullable Place existing) {
        if (existing instanceof Place.Given) {
            throw FerryException.notAllowed("the plan changes table " + name + ", which is the caller's own rows");
        }
        if (existing instanceof Place.InFiles files) {
            LakeFolders.refuseWriting(files.location());
        }
        if (access.writable().isEmpty()) {
            throw FerryException.notAllowed("the plan changes table " + name + "; permit that with --allow-write DIR");
        }
        if (existing == null && !FILE_NAME.matcher(name.toString()).matches()) {
            throw FerryException.notAllowed("the table name " + name + " cannot be the name of a file");
        }
        Path location = existing instanceof Place.InFiles files
                ? files.location()
                : access.writable().get(0).resolve(name + EXTENSION);
        if (!access.canWrite(location)) {
            throw FerryException.notAllowed(
                    "the plan changes " + location + "; permit its folder with --allow-write DIR");
        }
        if (existing instanceof Place.InFiles files
                && (files.files().size() != 1
                        || !location.toString().toLowerCase(Locale.ROOT).endsWith(EXTENSION)
                        || !(Files.isRegularFile(location) || pending.containsKey(location)))) {
            throw FerryException.unsupported("table " + name + " is " + location
                    + ", and only a table in one Parquet file or in a database can be changed");
        }
        if (existing == null) {
            LakeFolders.refuseWriting(location);
            created.put(name, Access.real(location));
        }
        return Access.real(location);
    }

    /** Throws what an update or a write that keeps the table's rows would, if the table has these columns. */
    static void checkColumns(Rel.Change change, Schema actual) {
        Schema planned = change instanceof Rel.Write write
                ? write.operation() == Rel.Write.Operation.DELETE ? write.schema() : withOthers(write, actual)
                : ((Rel.Update) change).tableSchema();
        checkAlike(change.table(), actual, planned);
    }

    private static void checkAlike(Source.Table name, Schema actual, Schema planned) {
        if (!actual.names().equals(planned.names())
                || !IntStream.range(0, actual.size())
                        .allMatch(i -> Footer.storedAlike(actual.type(i), planned.type(i)))) {
            throw FerryException.unsupported("table " + name + " has the columns " + actual + ", and rewriting its file"
                    + " with the plan's " + planned + " would change them; declare the table as it is");
        }
    }

    /** A read of the table, which must lose nothing when it is written back with the plan's columns. */
    private Rel whole(Source.Table name, Schema planned) {
        checkAlike(name, run.schema(name), planned);
        Place.InFiles place = (Place.InFiles) find(name).orElseThrow();
        for (Footer.Column column : Footer.of(version(place.paths().get(0))).columns()) {
            boolean duration = column.encoding() == Input.Parquet.Encoding.DURATION;
            if (duration || column.encoding() == Input.Parquet.Encoding.WIDE_DECIMAL) {
                throw FerryException.unsupported("column " + column.name() + " of table " + name + " holds "
                        + (duration ? "durations" : "decimals of more than 38 digits")
                        + ", which rewriting its file would change");
            }
        }
        return new Rel.Read(name, planned.nullable());
    }

    private static FileVersion version(Path file) {
        try {
            return FileVersion.of(file);
        } catch (IOException e) {
            throw IoErrors.reading(file, e);
        }
    }

    /** The rows are both written and returned, and a second computation could give others. */
    private Rel computedOnce(Rel.Write write, Path beside) {
        OutputFile file = export(beside, write.input(), write.schema());
        Source.Table name = new Source.Table(List.of(file.staged().toString()));
        created.put(name, file.staged());
        return new Rel.Read(name, write.schema().nullable());
    }

    private void stage(Path target, Rel rows, Schema schema) {
        pending.put(target, Optional.of(export(target, rows, schema)));
    }

    private OutputFile export(Path target, Rel rows, Schema schema) {
        OutputFile file = new OutputFile(target);
        opened.add(file);
        try {
            run.export(new Root(rows, schema.nullable()), file.staged());
        } catch (FerryException e) {
            throw file.named(e);
        }
        return file;
    }

    Set<Path> changed() {
        return pending.keySet();
    }

    Stream<OutputFile> staged() {
        return pending.values().stream().flatMap(Optional::stream);
    }

    List<Path> dropped() {
        return pending.entrySet().stream()
                .filter(change -> change.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .toList();
    }

    @Override
    public void close() {
        opened.forEach(OutputFile::close);
    }
}
