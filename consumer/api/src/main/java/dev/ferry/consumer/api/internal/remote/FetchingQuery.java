package dev.ferry.consumer.api.internal.remote;

import dev.ferry.consumer.api.spi.ArrowCursor;
import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.spi.ExportFormat;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.api.spi.Profile;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Rel;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A query of remote Parquet files. When it starts, it fetches what it needs of them and has the engine read that. */
public final class FetchingQuery implements Query {
    private final Rel top;
    private final List<Rel.Read> reads;
    private final Inputs inputs;
    private final Function<Inputs, Query> prepare;
    private final EngineSession engine;
    private final Deadline deadline;
    private @Nullable LocalCopies copies;
    private @Nullable Query query;
    private volatile @Nullable Query running;
    private volatile boolean stopped;
    private volatile boolean handedOver;

    /** The reads are those of the top relation that have remote files. */
    public FetchingQuery(
            Rel top,
            List<Rel.Read> reads,
            Inputs inputs,
            Function<Inputs, Query> prepare,
            EngineSession engine,
            Deadline deadline) {
        this.top = top;
        this.reads = reads;
        this.inputs = inputs;
        this.prepare = prepare;
        this.engine = engine;
        this.deadline = deadline;
    }

    private void check() {
        deadline.check();
        if (stopped) {
            throw Deadline.cancellation();
        }
    }

    private synchronized LocalCopies copies() {
        if (copies == null) {
            check();
            copies = new LocalCopies(deadline);
        }
        return copies;
    }

    private <T> T start(Function<Query, T> work) {
        return named(() -> {
            query = query != null ? query : started(prepare.apply(fetch()));
            return work.apply(query);
        });
    }

    private Query started(Query next) {
        running = next;
        if (stopped) {
            next.cancel();
        }
        return next;
    }

    private <T extends @Nullable Object> T named(Supplier<T> work) {
        try {
            return work.get();
        } catch (FerryException e) {
            throw copies().named(e);
        }
    }

    /** For a limit, more and more of the first row groups, until they are enough. */
    private Inputs fetch() {
        Limit limit = Limit.of(top).orElse(null);
        if (limit == null) {
            return fetch(copies(), Share.ALL);
        }
        for (long groups = 1; ; groups *= Share.First.GROWTH) {
            Share first = new Share.First(groups);
            Inputs local = fetch(copies(), first);
            if (!first.isCutShort()
                    || limit.probes().stream().anyMatch(probe -> hasRow(engine.prepare(probe, local)))) {
                return local;
            }
        }
    }

    private boolean hasRow(Query probe) {
        try (Cursor rows = started(probe).open()) {
            return rows.next() != null;
        }
    }

    private Inputs fetch(LocalCopies into, Share share) {
        IdentityHashMap<Rel.Read, Supplier<Input>> planned = new IdentityHashMap<>();
        reads.forEach(read -> planned.put(read, into.plan(inputs.of(read).input(), inputs.condition(read), share)));
        into.fetch(this::check);
        IdentityHashMap<Rel.Read, Inputs.Found> local = new IdentityHashMap<>();
        planned.forEach((read, input) -> local.put(
                read,
                new Inputs.Found(
                        input.get(), inputs.of(read).columns(), inputs.of(read).used())));
        return new Inputs() {
            @Override
            public Found of(Rel.Read read) {
                return local.getOrDefault(read, inputs.of(read));
            }

            @Override
            public Condition condition(Rel.Read read) {
                return inputs.condition(read);
            }
        };
    }

    @Override
    public Cursor open() {
        Cursor rows = start(Query::open);
        Supplier<@Nullable Object @Nullable []> next = rows::next;
        return new Cursor() {
            @Override
            public @Nullable Object @Nullable [] next() {
                return named(next);
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }

    @Override
    public Optional<ArrowCursor> openArrow(org.apache.arrow.memory.BufferAllocator allocator) {
        return start(local -> local.openArrow(allocator))
                .map(batches -> ArrowCursor.of(() -> named(batches::next), batches::close));
    }

    @Override
    public boolean export(Path file, ExportFormat format) {
        return start(local -> local.export(file, format));
    }

    @Override
    public Profile profile() {
        return start(Query::profile);
    }

    /** It names the URLs. */
    @Override
    public String sql() {
        return overFooters((empty, footers) -> footers.withUrls(empty.sql(), FetchingQuery::unquoted));
    }

    /** Throws what the engine refuses before it reads a row. */
    public void translate() {
        Query unused = overFooters((empty, footers) -> empty);
    }

    private <T> T overFooters(BiFunction<Query, LocalCopies, T> work) {
        try (LocalCopies footers = new LocalCopies(deadline)) {
            try {
                return work.apply(prepare.apply(fetch(footers, Share.FOOTERS)), footers);
            } catch (FerryException e) {
                throw footers.named(e);
            }
        }
    }

    private static String unquoted(String url) {
        if (!url.matches("[\\p{L}\\p{N} /:._=%+@,&()~!-]*")) {
            throw FerryException.unsupported("the name " + url + " has signs that Ferry does not write into SQL");
        }
        return url;
    }

    /** The caller runs it later, so the copies stay until the JVM stops. */
    @Override
    public <T> T handOver(Class<T> type) {
        T own = start(local -> local.handOver(type));
        handedOver = true;
        return own;
    }

    @Override
    public OptionalDouble progress() {
        Query now = running;
        return now == null ? OptionalDouble.empty() : now.progress();
    }

    @Override
    public void cancel() {
        stopped = true;
        Query now = running;
        if (now != null) {
            now.cancel();
        }
    }

    @Override
    public synchronized void release() {
        stopped = true;
        if (copies != null && !handedOver) {
            copies.close();
        }
    }
}
