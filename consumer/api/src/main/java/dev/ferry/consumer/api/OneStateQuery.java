package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.tables.OpenTables;
import dev.ferry.consumer.api.spi.ArrowCursor;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.ExportFormat;
import dev.ferry.consumer.api.spi.Profile;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.plans.FerryException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds a query to one state of its tables. If they have changed by the time it starts, it is prepared again. If they
 * change after that, it fails.
 */
final class OneStateQuery implements Query {
    private final Supplier<Prepared> prepare;
    private final Runnable release;
    private volatile Prepared current;
    private volatile boolean cancelled;

    record Prepared(Query query, OpenTables tables) {}

    OneStateQuery(Prepared first, Supplier<Prepared> prepare) {
        this(first, prepare, () -> {});
    }

    OneStateQuery(Prepared first, Supplier<Prepared> prepare, Runnable release) {
        this.release = release;
        this.current = first;
        this.prepare = prepare;
    }

    private <T> T start(Function<Query, T> work) {
        try {
            check();
        } catch (FerryException changed) {
            current.query().release();
            current = prepare.get();
        }
        if (cancelled) {
            current.query().cancel();
        }
        return explained(() -> work.apply(current.query()));
    }

    /** A change is the better reason for any failure, as it may be its cause. */
    private <T extends @Nullable Object> T explained(Supplier<T> work) {
        try {
            return work.get();
        } catch (FerryException e) {
            if (!cancelled) {
                check();
            }
            throw e;
        }
    }

    private void check() {
        current.tables().checkUnchanged();
    }

    /** Gives nothing before the tables are known to have been the same when the engine opened them, nor the end. */
    private final class Steps<T> {
        private final Supplier<@Nullable T> source;
        private boolean started;

        Steps(Supplier<@Nullable T> source) {
            this.source = source;
        }

        @Nullable
        T next() {
            T next = explained(source);
            if (!started || next == null) {
                started = true;
                check();
            }
            return next;
        }
    }

    @Override
    public Cursor open() {
        Cursor rows = start(Query::open);
        Steps<@Nullable Object[]> steps = new Steps<>(rows::next);
        return new Cursor() {
            @Override
            public @Nullable Object @Nullable [] next() {
                return steps.next();
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }

    @Override
    public Optional<ArrowCursor> openArrow(org.apache.arrow.memory.BufferAllocator allocator) {
        return start(query -> query.openArrow(allocator))
                .map(batches -> ArrowCursor.of(new Steps<>(batches::next)::next, batches::close));
    }

    @Override
    public boolean export(Path file, ExportFormat format) {
        boolean done = start(query -> query.export(file, format));
        if (done) {
            check();
        }
        return done;
    }

    @Override
    public Profile profile() {
        return start(Query::profile);
    }

    @Override
    public String sql() {
        return current.query().sql();
    }

    @Override
    public <T> T handOver(Class<T> type) {
        return start(query -> query.handOver(type));
    }

    @Override
    public OptionalDouble progress() {
        return current.query().progress();
    }

    @Override
    public void cancel() {
        cancelled = true;
        current.query().cancel();
        release();
    }

    @Override
    public void release() {
        current.query().release();
        release.run();
    }
}
