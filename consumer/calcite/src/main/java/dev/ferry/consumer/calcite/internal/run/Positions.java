package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.batch.Picks;
import java.util.Arrays;
import org.apache.calcite.util.ImmutableBitSet;

/** Where a relation's columns stand in its batches. A batch holds only the columns that something above it reads. */
final class Positions {
    static final Positions NONE = new Positions(new int[0]);

    private final int[] positions;
    private final int width;

    /** Batches that hold these columns, in this order. */
    Positions(int[] columns) {
        positions = new int[Arrays.stream(columns).max().orElse(-1) + 1];
        width = columns.length;
        for (int i = 0; i < columns.length; i++) {
            positions[columns[i]] = i;
        }
    }

    Positions(ImmutableBitSet columns) {
        this(columns.toArray());
    }

    int position(int column) {
        return positions[column];
    }

    int[] positions(ImmutableBitSet columns) {
        return Arrays.stream(columns.toArray()).map(this::position).toArray();
    }

    /** Gives just the wanted columns, in ascending order. */
    Operator narrow(Operator rows, ImmutableBitSet wanted) {
        int[] kept = positions(wanted);
        return Arrays.equals(kept, Picks.range(0, width))
                ? rows
                : rows.map(part -> part.map(batch -> batch.select(kept)));
    }
}
