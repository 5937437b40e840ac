package dev.ferry.consumer.api.spi;

import dev.ferry.plans.FerryException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** When one run must stop: at its time limit, or as soon as its session is cancelled. */
public final class Deadline {
    public static final Deadline NONE = new Deadline(null, () -> false);

    private final @Nullable Duration limit;
    private final BooleanSupplier cancelled;
    private final long start = System.nanoTime();

    /** Something that is to happen at the time limit, unless this is closed first. */
    public interface Alarm extends AutoCloseable {
        @Override
        void close();
    }

    /** The time counts from now. */
    public Deadline(@Nullable Duration limit, BooleanSupplier cancelled) {
        this.limit = limit;
        this.cancelled = cancelled;
    }

    /** Throws {@code query failed} if the run must stop. */
    public void check() {
        if (limit != null && nanosLeft(limit) <= 0) {
            BigDecimal seconds = BigDecimal.valueOf(limit.toNanos(), 9).stripTrailingZeros();
            throw FerryException.queryFailed(
                    "the query was stopped at its time limit of " + seconds.toPlainString() + " s");
        }
        if (cancelled.getAsBoolean()) {
            throw cancellation();
        }
    }

    public static FerryException cancellation() {
        return FerryException.queryFailed("the query was cancelled");
    }

    /** For work that cannot call {@link #check}. Without a time limit it costs nothing. */
    public Alarm whenPassed(Runnable stop) {
        if (limit == null) {
            return () -> {};
        }
        CompletableFuture<Boolean> passed = new CompletableFuture<>();
        CompletableFuture<Void> unused = passed.completeOnTimeout(true, nanosLeft(limit), TimeUnit.NANOSECONDS)
                // Stopping may block, and the timer's thread is the whole program's.
                .thenRunAsync(stop, task -> {
                    if (!passed.isCancelled()) {
                        new Thread(task, "ferry-timeout").start();
                    }
                });
        return () -> passed.cancel(false);
    }

    private long nanosLeft(Duration time) {
        return time.toNanos() - (System.nanoTime() - start);
    }
}
