package dev.ferry.consumer.calcite.internal.resource;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The threads that each of a session's queries may use, and the memory that they share. */
public final class Resources {
    /** What the queries of all sessions may hold together. The rest is for batches on their way, and for the program. */
    private static final long HEAP_SHARE = Runtime.getRuntime().maxMemory() / 5 * 3;

    private static final AtomicLong HELD_BY_ALL = new AtomicLong();

    private final int threads;
    private final long limit;
    private final AtomicLong held = new AtomicLong();

    /** Null stands for a default. */
    public Resources(@Nullable Integer threads, @Nullable Long memoryLimit) {
        this.threads = threads == null ? Runtime.getRuntime().availableProcessors() : threads;
        this.limit = memoryLimit == null ? HEAP_SHARE : Math.min(memoryLimit, HEAP_SHARE);
    }

    int threads() {
        return threads;
    }

    long limit() {
        return limit;
    }

    void add(long bytes) {
        held.addAndGet(bytes);
        HELD_BY_ALL.addAndGet(bytes);
    }

    /** From half of the limit, since sorting rows or hashing them takes as much again for a moment. */
    boolean isTimeToSpill() {
        return held.get() > limit / 2 || HELD_BY_ALL.get() > HEAP_SHARE / 2;
    }

    boolean isExhausted() {
        return held.get() > limit || HELD_BY_ALL.get() > HEAP_SHARE;
    }

    String advice() {
        return limit < HEAP_SHARE && HELD_BY_ALL.get() <= HEAP_SHARE
                ? "Raise --memory-limit"
                : "Give Java more with -Xmx";
    }
}
