package dev.ferry.consumer.api;

import dev.ferry.consumer.api.spi.ArrowCursor;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.OpenResult;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.types.Schema;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one use of a query. It closes the query at its end or failure, and lets no cancel or close pass for its end. */
final class RunningQuery implements OpenResult {
    private final Schema schema;
    private final Query query;
    private final Plan plan;
    private final Deadline deadline;
    private final Consumer<RunningQuery> whenClosed;
    private final AtomicLong rowsRead = new AtomicLong();
    private Deadline.@Nullable Alarm alarm;
    private @Nullable Runnable closeCursor;
    private boolean used;
    private boolean finished;
    private volatile boolean cancelled;
    private volatile @Nullable Query follower;

    RunningQuery(Schema schema, Query query, Plan plan, Deadline deadline, Consumer<RunningQuery> whenClosed) {
        this.schema = schema;
        this.query = query;
        this.plan = plan;
        this.deadline = deadline;
        this.whenClosed = whenClosed;
    }

    void watchTheTime() {
        alarm = deadline.whenPassed(this::cancel);
    }

    void checkUnused() {
        if (used) {
            throw FerryException.usage("the result has been read or closed; run the plan again");
        }
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Cursor rows() {
        checkUnused();
        Cursor rows = call(Query::open);
        used = true;
        closeCursor = rows::close;
        Supplier<@Nullable Object @Nullable []> source = rows::next;
        return new Cursor() {
            @Override
            public @Nullable Object @Nullable [] next() {
                var row = advance(source);
                rowsRead.setOpaque(rowsRead.getPlain() + 1);
                return row;
            }

            @Override
            public void close() {
                RunningQuery.this.close();
            }
        };
    }

    @Override
    public Optional<ArrowCursor> batches(org.apache.arrow.memory.BufferAllocator allocator) {
        checkUnused();
        return call(unused -> query.openArrow(allocator)).map(batches -> {
            used = true;
            closeCursor = batches::close;
            return ArrowCursor.of(() -> advance(batches::next), this::close);
        });
    }

    /** Uses the query up in one call. */
    <T> T finish(Function<Query, T> work) {
        checkUnused();
        try {
            return call(work);
        } finally {
            close();
        }
    }

    <T> T call(Function<Query, T> work) {
        checkNotCancelled();
        try {
            return DeepStack.call(() -> work.apply(query));
        } catch (FerryException e) {
            if (Thread.currentThread().isInterrupted()) {
                cancel();
            }
            throw failure(e);
        }
    }

    long rowsRead() {
        return rowsRead.getOpaque();
    }

    OptionalDouble progress() {
        return query.progress();
    }

    void cancel() {
        cancelled = true;
        query.cancel();
        Query later = follower;
        if (later != null) {
            later.cancel();
        }
    }

    /** Has a cancel stop this query too, which goes on with the work inside {@link #finish}. */
    Query follow(Query next) {
        follower = next;
        throwIfCancelled();
        return next;
    }

    @Override
    public void close() {
        used = true;
        whenClosed.accept(this);
        if (alarm != null) {
            alarm.close();
        }
        Runnable open = closeCursor;
        closeCursor = null;
        if (open != null) {
            open.run();
        }
    }

    private <T> @Nullable T advance(Supplier<@Nullable T> source) {
        if (finished) {
            return null;
        }
        checkNotCancelled();
        if (closeCursor == null) {
            throw FerryException.usage("the result was closed before its last row");
        }
        try {
            T next = source.get();
            if (next == null) {
                checkNotCancelled();
                finished = true;
                close();
            }
            return next;
        } catch (FerryException e) {
            throw failure(e);
        }
    }

    private FerryException failure(FerryException e) {
        close();
        checkNotCancelled();
        return plan.locate(e);
    }

    private void checkNotCancelled() {
        if (cancelled) {
            close();
            throwIfCancelled();
        }
    }

    /** For work inside {@link #finish} that outlasts the engine's, on any thread. */
    void throwIfCancelled() {
        if (cancelled) {
            deadline.check();
            throw Deadline.cancellation();
        }
    }
}
