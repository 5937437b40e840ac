package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.internal.io.RowFile;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.BoundCode;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.ExportFormat;
import dev.ferry.consumer.api.spi.Profile;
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
import dev.ferry.plans.types.Type;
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
 * A root that calls the user's code. Its {@link Stages} run one after another, so one connection is enough: DuckDB
 * sorts a transform's input, Java holds one partition of it at a time, and the output waits on disk.
 */
final class UserCodeQuery implements Query {

    private final Database database;
    private final BoundCode code;
    private final Supplier<InputScans> tables;

    private final Callbacks callbacks = new Callbacks();
    private final IdentityHashMap<Rel, Scan> staged = new IdentityHashMap<>();
    private final List<Stages.Stage> stages;
    private final List<Query> queries = new ArrayList<>();
    private final List<RowFile> files = new ArrayList<>();
    private final Query last;
    private @Nullable Scratch scratch;
    private volatile boolean cancelled;

    UserCodeQuery(Database database, BoundCode code, Supplier<InputScans> tables, Root root) {
        this.database = database;
        this.code = code;
        this.tables = tables;
        Stages cut = new Stages(root.input());
        stages = cut.stages();
        for (Stages.Stage stage : stages) {
            int index = queries.size();
            queries.add(prepare(new Root(stage.query())));
            try {
                stage.read().schema().types().forEach(Vectors::ofUserCode);
                staged.put(
                        stage.read(),
                        callbacks.scan(
                                "stage",
                                stage.read().schema(),
                                () -> Batches.ofWholeRows(
                                        (double) files.get(index).rows(), files.get(index)::open)));
            } catch (FerryException e) {
                throw e.in(Objects.requireNonNullElse(stage.transform(), stage.query()));
            }
        }
        last = prepare(new Root(cut.last(), root.schema()));
    }

    static boolean isNeededFor(Root root) {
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
                return rows != null ? rows : inputs.of(relation);
            }

            @Override
            public dev.ferry.consumer.sql.Sql call(Expr.Call call, List<dev.ferry.consumer.sql.Sql> arguments) {
                List<Type> types = UserFunctions.passed(call);
                List<dev.ferry.consumer.sql.Sql> carried = IntStream.range(0, arguments.size())
                        .mapToObj(i -> Template.fill(Vectors.toCarrier("$0", types.get(i)), arguments.get(i)))
                        .toList();
                String text = callbacks.function(call, code.function(call)) + (carried.isEmpty() ? ")" : ", $0)");
                return Template.fill(Vectors.fromCarrier(text, call.type()), dev.ferry.consumer.sql.Sql.list(carried));
            }
        };
        return new DuckDbQuery(
                database,
                inputs.callbacks(),
                List.of(),
                ValueMemory.query(database, inputs.callbacks(), part, scans),
                part.schema(),
                this::sql);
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
    public boolean export(Path file, ExportFormat format) {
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
        throw FerryException.unsupported("the plan calls user code, which plain DuckDB does not have");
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
