package dev.ferry.consumer.calcite.internal.store;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchBuilder;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Picks;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.resource.Hold;
import dev.ferry.consumer.calcite.internal.resource.SpillFile;
import dev.ferry.plans.FerryException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An index on disk: the rows sorted by hash, in small blocks. Memory has only the last hash of each block, and a bitmap
 * that spares most reads for a hash that no row has. A row's position is its place in the file.
 */
final class SpilledIndex extends HashIndex {
    private static final int BLOCK_BYTES = 2048;
    private static final int MOST_BLOCKS = 1 << 18;
    private static final int MOST_BITS = 1 << 25;
    private static final int CACHED_BYTES = 1 << 20;

    private final Execution execution;
    private final int width;
    private final SpillFile file;
    private final Hold hold;
    private final List<SpillFile.Extent> blocks = new ArrayList<>();
    private final int[] lastHashes;
    private final int blockRows;
    private final int cachedBlocks;
    private final BitSet present;
    private final int bitMask;
    private int size;
    private long bytes;
    private int firstUnknown = -1;

    /** On disk a row has its hash and its serial number after its columns. */
    SpilledIndex(Execution execution, BatchStream rows, int width) {
        this.execution = execution;
        this.width = width;
        file = new SpillFile(execution);
        hold = execution.hold();
        RowOrder byHash = RowOrder.ascending(width, width + 1);
        try (BatchStream sorted = new Sorter(execution, byHash).sort(rows.map(this::numbered))) {
            long rowBytes = bytes / size + Long.BYTES;
            blockRows = (int) Math.max(BLOCK_BYTES / rowBytes, size / MOST_BLOCKS + 1);
            cachedBlocks = (int) (CACHED_BYTES / (rowBytes * blockRows)) + 1;
            lastHashes = new int[(size - 1) / blockRows + 1];
            bitMask = Integer.highestOneBit((int) Math.min(MOST_BITS, 16L * size)) - 1;
            present = new BitSet(bitMask + 1);
            write(sorted);
        }
        hold.fits(bitMask / Byte.SIZE + 32L * blocks.size());
    }

    private Batch numbered(Batch batch) {
        if (size > Integer.MAX_VALUE - batch.size()) {
            throw FerryException.queryFailed("the calcite engine cannot keep more than " + Integer.MAX_VALUE
                    + " rows of one side of a join; use --engine duckdb");
        }
        size += batch.size();
        bytes += batch.bytes();
        return batch.with(Column.counting(size - batch.size(), batch.size()));
    }

    private void write(BatchStream sorted) {
        BatchBuilder block = new BatchBuilder(width + 2);
        int position = 0;
        for (Batch batch = sorted.next(); batch != null; batch = sorted.next()) {
            for (int row = 0; row < batch.size(); row++) {
                int hash = hash(batch, row);
                present.set(bit(hash));
                firstUnknown = firstUnknown < 0 && hash == UNKNOWN ? position : firstUnknown;
                block.add(batch, row);
                if (++position == size || block.size() == blockRows) {
                    lastHashes[blocks.size()] = hash;
                    blocks.add(file.write(block.build()));
                    block = new BatchBuilder(width + 2);
                }
            }
        }
    }

    private int hash(Batch batch, int row) {
        return (int) batch.column(width).numbers()[row];
    }

    private int bit(int hash) {
        return (hash >>> 1) & bitMask;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Reader reader() {
        return new Blocks();
    }

    private final class Blocks extends Reader {
        /** The least recently used is first. */
        private final Map<Integer, Batch> cache = new LinkedHashMap<>(16, 0.75f, true);

        Blocks() {
            super(size, firstUnknown);
        }

        private Batch block(int index) {
            Batch block = cache.computeIfAbsent(index, unread -> file.read(blocks.get(unread)));
            if (cache.size() > cachedBlocks) {
                cache.remove(cache.keySet().iterator().next());
            }
            return block;
        }

        private int hashAt(int position) {
            return hash(block(position / blockRows), position % blockRows);
        }

        @Override
        int firstWith(int hash) {
            if (!present.get(bit(hash)) || hash > lastHashes[lastHashes.length - 1]) {
                return -1;
            }
            int low = 0;
            for (int high = lastHashes.length - 1; low < high; ) {
                int middle = (low + high) >>> 1;
                if (lastHashes[middle] < hash) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            Batch block = block(low);
            int row = 0;
            while (hash(block, row) < hash) {
                row++;
            }
            return hash(block, row) == hash ? low * blockRows + row : -1;
        }

        @Override
        int following(int position) {
            return position + 1 < size && hashAt(position) == hashAt(position + 1) ? position + 1 : -1;
        }

        @Override
        boolean isUnknown(int position) {
            return hashAt(position) == UNKNOWN;
        }

        @Override
        public int mostRows() {
            // A search may read a second block, and one too many would push each out before its rows are taken.
            return Math.min(Batch.MAX_ROWS, (cachedBlocks + 1) / 2);
        }

        @Override
        public Batch rows(int[] positions) {
            BatchBuilder rows = new BatchBuilder(width);
            for (int position : positions) {
                if (position < 0) {
                    rows.addNulls();
                } else {
                    rows.add(block(position / blockRows), position % blockRows);
                }
            }
            return rows.build();
        }
    }

    @Override
    public BatchStream others(BitSet positions) {
        BatchStream unsorted = BatchStream.numbered(blocks.size(), 1, index -> {
            Batch block = file.read(blocks.get(index[0]));
            return block.keep(Picks.where(block.size(), row -> !positions.get(index[0] * blockRows + row)));
        });
        return new Sorter(execution, RowOrder.ascending(width + 1, width + 2))
                .sort(unsorted)
                .map(rows -> rows.leading(width));
    }

    @Override
    public void close() {
        hold.close();
        file.close();
    }
}
