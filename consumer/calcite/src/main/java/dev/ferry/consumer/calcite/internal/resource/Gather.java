package dev.ferry.consumer.calcite.internal.resource;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Parts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gives the batches of parts in their order, while helper threads compute later parts. A part's failure waits behind
 * its batches. So rows, order and errors are those of one thread. A helper ends when it has nothing to do, and the reader
 * computes too whenever it would have to wait.
 */
final class Gather implements BatchStream {
    private static final long BYTES_PER_THREAD = 4 << 20;
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 32;
    private static final int LANES_PER_THREAD = 8;
    private static final long CHECK_MILLIS = 50;

    /** A part that is computed ahead of the reader, by one thread at a time. */
    private static final class Lane {
        final Deque<Ready> ready = new ArrayDeque<>();

        /** Null until a thread has asked for the part. */
        @Nullable
        BatchStream batches;

        boolean busy;
        boolean ended;

        @Nullable
        Throwable failure;
    }

    private record Ready(Batch batch, long bytes) {}

    private final Execution execution;
    private final boolean serial;
    private final long mostBytes;
    private final Deque<Lane> lanes = new ArrayDeque<>(1);

    /** The part that the reader computes itself, as it was not given early. It goes before all lanes. */
    private @Nullable BatchStream own;

    private Parts parts;
    private int stepsAlone;
    private long bytes;
    private boolean offersEarly;
    private boolean closed;

    Gather(Execution execution, Parts parts, int stepsAlone) {
        this.execution = execution;
        this.parts = parts;
        this.stepsAlone = stepsAlone;
        serial = execution.threads() == 1 || parts.isSerial();
        mostBytes = Math.min(MOST_BYTES, BYTES_PER_THREAD * execution.threads());
    }

    @Override
    public @Nullable Batch next() {
        while (!closed) {
            execution.stopIfCancelled();
            if (!serial) {
                invite();
            }
            Batch batch = own != null ? stepOwn(own) : serial || isIdle() ? nextPart() : takeOrStep();
            if (!batch.isEmpty()) {
                return batch;
            }
        }
        return null;
    }

    private Batch stepOwn(BatchStream part) {
        Batch batch = part.next();
        if (batch == null) {
            own = null;
            part.close();
        }
        return batch == null || batch.isEmpty() ? Batch.EMPTY : batch.loaded();
    }

    /** If so, no helper asks for a part until the reader has. */
    private synchronized boolean isIdle() {
        offersEarly &= !lanes.isEmpty();
        return lanes.isEmpty();
    }

    private Batch nextPart() {
        own = parts.next(false);
        if (own == null) {
            close();
        } else if (!serial) {
            synchronized (this) {
                offersEarly = true;
            }
        }
        return Batch.EMPTY;
    }

    private void invite() {
        if (stepsAlone > 0) {
            stepsAlone -= own == null ? 0 : 1;
        } else if (hasAmpleWork()) {
            execution.help(() -> {
                for (Lane lane = pick(); lane != null; lane = pick()) {
                    step(lane);
                }
            });
        }
    }

    /** Waking a thread is not worth a single batch. */
    private synchronized boolean hasAmpleWork() {
        return bytes <= mostBytes / 2 && (mayAddLane() || freeLane() != null);
    }

    private Batch takeOrStep() {
        Lane lane;
        synchronized (this) {
            Lane head = lanes.getFirst();
            Ready ready = head.ready.poll();
            if (ready != null) {
                bytes -= ready.bytes();
                return ready.batch();
            }
            if (head.ended) {
                lanes.removeFirst();
                rethrow(head.failure);
                return Batch.EMPTY;
            }
            lane = head.busy ? pick() : head;
            if (lane == null) {
                await();
                return Batch.EMPTY;
            }
            lane.busy = true;
        }
        step(lane);
        return Batch.EMPTY;
    }

    private void await() {
        try {
            TimeUnit.MILLISECONDS.timedWait(this, CHECK_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void rethrow(@Nullable Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private boolean mayAddLane() {
        return offersEarly
                && lanes.size() < LANES_PER_THREAD * execution.threads()
                && (lanes.isEmpty() || lanes.getLast().batches != null);
    }

    private @Nullable Lane freeLane() {
        for (Lane lane : lanes) {
            if (!lane.busy && !lane.ended) {
                return lane;
            }
        }
        return null;
    }

    /** Takes the first lane that has work, if there is room for its next batch. */
    private synchronized @Nullable Lane pick() {
        if (closed || bytes > mostBytes) {
            return null;
        }
        Lane lane = freeLane();
        if (lane == null && mayAddLane()) {
            lane = new Lane();
            lanes.add(lane);
        }
        if (lane != null) {
            lane.busy = true;
        }
        return lane;
    }

    /** Asks for a lane's part, or else computes one batch of it. */
    private void step(Lane lane) {
        BatchStream batches = lane.batches;
        Ready ready = null;
        Throwable failure = null;
        boolean ended = true;
        try {
            execution.stopIfCancelled();
            if (batches == null) {
                batches = parts.next(true);
                ended = batches == null;
            } else {
                Batch batch = batches.next();
                if (batch == null) {
                    batches.close();
                } else if (!batch.isEmpty()) {
                    ready = new Ready(batch.loaded(), batch.bytes());
                }
                ended = batch == null;
            }
        } catch (RuntimeException | Error e) {
            failure = e;
        } finally {
            finish(lane, batches, ready, ended, failure);
        }
    }

    private synchronized void finish(
            Lane lane,
            @Nullable BatchStream batches,
            @Nullable Ready ready,
            boolean ended,
            @Nullable Throwable failure) {
        // An ended lane keeps none of its part's memory.
        lane.batches = ended ? NONE : batches;
        lane.busy = false;
        lane.ended = true;
        lane.failure = failure;
        offersEarly &= batches != null && failure == null;
        try {
            if (ready != null) {
                lane.ready.add(ready);
                bytes += ready.bytes();
            }
            lane.ended = ended;
        } catch (OutOfMemoryError e) {
            lane.failure = e;
        }
        notifyAll();
        if (closed) {
            releaseIfIdle();
        }
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            if (own != null) {
                own.close();
                own = null;
            }
            releaseIfIdle();
        }
    }

    /** What a helper still works on is left for that helper to free. */
    private void releaseIfIdle() {
        for (Lane lane : lanes) {
            if (lane.busy) {
                return;
            }
        }
        for (Lane lane : lanes) {
            Objects.requireNonNullElse(lane.batches, NONE).close();
        }
        lanes.clear();
        parts.close();
        parts = early -> null;
    }
}
