package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.Conditions;
import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.consumer.calcite.internal.value.Order;
import dev.ferry.plans.FerryException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows by the hash of their keys. It only narrows the rows for which a condition might hold, and the caller tests the
 * condition itself. So a key that fails, or is null where the caller asks for that, is simply near every other.
 */
final class HashIndex {
    private static final long NO_MATCH = Long.MIN_VALUE;
    private static final long UNKNOWN = Long.MAX_VALUE;

    /** How to compute the keys from one side's rows, and which of them match null with null. */
    static final class Keys {
        private final Eval[] values;
        private final boolean[] nullSafe;
        private final long whenNull;

        Keys(Eval[] values, List<Conditions.Equality> equalities, boolean nullIsUnknown) {
            this.values = values;
            this.nullSafe = new boolean[values.length];
            this.whenNull = nullIsUnknown ? UNKNOWN : NO_MATCH;
            for (int i = 0; i < values.length; i++) {
                nullSafe[i] = equalities.get(i).nullSafe();
            }
        }

        private long hash(@Nullable Object[] row) {
            int hash = 0;
            try {
                for (int i = 0; i < values.length; i++) {
                    Object value = values[i].eval(row);
                    if (value == null && !nullSafe[i]) {
                        return whenNull;
                    }
                    hash = Order.combine(hash, value);
                }
            } catch (FerryException raisedAgainIfTheConditionGetsThatFar) {
                return UNKNOWN;
            }
            return hash;
        }
    }

    private final List<@Nullable Object[]> rows;
    private final int[] hashes;
    private final int[] buckets;
    private final int[] following;
    private final int shift;
    private int firstUnknown = -1;

    HashIndex(List<@Nullable Object[]> rows, Keys keys) {
        this.rows = rows;
        hashes = new int[rows.size()];
        following = new int[rows.size()];
        shift = Math.max(2, Integer.numberOfLeadingZeros(rows.size() + 1));
        buckets = new int[1 << (Integer.SIZE - shift)];
        Arrays.fill(buckets, -1);
        for (int i = rows.size() - 1; i >= 0; i--) {
            long hash = keys.hash(rows.get(i));
            if (hash == UNKNOWN) {
                following[i] = firstUnknown;
                firstUnknown = i;
            } else if (hash != NO_MATCH) {
                hashes[i] = (int) hash;
                following[i] = buckets[bucket(hashes[i])];
                buckets[bucket(hashes[i])] = i;
            }
        }
    }

    private int bucket(int hash) {
        return (hash * 0x9E3779B1) >>> shift;
    }

    int size() {
        return rows.size();
    }

    @Nullable
    Object[] row(int index) {
        return rows.get(index);
    }

    /** Walks the candidates for one probing row at a time. */
    final class Probe {
        private long hash = NO_MATCH;
        private int next = -1;
        private int nextUnknown = -1;

        void start(Keys keys, @Nullable Object[] row) {
            hash = rows.isEmpty() ? NO_MATCH : keys.hash(row);
            boolean known = hash != NO_MATCH && hash != UNKNOWN;
            next = known ? buckets[bucket((int) hash)] : hash == UNKNOWN ? 0 : -1;
            nextUnknown = known ? firstUnknown : -1;
        }

        /** Whether the candidates that are left all have, or meet, a key that is null or fails. */
        boolean onlyUnknownLeft() {
            return hash == UNKNOWN || next < 0;
        }

        /** The index of the next candidate, or -1. */
        int next() {
            if (hash == UNKNOWN) {
                return next < rows.size() ? next++ : -1;
            }
            while (next >= 0) {
                int candidate = next;
                next = following[candidate];
                if (hashes[candidate] == hash) {
                    return candidate;
                }
            }
            int candidate = nextUnknown;
            if (candidate >= 0) {
                nextUnknown = following[candidate];
            }
            return candidate;
        }
    }
}
