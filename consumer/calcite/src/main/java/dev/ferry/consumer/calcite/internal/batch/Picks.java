package dev.ferry.consumer.calcite.internal.batch;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Arrays of row numbers, in which -1 stands for a row of nulls. */
public final class Picks {
    private Picks() {}

    public static int[] range(int from, int to) {
        int[] rows = new int[to - from];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = from + i;
        }
        return rows;
    }

    public static int[] where(int size, IntPredicate test) {
        int[] rows = new int[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += test.test(row) ? 1 : 0;
        }
        return count == size ? rows : Arrays.copyOf(rows, count);
    }

    /** The entries at these places, or all of them for null. */
    public static int[] of(int[] entries, int @Nullable [] places) {
        if (places == null) {
            return entries;
        }
        int[] picked = new int[places.length];
        for (int i = 0; i < places.length; i++) {
            picked[i] = places[i] < 0 ? -1 : entries[places[i]];
        }
        return picked;
    }
}
