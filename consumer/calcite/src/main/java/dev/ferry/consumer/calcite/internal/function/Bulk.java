package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.batch.Column;
import org.jspecify.annotations.Nullable;

/** A shortcut that computes a function for a batch of packed arguments. It never fails, and gives what the rows would. */
@FunctionalInterface
public interface Bulk {
    /** Null where it cannot, as on an overflow. The function is then computed a row at a time. */
    @Nullable
    Column apply(Column[] arguments, int size);

    /** The rows in which either is null. */
    static boolean @Nullable [] nulls(Column left, Column right, int size) {
        boolean[] these = left.nulls();
        boolean[] those = right.nulls();
        if (these == null || those == null) {
            return these == null ? those : these;
        }
        boolean[] either = new boolean[size];
        for (int row = 0; row < size; row++) {
            either[row] = these[row] || those[row];
        }
        return either;
    }
}
