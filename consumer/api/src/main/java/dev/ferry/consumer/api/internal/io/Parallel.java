package dev.ferry.consumer.api.internal.io;

import dev.ferry.consumer.api.spi.Deadline;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** Overlaps work that mostly waits for the network. */
public final class Parallel {
    private static final int THREADS = 16;
    private static final int CHECK_MILLIS = 50;

    private Parallel() {}

    /** The results in the items' order, or the first item's failure. The check may throw, to give up waiting. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> work, Runnable check) {
        ExecutorService threads = Executors.newFixedThreadPool(THREADS, task -> {
            Thread thread = new Thread(task, "ferry-fetch");
            thread.setDaemon(true);
            return thread;
        });
        try {
            List<Future<R>> started = items.stream()
                    .map(item -> threads.submit(() -> work.apply(item)))
                    .toList();
            List<R> results = new ArrayList<>();
            while (results.size() < started.size()) {
                check.run();
                try {
                    results.add(started.get(results.size()).get(CHECK_MILLIS, TimeUnit.MILLISECONDS));
                } catch (TimeoutException notYet) {
                    // It is time to check again.
                }
            }
            return results;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Deadline.cancellation();
        } finally {
            threads.shutdownNow();
        }
    }
}
