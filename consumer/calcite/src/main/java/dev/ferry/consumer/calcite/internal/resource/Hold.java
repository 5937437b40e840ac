package dev.ferry.consumer.calcite.internal.resource;

import dev.ferry.plans.FerryException;

/** The memory that one operator holds. */
public final class Hold implements AutoCloseable {
    /** An operator that spills may always hold about this much, or it would crawl beside a hungry query. */
    private static final long WORKING_BYTES = 2 << 20;

    /** One that cannot spill may always hold this much. */
    private static final long GRANTED_BYTES =
            Math.min(8 << 20, Runtime.getRuntime().maxMemory() / 64);

    private final Account account;
    private long bytes;
    private long pinned;

    /** All the holds of one query. */
    static final class Account {
        private final Resources resources;
        private long bytes;
        private long pinned;
        private boolean closed;

        Account(Resources resources) {
            this.resources = resources;
        }

        /** Gives the bytes that the query cannot spill. */
        private synchronized long add(long more, long morePinned) {
            if (!closed) {
                bytes += more;
                pinned += morePinned;
                resources.add(more);
            }
            return pinned;
        }

        synchronized void close() {
            add(-bytes, -pinned);
            closed = true;
        }
    }

    Hold(Account account) {
        this.account = account;
    }

    /** Notes how much is held now, and tells whether more may follow. If not, the operator must spill. */
    public boolean fits(long now) {
        resize(now, 0);
        Resources resources = account.resources;
        return now <= Math.min(WORKING_BYTES, resources.limit() / 32) || !resources.isTimeToSpill();
    }

    /** Notes how much is held that cannot spill. One query may not take all, so that it fails before its neighbours. */
    public void require(long now, String what) {
        long ofQuery = resize(now, now);
        Resources resources = account.resources;
        if (now > GRANTED_BYTES && (ofQuery > resources.limit() / 4 * 3 || resources.isExhausted())) {
            FerryException failure = FerryException.queryFailed("out of memory: the calcite engine cannot spill " + what
                    + ", and its memory limit of " + Math.max(1, resources.limit() >> 20) + " MB has no room for more. "
                    + resources.advice() + ", or use --engine duckdb");
            close();
            throw failure;
        }
    }

    private long resize(long now, long nowPinned) {
        long ofQuery = account.add(now - bytes, nowPinned - pinned);
        bytes = now;
        pinned = nowPinned;
        return ofQuery;
    }

    @Override
    public void close() {
        resize(0, 0);
    }
}
