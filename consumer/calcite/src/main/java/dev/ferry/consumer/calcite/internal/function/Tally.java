package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.Column;
import java.util.List;

/** The state of an aggregate function over many groups, which are numbered from 0. */
public interface Tally {
    /** There are now so many groups. */
    void resize(int groups);

    /** Takes each row's arguments into its group. */
    void add(Batch arguments, int[] groups);

    Column results(int[] groups);

    /** About the heap that it takes. */
    long bytes();

    /** One whose results are exactly the same when runs of rows are tallied apart, and their states merged in order. */
    interface Mergeable extends Tally {
        int stateWidth();

        List<Column> states(int[] groups);

        void merge(Batch states, int[] groups);
    }
}
