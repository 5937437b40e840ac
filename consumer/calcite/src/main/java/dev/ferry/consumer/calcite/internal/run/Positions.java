package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.value.Eval;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.calcite.util.ImmutableBitSet;

/** Where a relation's columns stand in its rows. A row holds only the columns that something above it reads. */
final class Positions {
    private final int[] positions;
    private final int width;

    /** Rows that hold these columns, in this order. */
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

    Eval reader(int column) {
        int position = position(column);
        return row -> row[position];
    }

    /** Gives rows of just the wanted columns, in ascending order. */
    Operator narrow(Operator rows, ImmutableBitSet wanted) {
        int[] columns = wanted.toArray();
        if (columns.length == width && IntStream.range(0, width).allMatch(i -> position(columns[i]) == i)) {
            return rows;
        }
        return rows.map(Arrays.stream(columns).mapToObj(this::reader).toArray(Eval[]::new));
    }
}
