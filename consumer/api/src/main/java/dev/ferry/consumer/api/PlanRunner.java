package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.internal.remote.FetchingQuery;
import dev.ferry.consumer.api.internal.tables.OpenSets;
import dev.ferry.consumer.api.internal.tables.OpenTables;
import dev.ferry.consumer.api.internal.tables.Place;
import dev.ferry.consumer.api.internal.tables.PlanInputs;
import dev.ferry.consumer.api.internal.tables.SetTable;
import dev.ferry.consumer.api.internal.tables.TableFinder;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.EngineSettings;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.consumer.api.table.Table;
import dev.ferry.consumer.api.table.TableSet;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.types.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Takes bound plans to a session's engine, with the tables that they name. */
record PlanRunner(
        OpenEngine open,
        EngineSettings settings,
        RegisteredCode code,
        Map<String, Supplier<Place>> given,
        Map<String, TableSet> sets,
        Access access) {
    /** In a container, Java reads several files each time that it is asked. */
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    PlanRunner withData(Path folder) {
        return new PlanRunner(
                open, settings, code, given, sets, new Access(folder, access.readable(), access.writable()));
    }

    /** With this table in place of any that has its name. */
    PlanRunner withTable(String name, Table table) {
        Place place = new Place.Given(table);
        Map<String, Supplier<Place>> all = new LinkedHashMap<>(given);
        all.put(name, () -> place);
        return new PlanRunner(open, settings, code, all, sets, access);
    }

    /** A result for each root. */
    List<Result> run(Plan plan) {
        Deadline deadline = open.deadline();
        OpenSets snapshots = snapshots(deadline);
        Runnable release = snapshots.hold();
        try {
            return located(plan, () -> run(plan, snapshots, deadline));
        } finally {
            release.run();
        }
    }

    private List<Result> run(Plan plan, OpenSets snapshots, Deadline deadline) {
        TableFinder finder = finder(snapshots, deadline);
        open.choices().checkNames(finder);
        List<Rel> relations = plan.relations();
        code.check(relations);
        if (changesTables(relations)) {
            for (Rel relation : relations) {
                if (relation instanceof Rel.Change change && !(change instanceof Rel.Sink)) {
                    try {
                        finder.checkMayChange(change.table());
                    } catch (FerryException e) {
                        throw e.in(change);
                    }
                }
            }
            // Once the changes are made, no limit may turn the run into a failure.
            return results(plan, new ChangingRun(plan, this, finder, deadline).run(), Deadline.NONE);
        }
        OpenTables tables = tables(finder, deadline);
        Inputs inputs = findAll(tops(plan), tables);
        List<Query> prepared =
                plan.roots().stream().map(root -> query(root, inputs, tables)).toList();
        deadline.check();
        List<Query> queries = IntStream.range(0, prepared.size())
                .<Query>mapToObj(i -> new OneStateQuery(
                        new OneStateQuery.Prepared(prepared.get(i), tables),
                        () -> prepare(plan.roots().get(i), tables(finder(snapshots, deadline), deadline)),
                        snapshots.hold()))
                .toList();
        return results(plan, queries, deadline);
    }

    OneStateQuery.Prepared prepare(Root root, OpenTables tables) {
        return new OneStateQuery.Prepared(query(root, findAll(List.of(root.input()), tables), tables), tables);
    }

    private Inputs findAll(List<Rel> tops, OpenTables tables) {
        PlanInputs inputs = new PlanInputs(tops, tables, open.engine());
        // A request to a store that has fallen silent cannot be stopped, only left behind.
        return open.hasRemoteTables() || access.hasRemoteFolders()
                ? DeepStack.call(inputs::findAll, tables.deadline()::check)
                : inputs.findAll();
    }

    /** Throws what the engine refuses before it reads a row. */
    void translate(Root root, Inputs inputs, OpenTables tables) {
        if (query(root, inputs, tables) instanceof FetchingQuery remote) {
            remote.translate();
        }
    }

    Query query(Root root, Inputs inputs, OpenTables tables) {
        return query(root.input(), inputs, tables, local -> open.engine().prepare(root, local));
    }

    /** The engine's query, which is made only when it starts if there are remote files to fetch first. */
    Query query(Rel top, Inputs inputs, OpenTables tables, Function<Inputs, Query> prepare) {
        List<Rel.Read> remote = new ArrayList<>();
        for (Rel relation : Walk.relations(List.of(top))) {
            if (relation instanceof Rel.Read read && inputs.of(read).input().isRemote()) {
                remote.add(read);
            }
        }
        String master = settings.cluster().master();
        if (tables.remoteFile().isPresent()
                && open.name().equals("spark")
                && master != null
                && !master.startsWith("local")) {
            throw FerryException.unsupported(
                    "Ferry fetches " + tables.remoteFile().get()
                            + " to this machine, where a cluster cannot read it; leave out --master, or use another engine");
        }
        return remote.isEmpty()
                ? prepare.apply(inputs)
                : new FetchingQuery(top, remote, inputs, prepare, open.engine(), tables.deadline());
    }

    private static List<Rel> tops(Plan plan) {
        return plan.roots().stream().map(Root::input).toList();
    }

    List<String> toSql(Plan plan) {
        TableFinder finder = finder();
        Map<Source.Table, Optional<Place>> known = new HashMap<>();
        Function<Source.Table, Optional<Place>> places = table -> known.computeIfAbsent(table, finder::find);
        return located(plan, () -> {
            if (changesTables(plan.relations())) {
                throw FerryException.unsupported("the plan changes tables, and only queries are shown as SQL");
            }
            OpenTables tables = tables(places, finder, Deadline.NONE);
            Inputs found = new PlanInputs(tops(plan), tables, open.engine());
            Inputs inputs = read -> {
                Optional<List<String>> byName = read.source() instanceof Source.Table table
                        ? places.apply(table).map(SetTable::nameAt).orElse(Optional.of(table.names()))
                        : Optional.empty();
                return byName.map(names ->
                                new Inputs.Found(new Input.Absent("table " + read.source(), names), read.schema()))
                        .orElseGet(() -> found.of(read));
            };
            return plan.roots().stream()
                    .map(root -> query(root, inputs, tables).sql())
                    .toList();
        });
    }

    List<FerryException> check(Plan plan) {
        Deadline deadline = open.deadline();
        OpenSets snapshots = snapshots(deadline);
        Runnable release = snapshots.hold();
        try {
            return new DataCheck(plan, this, finder(snapshots, deadline)).faults();
        } finally {
            release.run();
        }
    }

    /** With {@code whole}, no column may be ambiguous. Without, only a query that uses such a column is refused. */
    Schema schema(Source source, boolean whole) {
        OpenTables tables = tables(open.deadline());
        return tables.stored(source).map(open.engine()::schema).orElseGet(() -> {
            Table table = tables.table(source);
            if (whole) {
                table.checkUnambiguous();
            }
            return table.schema();
        });
    }

    /** A table that cannot be opened has none here, and is reported when the plan runs. */
    Set<String> zones(Source source) {
        OpenTables tables = tables(open.deadline());
        try {
            return tables.stored(source).isPresent()
                    ? Set.of()
                    : tables.table(source).zones();
        } catch (FerryException missing) {
            return Set.of();
        }
    }

    TableFinder finder() {
        return finder(Deadline.NONE);
    }

    private TableFinder finder(Deadline deadline) {
        return finder(snapshots(deadline), deadline);
    }

    private TableFinder finder(OpenSets snapshots, Deadline deadline) {
        return new TableFinder(given, snapshots, access, open.engine(), deadline);
    }

    private OpenSets snapshots(Deadline deadline) {
        String master = settings.cluster().master();
        boolean engineIsHere = master == null ? settings.attachment() == null : master.startsWith("local");
        return new OpenSets(sets, engineIsHere, deadline);
    }

    OpenTables tables(Deadline deadline) {
        return tables(finder(deadline), deadline);
    }

    private OpenTables tables(TableFinder finder, Deadline deadline) {
        return tables(finder::find, finder, deadline);
    }

    /** The finder words the error for a table that is not among these. */
    OpenTables tables(Function<Source.Table, Optional<Place>> places, TableFinder finder, Deadline deadline) {
        return new OpenTables(
                table -> places.apply(table).orElseThrow(() -> finder.missing(table)),
                open.choices(),
                access,
                open.inputFiles(),
                Objects.requireNonNullElse(settings.threads(), PROCESSORS),
                deadline);
    }

    static boolean changesTables(List<Rel> relations) {
        return relations.stream().anyMatch(Rel.Change.class::isInstance);
    }

    private List<Result> results(Plan plan, List<Query> queries, Deadline deadline) {
        return IntStream.range(0, queries.size())
                .mapToObj(i -> open.result(plan.roots().get(i).schema(), queries.get(i), plan, deadline))
                .toList();
    }

    private static <T> T located(Plan plan, Supplier<T> work) {
        try {
            return DeepStack.call(work);
        } catch (FerryException e) {
            throw plan.locate(e);
        }
    }
}
