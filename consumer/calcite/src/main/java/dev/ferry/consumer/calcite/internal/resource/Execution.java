package dev.ferry.consumer.calcite.internal.resource;

import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Parts;
import dev.ferry.consumer.calcite.internal.value.Checkpoint;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a query. Closing it stops its helper threads, and frees whatever its operators have not. */
public final class Execution implements AutoCloseable {
    /** Each helper has pages and batches that no operator counts, so the heap bounds those of all queries. */
    private static final Semaphore ROOM_FOR_HELPERS = new Semaphore((int)
            Math.max(1, Math.min(1 << 20, Runtime.getRuntime().maxMemory() >> 26)));

    /** How long closing waits for a helper that is in the user's code. */
    private static final long PATIENCE_NANOS = 250_000_000;

    private final Resources resources;
    private final BooleanSupplier cancelled;
    private final Hold.Account account;
    private final Set<Runnable> releases = ConcurrentHashMap.newKeySet();
    private final Set<Thread> running = new HashSet<>();
    private final AtomicLong spilledBytes = new AtomicLong();
    private volatile boolean closed;
    private int helpers;
    private int blocked;
    private int files;
    private @Nullable Scratch scratch;

    public Execution(Resources resources, BooleanSupplier cancelled) {
        this.resources = resources;
        this.cancelled = cancelled;
        account = new Hold.Account(resources);
    }

    /** Called in every loop that can run long. It throws no FerryException, as a tentative condition drops those. */
    public void stopIfCancelled() {
        if (closed || cancelled.getAsBoolean()) {
            throw new CancellationException();
        }
        Checkpoint.pass();
    }

    public int threads() {
        return resources.threads();
    }

    /** The parts' rows in order, in loaded batches that are not empty, for a reader that takes them all. */
    public BatchStream gather(Parts parts) {
        return new Gather(this, parts, 0);
    }

    /** The same for one that may stop early. Nothing is computed ahead until it has asked for a few batches. */
    public BatchStream stream(Parts parts) {
        return new Gather(this, parts, 3);
    }

    public Hold hold() {
        return new Hold(account);
    }

    /** Gives what releases a resource, once. If nothing runs that, the end of the query does. */
    public Runnable own(Runnable release) {
        releases.add(release);
        return () -> {
            if (releases.remove(release)) {
                release.run();
            }
        };
    }

    /** The same parts, which are closed when the query ends at the latest. */
    public Parts own(Parts parts) {
        Runnable release = own((Runnable) parts::close);
        return new Parts() {
            @Override
            public @Nullable BatchStream next(boolean early) {
                BatchStream part = parts.next(early);
                if (part == null) {
                    return null;
                }
                Runnable closeOnce = own(part::close);
                return new BatchStream() {
                    @Override
                    public @Nullable Batch next() {
                        return part.next();
                    }

                    @Override
                    public void close() {
                        closeOnce.run();
                    }
                };
            }

            @Override
            public boolean isSerial() {
                return parts.isSerial();
            }

            @Override
            public void close() {
                release.run();
            }
        };
    }

    synchronized Path newSpillPath() {
        scratch = scratch == null ? Scratch.temporary() : scratch;
        return scratch.folder().resolve("spill" + files++);
    }

    void addSpilled(long bytes) {
        spilledBytes.addAndGet(bytes);
    }

    public long spilledBytes() {
        return spilledBytes.get();
    }

    /** Does the work under the lock. While this thread waits for that, another may compute in its place. */
    public <T> T locked(ReentrantLock lock, Supplier<T> work) {
        if (!lock.tryLock()) {
            addBlocked(1);
            lock.lock();
            addBlocked(-1);
        }
        try {
            stopIfCancelled();
            return work.get();
        } finally {
            lock.unlock();
        }
    }

    private synchronized void addBlocked(int count) {
        blocked += count;
    }

    /** Has another thread do the work, unless the query has as many as it may. */
    void help(Runnable work) {
        synchronized (this) {
            if (closed || 1 + helpers - blocked >= threads() || !ROOM_FOR_HELPERS.tryAcquire()) {
                return;
            }
            helpers++;
        }
        try {
            DeepStack.start(() -> {
                try {
                    enter();
                    work.run();
                } finally {
                    leave();
                }
            });
        } catch (OutOfMemoryError noThreadToBeHad) {
            leave();
        }
    }

    private synchronized void enter() {
        running.add(Thread.currentThread());
    }

    private synchronized void leave() {
        running.remove(Thread.currentThread());
        ROOM_FOR_HELPERS.release();
        helpers--;
        notifyAll();
        if (closed && helpers == 0) {
            release();
        }
    }

    /** If a helper goes on past its patience, that helper frees all when it ends. */
    @Override
    public synchronized void close() {
        closed = true;
        long end = System.nanoTime() + PATIENCE_NANOS;
        try {
            while (helpers > 0 && end - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        running.forEach(Thread::interrupt);
        if (helpers == 0) {
            release();
        }
    }

    private void release() {
        account.close();
        for (Runnable release : List.copyOf(releases)) {
            releases.remove(release);
            try {
                release.run();
            } catch (FerryException ofASourceThatIsNoLongerRead) {
                // The others must still be freed, and the answer does not depend on it.
            }
        }
        if (scratch != null) {
            scratch.close();
            scratch = null;
        }
    }
}
