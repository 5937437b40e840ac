package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.internal.io.FolderLocks;
import dev.ferry.consumer.api.internal.io.OutputFile;
import dev.ferry.consumer.api.internal.tables.OpenTables;
import dev.ferry.consumer.api.internal.tables.Place;
import dev.ferry.consumer.api.internal.tables.PlanInputs;
import dev.ferry.consumer.api.internal.tables.TableFinder;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.EngineSettings;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.consumer.api.spi.Transaction;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Rewriter;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a plan that changes tables: its roots in order, each seeing the changes before it, and then one commit. */
final class ChangingRun {
    private final Plan plan;
    private final PlanRunner runner;
    private final OpenEngine open;
    private final EngineSettings settings;
    private final TableFinder finder;
    private final Access access;
    private final FileChanges files;
    private final FileSinks sinks;
    private final Deadline deadline;
    private final IdentityHashMap<Rel, HeldRows> outputs = new IdentityHashMap<>();
    private @Nullable Transaction transaction;

    ChangingRun(Plan plan, PlanRunner runner, TableFinder finder, Deadline deadline) {
        this.plan = plan;
        this.runner = runner;
        this.open = runner.open();
        this.settings = runner.settings();
        this.finder = finder;
        this.access = runner.access();
        this.deadline = deadline;
        this.files = new FileChanges(this, finder, access);
        this.sinks = new FileSinks(open, access);
    }

    List<Query> run() {
        Rewriter changes = new Rewriter() {
            @Override
            protected Rel replace(Rel relation) {
                return relation instanceof Rel.Change change ? make(change) : relation;
            }
        };
        FolderLocks locks = FolderLocks.of(foldersToLock(), deadline);
        try (locks;
                files;
                sinks) {
            List<Query> results = new ArrayList<>();
            for (Root root : plan.roots()) {
                Rel rest = changes.rewrite(root.input());
                HeldRows made = outputs.get(rest);
                results.add(
                        made != null
                                ? new HeldRows(root.schema(), made.rows(), open.engine())
                                : collect(new Root(rest, root.schema())));
            }
            deadline.check();
            sinks.checkAgain(files.changed());
            if (transaction != null) {
                transaction.commit();
            }
            OutputFile.commit(Stream.concat(files.staged(), sinks.staged()).toList(), files.dropped());
            open.inputFiles().addAll(files.changed());
            return results;
        } finally {
            if (transaction != null) {
                transaction.close();
            }
        }
    }

    /** Those of the file tables that the plan may change. Another process may create or drop one until then. */
    private List<Path> foldersToLock() {
        List<Path> folders = new ArrayList<>();
        for (Rel relation : plan.relations()) {
            if (relation instanceof Rel.Sink sink) {
                try {
                    Optional.ofNullable(sinks.target(sink).getParent()).ifPresent(folders::add);
                } catch (FerryException e) {
                    throw e.in(sink);
                }
            } else if (relation instanceof Rel.Change change) {
                int before = folders.size();
                Place place = finder.find(change.table()).orElse(null);
                if (place instanceof Place.InFiles table && Files.isRegularFile(table.location())) {
                    folders.add(
                            Objects.requireNonNull(Access.real(table.location()).getParent()));
                } else if (place == null && !createsInDatabase()) {
                    access.writable().stream().limit(1).forEach(folders::add);
                }
                if (folders.size() > before && Locations.isRemote(folders.get(before))) {
                    throw FerryException.unsupported(
                                    "the plan changes table " + change.table() + " in " + folders.get(before)
                                            + ", but an object store has no locks to keep other writers off; use COPY TO or --output")
                            .in(change);
                }
            }
        }
        OutputFile.checkIsAlone(folders);
        boolean onlyOneFile = folders.size() == 1
                && plan.relations().stream()
                        .anyMatch(relation -> relation instanceof Rel.Sink sink && sink.partitioning() == null);
        return onlyOneFile
                ? List.of()
                : folders.stream()
                        .filter(folder ->
                                !Locations.isRemote(folder) && access.canWrite(folder) && Files.isDirectory(folder))
                        .toList();
    }

