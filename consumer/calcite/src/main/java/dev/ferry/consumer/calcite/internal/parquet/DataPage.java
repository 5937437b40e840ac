package dev.ferry.consumer.calcite.internal.parquet;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds where an inflated page has the value of each row. It only moves forward. */
final class DataPage {
    private final @Nullable Runs levels;
    private final PlainValues plain;
    private final @Nullable Runs entries;
    private final byte[] values;
    private int offset;
    private int row;

    /** A required column has no levels. */
    DataPage(@Nullable Runs levels, PlainValues plain, boolean usesDictionary, byte[] values, int offset) {
        this.levels = levels;
        this.plain = plain;
        this.values = values;
        this.offset = offset;
        // A page of nulls may lack even the width.
        int width = usesDictionary && offset < values.length ? values[offset] : 0;
        entries = usesDictionary ? new Runs(values, offset + 1, values.length, width) : null;
    }

    boolean usesDictionary() {
        return entries != null;
    }

    byte[] values() {
        return values;
    }

    /** For each of these rows, its entry in the dictionary or its offset among the values, or -1 for a null. */
    int[] locate(int first, int count) {
        while (row < first) {
            next(Math.min(Batch.MAX_ROWS, first - row));
        }
        return next(count);
    }

    private int[] next(int count) {
        row += count;
        int[] places = new int[count];
        if (levels == null || levels.skipOnes(count)) {
            locatePresent(places, count);
            return places;
        }
        int[] defined = new int[count];
        levels.read(defined, count);
        int present = Arrays.stream(defined).sum();
        locatePresent(places, present);
        for (int i = count - 1; i >= 0; i--) {
            places[i] = defined[i] == 0 ? -1 : places[--present];
        }
        return places;
    }

    private void locatePresent(int[] places, int count) {
        if (entries == null) {
            offset = plain.locate(values, offset, places, count);
        } else {
            entries.read(places, count);
        }
    }
}
