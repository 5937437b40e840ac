package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.consumer.calcite.internal.value.Order;
import dev.ferry.plans.FerryException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.apache.calcite.sql.SqlKind;

/** Three-valued logic and comparisons. Those that the planner can use are Calcite's own operators. */
public final class Logic {
    private static final Map<String, SqlKind> ORDERINGS = Map.of(
            "lt", SqlKind.LESS_THAN,
            "lte", SqlKind.LESS_THAN_OR_EQUAL,
            "gt", SqlKind.GREATER_THAN,
            "gte", SqlKind.GREATER_THAN_OR_EQUAL);

    private Logic() {}

    static void addTo(List<FunctionRow> rows) {
        FunctionRow.Table logic = FunctionRow.Table.standard(rows, "boolean");
        logic.add("and", site -> new Computation.Standard(SqlKind.AND));
        logic.add("or", site -> new Computation.Standard(SqlKind.OR));
        logic.add("not", site -> new Computation.Standard(SqlKind.NOT));
        logic.add("and_not", site -> total(of -> connective(false, of[0], not(of[1]))));
        logic.add(
                "xor", site -> Site.binary((left, right) -> !left.equals(right)).neverFailing());

        FunctionRow.Table comparison = FunctionRow.Table.standard(rows, "comparison");
        FunctionRow.Table datetime = FunctionRow.Table.standard(rows, "datetime");
        ORDERINGS.forEach((name, kind) -> {
            comparison.add(name, site -> new Computation.Standard(kind));
            datetime.add(name, site -> new Computation.Standard(kind));
        });
        comparison.add("equal", site -> new Computation.Standard(SqlKind.EQUALS));
        comparison.add("not_equal", site -> new Computation.Standard(SqlKind.NOT_EQUALS));
        comparison.add("is_not_distinct_from", site -> new Computation.Standard(SqlKind.IS_NOT_DISTINCT_FROM));
        comparison.add("is_distinct_from", site -> total(of -> not(standard(SqlKind.IS_NOT_DISTINCT_FROM, of))));
        comparison.add("is_null", site -> new Computation.Standard(SqlKind.IS_NULL));
        comparison.add("is_not_null", site -> new Computation.Standard(SqlKind.IS_NOT_NULL));
        comparison.add("is_true", site -> total(of -> of[0]::holds));
        comparison.add("is_not_true", site -> total(of -> not(of[0]::holds)));
        comparison.add("is_false", site -> total(of -> not(of[0])::holds));
        comparison.add("is_not_false", site -> total(of -> not(not(of[0])::holds)));
        comparison.add(
                "is_nan", site -> site.strict(a -> Double.isNaN(a.real(0))).neverFailing());
        comparison.add(
                "is_finite",
                site -> site.strict(a -> Double.isFinite(a.real(0))).neverFailing());
        comparison.add(
                "is_infinite",
                site -> site.strict(a -> Double.isInfinite(a.real(0))).neverFailing());
        comparison.add(
                "between",
                site -> site.strict(
                                a -> Order.compare(a.get(0), a.get(1)) >= 0 && Order.compare(a.get(0), a.get(2)) <= 0)
                        .neverFailing());
        comparison.add("nullif", site -> total(Logic::nullIf));
        comparison.add("coalesce", site -> total(Logic::coalesce));
        Site.Body least = a -> a.present(0).min(Order::compare).orElse(null);
        Site.Body greatest = a -> a.present(0).max(Order::compare).orElse(null);
        comparison.add("least", site -> site.strict(least).neverFailing());
        comparison.add("greatest", site -> site.strict(greatest).neverFailing());
        comparison.add("least_skip_null", site -> site.lenient(least).neverFailing());
        comparison.add("greatest_skip_null", site -> site.lenient(greatest).neverFailing());
    }

    private static Computation total(Function<Eval[], Eval> code) {
        return new Computation.Scalar(code, false);
    }

    /** Computes one of Calcite's operators under the plan's rules for values. */
    public static Eval standard(SqlKind kind, Eval[] of) {
        return switch (kind) {
            case AND -> connective(false, of);
            case OR -> connective(true, of);
            case NOT -> not(of[0]);
            case IS_NULL -> row -> of[0].eval(row) == null;
            case IS_NOT_NULL -> row -> of[0].eval(row) != null;
            case IS_NOT_DISTINCT_FROM -> row -> Order.equal(of[0].eval(row), of[1].eval(row));
            case EQUALS -> Site.binary(Order::equal).code().apply(of);
            case NOT_EQUALS -> not(standard(SqlKind.EQUALS, of));
            case LESS_THAN -> ordering(of, order -> order < 0);
            case LESS_THAN_OR_EQUAL -> ordering(of, order -> order <= 0);
            case GREATER_THAN -> ordering(of, order -> order > 0);
            case GREATER_THAN_OR_EQUAL -> ordering(of, order -> order >= 0);
            default -> throw FerryException.internal("the planner made the operator " + kind, null);
        };
    }

    public static Eval not(Eval operand) {
        return row -> operand.eval(row) instanceof Boolean truth ? Boolean.valueOf(!truth) : null;
    }

    private static Eval ordering(Eval[] operands, IntPredicate test) {
        return Site.binary((left, right) -> test.test(Order.compare(left, right)))
                .code()
                .apply(operands);
    }

    /** An operand that is {@code deciding} is the result, and those after it are not computed. */
    private static Eval connective(boolean deciding, Eval... operands) {
        return row -> {
            boolean unknown = false;
            for (Eval operand : operands) {
                Object value = operand.eval(row);
                if (value instanceof Boolean truth && truth == deciding) {
                    return truth;
                }
                unknown |= value == null;
            }
            return unknown ? null : Boolean.valueOf(!deciding);
        };
    }

    private static Eval nullIf(Eval[] operands) {
        return row -> {
            Object value = operands[0].eval(row);
            return Order.equal(value, operands[1].eval(row)) ? null : value;
        };
    }

    private static Eval coalesce(Eval[] operands) {
        return row -> {
            for (Eval operand : operands) {
                Object value = operand.eval(row);
                if (value != null) {
                    return value;
                }
            }
            return null;
        };
    }
}
