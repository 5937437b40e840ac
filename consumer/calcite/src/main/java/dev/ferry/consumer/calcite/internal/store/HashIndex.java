package dev.ferry.consumer.calcite.internal.store;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Picks;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.resource.Hold;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Rows by the hash of their keys. It only narrows the rows for which a condition might hold, and the caller tests the
 * condition itself. So a key that fails, or is null where the caller asks for that, is simply near every other.
 */
public abstract sealed class HashIndex implements AutoCloseable permits HeldIndex, SpilledIndex {
    /** In place of a hash, for a key that equals none. Real hashes are odd. */
    public static final int NO_MATCH = 0;

    /** In place of a hash, for a key that may equal any. */
    public static final int UNKNOWN = 2;

    private static final int CHAIN_BYTES_PER_ROW = 24;
    private static final int MOST_HELD_ROWS = 1 << 28;

    /** Takes rows of so many columns, each with its hash after them. */
    public static HashIndex of(Execution execution, BatchStream rows, int width) {
        Hold hold = execution.hold();
        List<Batch> held = new ArrayList<>();
        long bytes = 0;
        long count = 0;
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            if (batch.isEmpty()) {
                continue;
            }
            held.add(batch.loaded());
            count += batch.size();
            bytes += batch.bytes() + (long) CHAIN_BYTES_PER_ROW * batch.size();
            if (!hold.fits(bytes) || count > MOST_HELD_ROWS) {
                // The sorter counts them from here on, and each is let go of as it takes it.
                hold.close();
                BatchStream taken = BatchStream.numbered(held.size(), 1, index -> held.set(index[0], Batch.EMPTY));
                return new SpilledIndex(execution, taken.then(() -> rows), width);
            }
        }
        rows.close();
        return new HeldIndex(held, width, hold);
    }

    public abstract int size();

    /** For one thread at a time. */
    public abstract Reader reader();

    /** The rows whose positions are not among these, in the order in which they came. */
    public abstract BatchStream others(BitSet positions);

    @Override
    public abstract void close();

    /** Walks the candidates for a key: the rows with its hash in the order in which they came, then the unknown ones. */
    public abstract static class Reader {
        private final int size;
        private final int firstUnknown;

        Reader(int size, int firstUnknown) {
            this.size = size;
            this.firstUnknown = firstUnknown;
        }

        abstract int firstWith(int hash);

        /** The next position with the same hash, or -1. */
        abstract int following(int position);

        abstract boolean isUnknown(int position);

        /** The rows at these {@link Picks}. */
        public abstract Batch rows(int[] positions);

        /** How many rows are best asked for at once. */
        public int mostRows() {
            return Batch.MAX_ROWS;
        }

        /** The position of the first candidate, or -1. */
        public final int first(int hash) {
            if (hash == NO_MATCH || hash == UNKNOWN) {
                return hash == UNKNOWN && size > 0 ? 0 : -1;
            }
            int position = firstWith(hash);
            return position >= 0 ? position : firstUnknown;
        }

        public final int after(int position, int hash) {
            if (hash == UNKNOWN) {
                return position + 1 < size ? position + 1 : -1;
            }
            int next = following(position);
            return next >= 0 || firstUnknown < 0 || isUnknown(position) ? next : firstUnknown;
        }

        /** Whether the candidates from this one on all have, or meet, a key that is null or fails. */
        public final boolean onlyUnknownFrom(int position, int hash) {
            return hash == UNKNOWN || isUnknown(position);
        }
    }
}
