package dev.ferry.consumer.calcite.internal.algebra;

import dev.ferry.consumer.calcite.internal.function.Computation;
import dev.ferry.plans.model.Measure;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.util.Optionality;

/** A measure. Its operands are the function's arguments, then the sort keys, then the filter if there is one. */
public final class MeasureFunction extends SqlAggFunction {
    private final Measure measure;
    private final Computation.Aggregate computation;

    MeasureFunction(String name, RelDataType type, Measure measure, Computation.Aggregate computation) {
        super(
                name,
                null,
                SqlKind.OTHER_FUNCTION,
                ReturnTypes.explicit(type),
                null,
                null,
                SqlFunctionCategory.USER_DEFINED_FUNCTION,
                false,
                false,
                Optionality.FORBIDDEN);
        this.measure = measure;
        this.computation = computation;
    }

    public Measure measure() {
        return measure;
    }

    public Computation.Aggregate computation() {
        return computation;
    }
}
