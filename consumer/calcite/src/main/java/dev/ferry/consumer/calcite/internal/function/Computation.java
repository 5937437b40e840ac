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
     * @param code given how to compute each argument, gives how to compute the result
     */
    record Scalar(Function<Eval[], Eval> code, boolean canFail) implements Computation {
        /** Lets the planner compute it for rows that the plan itself would have dropped first. */
        public Scalar neverFailing() {
            return new Scalar(code, false);
        }
    }

    /** Over a group or a window frame. It is {@code ordered} if the order of the rows bears on the result. */
    record Aggregate(Supplier<Accumulator> start, boolean ordered) implements Computation {}

    /** From a row's place in its window partition. */
    @FunctionalInterface
    interface Positional {
        @Nullable
        Object at(WindowPosition position);
    }

    record Window(Positional code) implements Computation {}
}
