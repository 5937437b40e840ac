package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A relation that is ready to run. Inside a correlated subquery it is opened once for each outer row. */
@FunctionalInterface
interface Operator {
    RowStream open();

    /** Rows computed one for one from these. */
    default Operator map(Eval[] values) {
        return () -> {
            RowStream input = open();
            return () -> {
                var row = input.next();
                return row == null ? null : Eval.all(values, row);
            };
        };
    }

    default Operator where(Predicate<@Nullable Object[]> condition) {
        return () -> {
            RowStream input = open();
            return () -> {
                var row = input.next();
                while (row != null && !condition.test(row)) {
                    row = input.next();
                }
                return row;
            };
        };
    }
}
