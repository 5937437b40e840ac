package dev.ferry.consumer.calcite.internal.store;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchBuilder;
import dev.ferry.consumer.calcite.internal.resource.Hold;

/** Numbers distinct keys in the order in which they first come. Null matches null. It is always in memory. */
public final class KeyTable {
    /** A table this full takes no more keys, whatever memory there is. */
    private static final int MOST_KEYS = 1 << 28;

    private final int width;
    private final BatchBuilder keys;
    private final HashChains chains = new HashChains(0);

    /** A key is the first so many columns of a row. */
    public KeyTable(int width) {
        this.width = width;
        keys = new BatchBuilder(width);
    }

    public int size() {
        return keys.size();
    }

    public long[] hashes(Batch rows) {
        return rows.leading(width).hashes();
    }

    /** The number of each row's key. One that is new gets the next number if it is admitted, and else -1. */
    public int[] number(Batch rows, boolean admitsNew) {
        int[] numbers = new int[rows.size()];
        if (width == 0 && size() == 1) {
            return numbers;
        }
        long[] hashes = hashes(rows);
        for (int row = 0; row < numbers.length; row++) {
            int found = chains.first((int) hashes[row]);
            while (found >= 0 && !keys.equal(found, rows, row)) {
                found = chains.following(found);
            }
            if (found < 0 && admitsNew) {
                found = keys.size();
                keys.add(rows, row);
                chains.add((int) hashes[row], found);
            }
            numbers[row] = found;
        }
        return numbers;
    }

    /** Admits the rows' keys, and gives the rows that are the first with theirs. */
    public int[] addNew(Batch rows) {
        int before = size();
        int[] numbers = number(rows, true);
        int[] firsts = new int[size() - before];
        for (int row = numbers.length - 1; row >= 0; row--) {
            if (numbers[row] >= before) {
                firsts[numbers[row] - before] = row;
            }
        }
        return firsts;
    }

    public Batch keys() {
        return keys.build();
    }

    public long bytes() {
        return keys.bytes() + chains.bytes();
    }

    /** Notes what it holds with so much beside it, and tells whether it may admit more keys. */
    public boolean hasRoom(Hold hold, long otherBytes) {
        return hold.fits(bytes() + otherBytes) && size() < MOST_KEYS;
    }
}
