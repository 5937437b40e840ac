package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Profile;
import dev.ferry.consumer.api.spi.ArrowCursor;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tries a query that takes its text files to be clean, and fails if they are not. Then the careful one runs. */
final class HopefulQuery implements Query {
    private final Query hopeful;
    private final Supplier<Query> prepareCareful;
    private volatile @Nullable Query careful;
    private volatile boolean cancelled;

    HopefulQuery(Query hopeful, Supplier<Query> prepareCareful) {
        this.hopeful = hopeful;
        this.prepareCareful = prepareCareful;
    }

    @Override
    public Cursor open() {
        try {
            return new Started(hopeful.open());
        } catch (FerryException e) {
            return after(e).open();
        }
    }

    @Override
    public boolean export(Path file, Format format) {
        try {
            return hopeful.export(file, format);
        } catch (FerryException e) {

            return after(e).export(file, format);
        }
    }

    @Override
    public Optional<ArrowCursor> openArrow(Object bufferAllocator) {
        return careful().openArrow(bufferAllocator);
    }

    @Override
    public Profile profile() {
        return careful().profile();
    }

    @Override
    public String sql() {
        return careful().sql();
    }

    @Override
    public OptionalDouble progress() {
        return Objects.requireNonNullElse(careful, hopeful).progress();
    }

    @Override
    public void cancel() {
        cancelled = true;
        hopeful.cancel();
        Optional.ofNullable(careful).ifPresent(Query::cancel);
    }

    private Query after(FerryException failure) {
        if (cancelled || failure.kind() == ErrorKind.INTERNAL_ERROR) {
            throw failure;
        }
        return careful();
    }

    private Query careful() {
        Query query = careful;
        if (query == null) {
            query = DeepStack.call(prepareCareful);
            careful = query;
        }
        if (cancelled) {
            query.cancel();
        }
        return query;
    }

    /** Rows whose first has been fetched, by when the files have been read. */
    private static final class Started implements Cursor {
        private final Cursor rows;
        private final @Nullable Object @Nullable [] first;
        private boolean givenFirst;

        Started(Cursor rows) {
            this.rows = rows;
            try {
                first = rows.next();
            } catch (FerryException e) {
                rows.close();
                throw e;
            }
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            if (givenFirst && first != null) {
                return rows.next();
            }
            givenFirst = true;
            return first;
        }

        @Override
        public void close() {
            rows.close();
        }
    }
}
