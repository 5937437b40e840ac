package dev.ferry.consumer.calcite.internal.algebra;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.Expr;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The outer rows and lambda parameters that the expression being lowered can read. */
final class Scopes {
    private final Algebra algebra;
    private final Map<Correlation, Map<Integer, Cell>> outerRows = new HashMap<>();
    private final Map<Integer, Cell> variables = new HashMap<>();

    Scopes(Algebra algebra) {
        this.algebra = algebra;
    }

    /** Does the work, and adds to {@code read} a cell for each column that it reads under the correlation. */
    <T> T with(Correlation correlation, Map<Integer, Cell> read, Supplier<T> work) {
        return scoped(outerRows, correlation, read, work);
    }

    <T> T with(Expr.Variable variable, Cell cell, Supplier<T> work) {
        return scoped(variables, variable.id(), cell, work);
    }

    private static <K, V, T> T scoped(Map<K, V> scope, K name, V value, Supplier<T> work) {
        V hidden = scope.put(name, value);
        T result = work.get();
        scope.compute(name, (key, ended) -> hidden);
        return result;
    }

    Cell cell(Expr.OuterColumn column) {
        Map<Integer, Cell> read = outerRows.get(column.correlation());
        if (read == null) {
            throw FerryException.invalid("an outer reference stands outside its subquery or lateral join");
        }
        return read.computeIfAbsent(column.index(), index -> algebra.variable(column.type()));
    }

    Cell cell(Expr.Variable variable) {
        Cell cell = variables.get(variable.id());
        if (cell == null) {
            throw FerryException.invalid("a lambda's parameter stands outside the lambda");
        }
        return cell;
    }
}