    private boolean createsInDatabase() {
        return (settings.database() != null || settings.attachment() != null)
                && (settings.writable() || access.writable().isEmpty());
    }

    HeldRows collect(Root root) {
        return collect(root.schema(), query(root));
    }

    /** Writes the rows as Parquet, to a path at which there is no file. */
    void export(Root root, Path file) {
        try (Result result = prepare(root)) {
            result.writeTo(file, Format.PARQUET);
        }
    }

    private Result prepare(Root root) {
        return result(root.schema(), query(root));
    }

    private List<Path> filesOf(Source source) {
        if (source instanceof Source.Table table) {
            return files.find(table).orElse(null) instanceof Place.InFiles found ? found.paths() : List.of();
        }
        return finder.files(source);
    }

    private Query query(Root root) {
        sinks.checkReads(root.input(), this::filesOf);
        return new OneStateQuery(runner.prepare(root, tables()), () -> runner.prepare(root, tables()));
    }

    private Result result(Schema schema, Query query) {
        Result result = open.result(schema, query, plan, deadline);
        try {
            deadline.check();
        } catch (FerryException e) {
            result.close();
            throw e;
        }
        return result;
    }

    Schema schema(Source.Table table) {
        return tables().table(table).schema();
    }

    /** Makes the change, and gives a relation that stands for its output. */
    private Rel make(Rel.Change change) {
        try {
            HeldRows output = change instanceof Rel.Sink sink ? toFile(sink) : toTable(change);
            Rel relation = output.asInput().asVirtualTable();
            outputs.put(relation, output);
            return relation;
        } catch (FerryException e) {
            throw e.in(change);
        }
    }

    private HeldRows toFile(Rel.Sink sink) {
        if (transaction != null) {
            throw mixed();
        }
        sinks.stage(sink, () -> prepare(new Root(sink.input(), sink.schema())));
        return new HeldRows(sink.schema(), List.of(), open.engine());
    }

    private static FerryException mixed() {
        return FerryException.unsupported(
                "the plan changes both a database and files, which cannot be done in one transaction");
    }

    private HeldRows toTable(Rel.Change change) {
        Place existing = files.find(change.table()).orElse(null);
        boolean stored = existing == null ? createsInDatabase() : existing instanceof Place.Stored;
        if (stored ? files.any() || sinks.any() : transaction != null) {
            throw mixed();
        }
        return stored
                ? inDatabase(change, (Place.Stored) existing)
                : new HeldRows(change.schema(), files.make(change, existing), open.engine());
    }

    private HeldRows inDatabase(Rel.Change change, Place.@Nullable Stored existing) {
        if (!settings.writable()) {
            throw FerryException.notAllowed("the plan changes table " + change.table()
                    + ", but the database is read-only; permit that with --allow-write and the database's folder");
        }
        if (!Preconditions.needsWork(change, existing != null, finder)) {
            return new HeldRows(change.schema(), List.of(), open.engine());
        }
        if (transaction == null) {
            transaction = open.engine().begin();
        }
        Input.Stored table = existing == null ? null : new Input.Stored("table " + change.table(), existing.names());
        OpenTables tables = tables();
        Inputs inputs = new PlanInputs(List.of(change), tables, open.engine());
        Transaction begun = transaction;
        HeldRows output = collect(
                change.schema(), runner.query(change, inputs, tables, local -> begun.prepare(change, table, local)));
        tables.checkUnchanged();
        finder.refresh();
        return output;
    }

    private HeldRows collect(Schema schema, Query query) {
        try (Result result = result(schema, query)) {
            return new HeldRows(
                    schema, result.toList().stream().map(Row::values).toList(), open.engine());
        }
    }

    private OpenTables tables() {
        return runner.tables(files::find, finder, deadline);
    }
}
