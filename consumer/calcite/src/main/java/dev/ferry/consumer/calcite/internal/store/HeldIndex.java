package dev.ferry.consumer.calcite.internal.store;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Picks;
import dev.ferry.consumer.calcite.internal.resource.Hold;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/** An index in memory. A row's position is its place in the input. */
final class HeldIndex extends HashIndex {
    private final Batch rows;
    private final HashChains chains;
    private final BitSet unknown = new BitSet(0);
    private final Hold hold;

    HeldIndex(List<Batch> batches, int width, Hold hold) {
        this.hold = hold;
        rows = batches.isEmpty()
                ? Batch.of(0, Collections.nCopies(width, Column.constant(null, 0)))
                : Batch.concat(batches.stream()
                        .map(batch -> batch.leading(width).loaded())
                        .toList());
        chains = new HashChains(rows.size());
        int position = rows.size();
        for (int i = batches.size() - 1; i >= 0; i--) {
            long[] hashes = batches.get(i).last().numbers();
            for (int row = batches.get(i).size() - 1; row >= 0; row--) {
                chains.add((int) hashes[row], --position);
                if (hashes[row] == UNKNOWN) {
                    unknown.set(position);
                }
            }
        }
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public Reader reader() {
        return new Reader(size(), chains.first(UNKNOWN)) {
            @Override
            int firstWith(int hash) {
                return chains.first(hash);
            }

            @Override
            int following(int position) {
                return chains.following(position);
            }

            @Override
            boolean isUnknown(int position) {
                return unknown.get(position);
            }

            @Override
            public Batch rows(int[] positions) {
                return rows.take(positions);
            }
        };
    }

    @Override
    public BatchStream others(BitSet positions) {
        return BatchStream.numbered(
                size(),
                Batch.MAX_ROWS,
                some -> rows.take(Picks.of(some, Picks.where(some.length, i -> !positions.get(some[i])))));
    }

    @Override
    public void close() {
        hold.close();
    }
}
