package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Parts;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.resource.Once;
import dev.ferry.consumer.calcite.internal.store.BatchStore;
import dev.ferry.plans.FerryException;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Computes its input once, as far as any reader has come, and keeps the rows for the others. */
final class Spool implements Operator {
    private final Execution execution;
    private final Supplier<BatchStream> input;
    private final BatchStore batches;
    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable FerryException failure;

    Spool(Execution execution, Operator rows) {
        this.execution = execution;
        input = new Once<>(execution, () -> execution.stream(rows.open()));
        batches = new BatchStore(execution);
    }

    @Override
    public Parts open() {
        return Parts.serial(() -> new BatchStream() {
            private int position;

            @Override
            public @Nullable Batch next() {
                return execution
                        .locked(
                                lock,
                                () -> position < batches.size() || advance()
                                        ? Optional.of(batches.get(position++))
                                        : Optional.<Batch>empty())
                        .orElse(null);
            }
        });
    }

    private boolean advance() {
        // The reader that met the failure may have been tentative, and the input cannot go on after it.
        if (failure != null) {
            throw failure;
        }
        try {
            Batch batch = input.get().next();
            if (batch != null) {
                batches.add(batch);
            }
            return batch != null;
        } catch (FerryException e) {
            failure = e;
            throw e;
        }
    }
}
