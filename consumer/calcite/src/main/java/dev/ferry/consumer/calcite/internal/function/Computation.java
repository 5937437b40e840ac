package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Eval;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** How one call of a function is computed. */
public sealed interface Computation {
    /** As the Calcite operator of this kind, which the planner understands. */
    record Standard(SqlKind kind) implements Computation {}

    /**
     * By Java code that the planner does not see into.
     *
     * @param code given how to compute each argument, gives how to compute the result. Threads share what it gives
     * @param bulk only for a function that always computes all of its arguments
     */
    record Scalar(
            Function<Eval[], Eval> code,
            boolean canFail,
            @Nullable Bulk bulk) implements Computation {
        public Scalar(Function<Eval[], Eval> code, boolean canFail) {
            this(code, canFail, null);
        }

        /** Lets the planner compute it for rows that the plan itself would have dropped first. */
        public Scalar neverFailing() {
            return new Scalar(code, false, bulk);
        }

        Scalar withBulk(Bulk shortcut) {
            return new Scalar(code, canFail, shortcut);
        }
    }

    /**
     * Over a group or a window frame.
     *
     * @param ordered whether the order of the rows bears on the result
     * @param keepsRows whether an accumulator grows with its rows
     * @param distinct whether its tally must get each distinct row of arguments once
     * @param tally the same function for many groups at once
     */
    record Aggregate(
            Supplier<Accumulator> start,
            boolean ordered,
            boolean keepsRows,
            boolean distinct,
            @Nullable Supplier<Tally> tally)
            implements Computation {
        public Aggregate(Supplier<Accumulator> start, boolean ordered) {
            this(start, ordered, false, false, null);
        }

        public Aggregate keepingRows() {
            return new Aggregate(start, ordered, true, distinct, tally);
        }

        Aggregate overDistinctRows() {
            return new Aggregate(() -> Accumulator.distinct(start.get()), ordered, keepsRows, true, tally);
        }

        Aggregate withTally(Supplier<Tally> forGroups) {
            return new Aggregate(start, ordered, keepsRows, distinct, forGroups);
        }
    }

    /** From a row's place in its window partition. */
    @FunctionalInterface
    interface Positional {
        @Nullable
        Object at(WindowPosition position);
    }

    record Window(Positional code) implements Computation {}
}
