package dev.ferry.consumer.calcite.internal.algebra;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.util.Optionality;

/** The position of a row's grouping set among those of Calcite's aggregate. It is the aggregate's last call. */
final class SetPosition extends SqlAggFunction {
    SetPosition(RelDataType type) {
        super(
                "SET_POSITION",
                null,
                SqlKind.OTHER_FUNCTION,
                ReturnTypes.explicit(type),
                null,
                null,
                SqlFunctionCategory.SYSTEM,
                false,
                false,
                Optionality.FORBIDDEN);
    }
}
