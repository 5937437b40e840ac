package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.internal.tables.LakeFolders;
import dev.ferry.consumer.api.internal.tables.TableFinder;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.types.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What the views of one session share: the engine, the work under way, and the files that have been inputs. */
final class OpenEngine {
    private final String name;
    private final EngineSession engine;
    private final @Nullable Duration timeout;
    private final TableChoices choices;
    private final Set<RunningQuery> running = ConcurrentHashMap.newKeySet();
    private final Set<Path> inputFiles = ConcurrentHashMap.newKeySet();
    private final List<Path> givenTables;
    private final AtomicLong cancellations = new AtomicLong();
    private volatile boolean closed;

    OpenEngine(
            String name,
            EngineSession engine,
            @Nullable Duration timeout,
            TableChoices choices,
            List<Path> givenTables) {
        this.name = name;
        this.engine = engine;
        this.timeout = timeout;
        this.choices = choices;
        this.givenTables = List.copyOf(givenTables);
    }

    String name() {
        return name;
    }

    EngineSession engine() {
        if (closed) {
            throw FerryException.usage("the session is closed");
        }
        return engine;
    }

    TableChoices choices() {
        return choices;
    }

    boolean hasRemoteTables() {
        return Locations.anyIsRemote(givenTables);
    }

    Set<Path> inputFiles() {
        return inputFiles;
    }

    Result result(Schema schema, Query query, Plan plan, Deadline deadline) {
        RunningQuery run = new RunningQuery(schema, query, plan, deadline, closed -> {
            running.remove(closed);
            query.release();
        });
        running.add(run);
        run.watchTheTime();
        return new Result(schema, run, this);
    }

    Progress progress() {
        List<RunningQuery> now = List.copyOf(running);
        return new Progress(
                now.stream().mapToLong(RunningQuery::rowsRead).sum(),
                now.stream().flatMapToDouble(run -> run.progress().stream()).average());
    }

    void checkIsNoInput(Path output) {
        LakeFolders.refuseWriting(output);
        Path real = Access.real(output);
        if ((Locations.isRemote(real) || Files.exists(real))
                && (inputFiles.contains(real)
                        || givenTables.stream()
                                .anyMatch(table -> TableFinder.at(table).paths().contains(real)))) {
            throw FerryException.notAllowed(output + " is an input, and is never replaced; choose another output");
        }
    }

    /** That of a run that starts now. */
    Deadline deadline() {
        long before = cancellations.get();
        return new Deadline(timeout, () -> cancellations.get() != before);
    }

    void cancel() {
        cancellations.incrementAndGet();
        running.forEach(RunningQuery::cancel);
    }

    void close() {
        if (!closed) {
            closed = true;
            cancel();
            running.forEach(RunningQuery::close);
            engine.close();
        }
    }
}
