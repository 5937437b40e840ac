package dev.ferry.consumer.calcite.internal.algebra;

import dev.ferry.consumer.calcite.internal.function.Computation;
import dev.ferry.plans.model.Expr;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;

/** An operator that Calcite's rules move but never rewrite. Calcite tells operators apart by name. */
public abstract sealed class Opaque extends SqlFunction {
    private Opaque(String name) {
        super(name, SqlKind.OTHER_FUNCTION, null, null, null, SqlFunctionCategory.USER_DEFINED_FUNCTION);
    }

    /** Java code. A lambda's has the parameters that it binds. */
    public static final class Code extends Opaque {
        private final Computation.Scalar scalar;
        private final List<Cell> parameters;

        Code(String name, Computation.Scalar scalar, List<Cell> parameters) {
            super(name);
            this.scalar = scalar;
            this.parameters = parameters;
        }

        public Computation.Scalar scalar() {
            return scalar;
        }

        List<Cell> parameters() {
            return parameters;
        }
    }

    /** A subquery as a function. Its operands are the compared values, and then a value for each of its cells. */
    public static final class Subquery extends Opaque {
        private final Expr.Subquery source;
        private final RelNode relation;
        private final List<Cell> cells;

        Subquery(String name, Expr.Subquery source, RelNode relation, List<Cell> cells) {
            super(name);
            this.source = source;
            this.relation = relation;
            this.cells = cells;
        }

        public Expr.Subquery source() {
            return source;
        }

        public RelNode relation() {
            return relation;
        }

        /** All the cells that the relation reads and does not set itself. */
        public List<Cell> cells() {
            return cells;
        }
    }
}
