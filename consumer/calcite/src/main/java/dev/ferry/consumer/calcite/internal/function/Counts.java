package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.Column;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts rows, or those whose one argument is not null. */
public final class Counts implements Tally.Mergeable {
    private final @Nullable Fit fit;
    private long[] counts = new long[0];

    public Counts() {
        this(null);
    }

    Counts(@Nullable Fit fit) {
        this.fit = fit;
    }

    long of(int group) {
        return counts[group];
    }

    @Override
    public void resize(int groups) {
        if (groups > counts.length) {
            counts = Arrays.copyOf(counts, groups + groups / 2);
        }
    }

    @Override
    public void add(Batch arguments, int[] groups) {
        Column values = arguments.width() == 0 ? null : arguments.column(0);
        if (values == null || (values.packing() != null && values.nulls() == null)) {
            for (int group : groups) {
                counts[group]++;
            }
        } else {
            for (int row = 0; row < groups.length; row++) {
                counts[groups[row]] += values.isNull(row) ? 0 : 1;
            }
        }
    }

    @Override
    public Column results(int[] groups) {
        return fit == null
                ? Column.ofLongs(counts).take(groups)
                : Column.of(groups.length, i -> fit.of(counts[groups[i]]));
    }

    @Override
    public long bytes() {
        return (long) counts.length * Long.BYTES;
    }

    @Override
    public int stateWidth() {
        return 1;
    }

    @Override
    public List<Column> states(int[] groups) {
        return List.of(Column.ofLongs(counts).take(groups));
    }

    @Override
    public void merge(Batch states, int[] groups) {
        long[] more = states.last().numbers();
        for (int row = 0; row < groups.length; row++) {
            counts[groups[row]] += more[row];
        }
    }
}
