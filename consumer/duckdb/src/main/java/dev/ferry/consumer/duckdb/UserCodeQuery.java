package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Profile;
import dev.ferry.consumer.api.code.UserCode;
import dev.ferry.consumer.api.output.RowFile;
import dev.ferry.consumer.api.output.Scratch;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.consumer.sql.Scan;
import dev.ferry.consumer.sql.Scans;
import dev.ferry.consumer.sql.Template;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.UserFunctions;
import dev.ferry.plans.model.Walk;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A root that calls the user's code, or reads many rows that are in Java's memory. Its {@link Stages} run one after another, so one connection is enough: DuckDB
 * sorts a transform's input, Java holds one partition of it at a time, and the output waits on disk.
 */
final class UserCodeQuery implements Query {
    /** Fewer rows are written into the SQL, which for them is faster. */
    private static final int MANY_ROWS = 1000;

    private final Database database;
    private final UserCode code;
    private final Supplier<InputScans> tables;
    private final Inputs sources;
    private final Root root;
    private final Callbacks callbacks = new Callbacks();
    private final IdentityHashMap<Rel, Scan> staged = new IdentityHashMap<>();
    private final List<Stages.Stage> stages;
    private final List<Query> queries = new ArrayList<>();
    private final List<RowFile> files = new ArrayList<>();
    private final Query last;
    private @Nullable Scratch scratch;
    private volatile boolean cancelled;

    UserCodeQuery(Database database, UserCode code, Supplier<InputScans> tables, Inputs sources, Root root) {
        this.sources = sources;
        this.root = root;
        this.database = database;
        this.code = code;
        this.tables = tables;
        Stages cut = new Stages(root.input());
        stages = cut.stages();
        for (Stages.Stage stage : stages) {
            int index = queries.size();
            queries.add(prepare(new Root(stage.query())));
            try {
                staged.put(
                        stage.read(),
                        callbacks.rows(
                                stage.read().schema(),
                                () -> files.get(index).rows(),
                                () -> files.get(index).open()));
            } catch (FerryException e) {
                throw e.in(Objects.requireNonNullElse(stage.transform(), stage.query()));
            }
        }
        last = prepare(new Root(cut.last(), root.schema()));
    }

    static boolean isNeededFor(Root root, Inputs sources, Database database) {
        return callsUserCode(root)
                || (database.leasesOwnConnections()
                        && Walk.relations(List.of(root.input())).stream()
                                .anyMatch(relation -> manyRows(relation, sources) != null));
    }

    private static Input.@Nullable Rows manyRows(Rel relation, Inputs sources) {
        return relation instanceof Rel.Read read
                        && sources.of(read) instanceof Input.Rows rows
                        && rows.rows().size() >= MANY_ROWS
                        && read.schema().size() > 0
                        && read.schema().types().stream().allMatch(Vectors::carries)
                ? rows
                : null;
    }

    private static boolean callsUserCode(Root root) {
        return Walk.relations(List.of(root.input())).stream()
                .anyMatch(relation -> relation instanceof Rel.Transform
                        || !UserFunctions.callsIn(relation).isEmpty());
    }

    private Query prepare(Root part) {
        InputScans inputs = tables.get();
        Scans scans = new Scans() {
            @Override
            public Scan of(Rel relation) {
                Scan rows = staged.get(relation);
                if (rows != null) {
                    return rows;
                }
                Input.Rows held = manyRows(relation, sources);
                return held == null
                        ? inputs.of(relation)
                        : callbacks.rows(held.schema(), held.rows()::size, held::open);
            }

            @Override
            public dev.ferry.consumer.sql.Sql call(Expr.Call call, List<dev.ferry.consumer.sql.Sql> arguments) {
                List<dev.ferry.consumer.sql.Sql> carried = IntStream.range(0, arguments.size())
                        .mapToObj(i -> Template.fill(
                                Vectors.toCarrier("$0", call.argument(i).type()), arguments.get(i)))
                        .toList();
                String text = callbacks.function(call, code.function(call)) + (carried.isEmpty() ? ")" : ", $0)");
                return Template.fill(Vectors.fromCarrier(text, call.type()), dev.ferry.consumer.sql.Sql.list(carried));
            }
        };
        return new DuckDbQuery(database, inputs, List.of(), Sql.query(part, scans), part.schema());
    }

    /** Runs the stages, unless an export that gave up has already. */
    private void start() {
        if (scratch != null) {
            return;
        }
        Scratch folder = Scratch.temporary();
        scratch = folder;
        callbacks.start(database);
        for (int i = 0; i < stages.size(); i++) {
            Rel.Transform transform = stages.get(i).transform();
            try (Cursor input = queries.get(i).open()) {
                Cursor rows =
                        transform == null ? input : code.transform(transform).over(input::next);
                files.add(RowFile.write(folder.folder().resolve("stage" + i), () -> {
                    if (cancelled) {
                        throw FerryException.queryFailed("the query was cancelled");
                    }
                    return rows.next();
                }));
            } catch (FerryException e) {
                throw transform == null ? e : e.in(transform);
            }
        }
    }

    private <T> T run(Supplier<T> work) {
        try {
            start();
            return work.get();
        } catch (RuntimeException | Error e) {
            finish();
            if (e instanceof FerryException reported) {
                throw callbacks.cause(reported);
            }
            throw e;
        }
    }

    private void finish() {
        callbacks.close();
        if (scratch != null) {
            scratch.close();
        }
    }

    @Override
    public Cursor open() {
        Cursor rows = run(last::open);
        return new Cursor() {
            @Override
            public @Nullable Object @Nullable [] next() {
                try {
                    return rows.next();
                } catch (FerryException e) {
                    throw callbacks.cause(e);
                }
            }

            @Override
            public void close() {
                try {
                    rows.close();
                } finally {
                    finish();
                }
            }
        };
    }

    @Override
    public boolean export(Path file, Format format) {
        boolean done = run(() -> last.export(file, format));
        if (done) {
            finish();
        }
        return done;
    }

    @Override
    public Profile profile() {
        long begun = System.nanoTime();
        run(() -> last);
        Duration staging = Duration.ofNanos(System.nanoTime() - begun);
        Profile top = run(last::profile);
        finish();
        if (stages.isEmpty()) {
            return top;
        }
        String names = stages.stream()
                .flatMap(stage -> Stream.ofNullable(stage.transform()))
                .map(Rel.Transform::name)
                .collect(Collectors.joining(", "));
        Profile earlier = new Profile(
                "USER_TRANSFORMS",
                Map.of("with their inputs", names),
                files.get(files.size() - 1).rows(),
                staging,
                List.of());
        return new Profile("RESULT", Map.of(), top.rows(), Duration.ZERO, List.of(top, earlier));
    }

    @Override
    public String sql() {
        if (callsUserCode(root)) {
            throw FerryException.unsupported("the plan calls user code, which plain DuckDB does not have");
        }
        InputScans inputs = tables.get();
        return new DuckDbQuery(database, inputs, List.of(), Sql.query(root, inputs), root.schema()).sql();
    }

    @Override
    public OptionalDouble progress() {
        return stages.isEmpty() ? last.progress() : OptionalDouble.empty();
    }

    @Override
    public void cancel() {
        cancelled = true;
        queries.forEach(Query::cancel);
        last.cancel();
    }
}
