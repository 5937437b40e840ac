package dev.ferry.consumer.calcite.internal.value;

import org.jspecify.annotations.Nullable;

/** Computes a value from a row. */
@FunctionalInterface
public interface Eval {
    @Nullable
    Object eval(@Nullable Object[] row);

    default boolean holds(@Nullable Object[] row) {
        return eval(row) instanceof Boolean truth && truth;
    }

    static @Nullable Object[] all(Eval[] evals, @Nullable Object[] row) {
        @Nullable Object[] values = new Object[evals.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = evals[i].eval(row);
        }
        return values;
    }
}
