package dev.ferry.consumer.api.spi;

import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.Schema;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Finds what a plan's reads read. */
@FunctionalInterface
public interface Inputs {
    /** Throws {@code missing input} or {@code not allowed} where there is nothing that the plan may read. */
    Found of(Rel.Read read);

    /** What a row of a stored table must meet, by the {@link Found#columns}. The plan filters the rows all the same. */
    default Condition condition(Rel.Read read) {
        return Condition.of(List.of());
    }

    /**
     * The rows behind a read.
     *
     * @param columns those of the read that bear on the result, which are all that the input has. The others are null
     * @param used the position of each in the read, ascending
     */
    record Found(Input input, Schema columns, List<Integer> used) {
        /** An input that has all of the read's columns. */
        public Found(Input input, Schema columns) {
            this(input, columns, IntStream.range(0, columns.size()).boxed().toList());
        }

        /** Where a column of the read is in the input, or a negative number if it is not used. */
        public int slot(int column) {
            return Collections.binarySearch(used, column);
        }
    }
}
