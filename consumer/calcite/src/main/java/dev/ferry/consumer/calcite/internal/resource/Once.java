package dev.ferry.consumer.calcite.internal.resource;

import dev.ferry.plans.FerryException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that the first thread to need it computes for all. A failure is kept too, since a reader may ignore it. */
public final class Once<T> implements Supplier<T> {
    private final Execution execution;
    private final Supplier<T> compute;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile @Nullable T value;
    private @Nullable FerryException failure;

    public Once(Execution execution, Supplier<T> compute) {
        this.execution = execution;
        this.compute = compute;
    }

    @Override
    public T get() {
        T known = value;
        return known != null ? known : execution.locked(lock, this::computed);
    }

    private T computed() {
        if (failure != null) {
            throw failure;
        }
        try {
            T known = value;
            known = known != null ? known : compute.get();
            value = known;
            return known;
        } catch (FerryException e) {
            failure = e;
            throw e;
        }
    }
}
