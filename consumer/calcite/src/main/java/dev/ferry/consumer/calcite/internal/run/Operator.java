package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.api.spi.Vector;
import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Parts;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A relation that is ready to run. Inside a correlated subquery it is opened once for each outer row. */
@FunctionalInterface
interface Operator {
    Parts open();

    /** One whose rows come in a single part. */
    static Operator serial(Supplier<BatchStream> rows) {
        return () -> Parts.serial(rows);
    }

    default Operator map(UnaryOperator<BatchStream> eachPart) {
        return () -> open().map(eachPart);
    }

    /** As {@link BatchStream#compute}. */
    default Operator compute(UnaryOperator<Batch> work) {
        return map(part -> part.compute(work));
    }

    /** Rows computed one for one from these. A column that is only passed on is not loaded. */
    default Operator project(Kernel[] values) {
        int mostRows = Vector.rowsFor(values.length);
        return map(part -> part.compute(batch -> Kernel.all(values, batch), mostRows));
    }

    default Operator where(Selection condition) {
        return compute(batch -> batch.keep(condition.rows(batch)));
    }
}
