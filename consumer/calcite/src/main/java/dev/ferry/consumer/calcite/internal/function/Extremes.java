package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.ColumnBuilder;
import java.util.List;

/** The least or the greatest value of each group. Of equal ones it keeps the first. */
public final class Extremes implements Tally.Mergeable {
    private final boolean greatest;
    private final ColumnBuilder kept = new ColumnBuilder(1);

    public Extremes(boolean greatest) {
        this.greatest = greatest;
    }

    @Override
    public void resize(int groups) {
        while (kept.size() < groups) {
            kept.add(null);
        }
    }

    @Override
    public void add(Batch arguments, int[] groups) {
        Column values = arguments.column(0);
        for (int row = 0; row < groups.length; row++) {
            Column before = kept.column();
            if (!values.isNull(row)
                    && (before.isNull(groups[row]) || beats(values.compare(row, before, groups[row])))) {
                kept.set(groups[row], values, row);
            }
        }
    }

    private boolean beats(int order) {
        return greatest ? order > 0 : order < 0;
    }

    @Override
    public Column results(int[] groups) {
        return kept.column().take(groups);
    }

    @Override
    public long bytes() {
        return kept.bytes();
    }

    @Override
    public int stateWidth() {
        return 1;
    }

    @Override
    public List<Column> states(int[] groups) {
        return List.of(results(groups));
    }

    @Override
    public void merge(Batch states, int[] groups) {
        add(states, groups);
    }
}
