package dev.ferry.plans.internal;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Runs code that recurses over a plan on a stack big enough for the deepest plan that Ferry accepts. */
public final class DeepStack {
    /** Address space only: a page is committed when the recursion reaches it. */
    private static final long STACK_BYTES = 512L << 20;

    private static final long CHECK_MILLIS = 50;

    /** Starting a thread takes longer than reading a usual plan, so a worker stays a moment for the next. */
    private static final Executor WORKERS =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, 2, TimeUnit.SECONDS, new SynchronousQueue<>(), Worker::new);

    private DeepStack() {}

    public static <T> T call(Supplier<T> work) {
        return Thread.currentThread() instanceof Worker ? work.get() : call(work, () -> {});
    }

    /**
     * Always works on another thread, and runs {@code check} now and then while it waits. If that throws, the work is
     * interrupted and left to end by itself.
     */
    public static <T> T call(Supplier<T> work, Runnable check) {
        FutureTask<T> task = new FutureTask<>(work::get);
        start(task);
        try {
            while (true) {
                try {
                    return task.get(CHECK_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException stillWorking) {
                    check.run();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new FerryException(ErrorKind.QUERY_FAILED, "the thread was interrupted", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException cause) {
                throw cause;
            }
            if (e.getCause() instanceof Error cause) {
                throw cause;
            }
            throw FerryException.internal("unexpected " + e.getCause(), e);
        } finally {
            task.cancel(true);
        }
    }

    /** Starts the work on another thread, and does not wait for it. */
    public static void start(Runnable work) {
        ClassLoader callers = Thread.currentThread().getContextClassLoader();
        WORKERS.execute(() -> {
            Thread.currentThread().setContextClassLoader(callers);
            work.run();
        });
    }

    private static final class Worker extends Thread {
        Worker(Runnable task) {
            // It serves many callers, so it inherits no thread's local values.
            super(null, task, "ferry", STACK_BYTES, false);
            setDaemon(true);
        }
    }
}
