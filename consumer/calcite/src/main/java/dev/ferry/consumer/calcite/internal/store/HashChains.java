package dev.ferry.consumer.calcite.internal.store;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import java.util.Arrays;

/** Row numbers by their hash. Those with one hash form a chain, which starts with the one that was added last. */
final class HashChains {
    /** Up to this many slots fit the processor's cache, and are kept sparse so that a search seldom takes a second look. */
    private static final int CACHED_SLOTS = 1 << 15;

    /** A hash, and below it one more than the first row of its chain. Empty slots are 0. */
    private long[] slots = new long[8];

    private int[] following;
    private int used;

    HashChains(int capacity) {
        following = new int[capacity];
    }

    private int slot(int hash) {
        int mask = slots.length - 1;
        int at = (hash * 0x9E3779B1) >>> Integer.numberOfLeadingZeros(mask);
        while (slots[at] != 0 && (int) (slots[at] >> Integer.SIZE) != hash) {
            at = (at + 1) & mask;
        }
        return at;
    }

    /** The first row with the hash, or -1. */
    int first(int hash) {
        return (int) slots[slot(hash)] - 1;
    }

    int following(int row) {
        return following[row];
    }

    void add(int hash, int row) {
        if (row >= following.length) {
            following = Arrays.copyOf(following, 2 * row + 1);
        }
        int at = slot(hash);
        following[row] = (int) slots[at] - 1;
        slots[at] = (long) hash << Integer.SIZE | (row + 1L);
        if (following[row] < 0 && ++used > mostUsed()) {
            grow();
        }
    }

    private int mostUsed() {
        return slots.length / (slots.length < CACHED_SLOTS ? 8 : 2);
    }

    private void grow() {
        long[] before = slots;
        slots = new long[2 * before.length];
        for (long entry : before) {
            if (entry != 0) {
                slots[slot((int) (entry >> Integer.SIZE))] = entry;
            }
        }
    }

    /** With the doubled slots, if the next batch may need them beside these. */
    long bytes() {
        long slotCount = slots.length * (used + Batch.MAX_ROWS > mostUsed() ? 3L : 1L);
        return slotCount * Long.BYTES + (long) following.length * Integer.BYTES;
    }
}
