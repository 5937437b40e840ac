package dev.ferry.isthmus.rel;

import static java.util.Map.entry;

import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** The functions of the spec that mean what an operator of Calcite means, as long as they have no options. */
final class Operators {
    /** Calcite derives their types. */
    static final Map<String, SqlOperator> LOGIC = Map.ofEntries(
            entry("not", SqlStdOperatorTable.NOT),
            entry("equal", SqlStdOperatorTable.EQUALS),
            entry("not_equal", SqlStdOperatorTable.NOT_EQUALS),
            entry("lt", SqlStdOperatorTable.LESS_THAN),
            entry("gt", SqlStdOperatorTable.GREATER_THAN),
            entry("lte", SqlStdOperatorTable.LESS_THAN_OR_EQUAL),
            entry("gte", SqlStdOperatorTable.GREATER_THAN_OR_EQUAL),
            entry("is_distinct_from", SqlStdOperatorTable.IS_DISTINCT_FROM),
            entry("is_not_distinct_from", SqlStdOperatorTable.IS_NOT_DISTINCT_FROM),
            entry("is_null", SqlStdOperatorTable.IS_NULL),
            entry("is_not_null", SqlStdOperatorTable.IS_NOT_NULL),
            entry("is_true", SqlStdOperatorTable.IS_TRUE),
            entry("is_not_true", SqlStdOperatorTable.IS_NOT_TRUE),
            entry("is_false", SqlStdOperatorTable.IS_FALSE),
            entry("is_not_false", SqlStdOperatorTable.IS_NOT_FALSE),
            entry("coalesce", SqlStdOperatorTable.COALESCE),
            entry("like", SqlStdOperatorTable.LIKE));

    static final Map<String, SqlOperator> NUMBERS = Map.ofEntries(
            entry("add", SqlStdOperatorTable.PLUS),
            entry("subtract", SqlStdOperatorTable.MINUS),
            entry("multiply", SqlStdOperatorTable.MULTIPLY),
            entry("divide", SqlStdOperatorTable.DIVIDE),
            entry("negate", SqlStdOperatorTable.UNARY_MINUS),
            entry("modulus", SqlStdOperatorTable.MOD),
            entry("abs", SqlStdOperatorTable.ABS),
            entry("floor", SqlStdOperatorTable.FLOOR),
            entry("ceil", SqlStdOperatorTable.CEIL));

    /** The plain operators wrap around. */
    static final Map<String, SqlOperator> INTEGERS = Map.of(
            "add", SqlStdOperatorTable.CHECKED_PLUS,
            "subtract", SqlStdOperatorTable.CHECKED_MINUS,
            "multiply", SqlStdOperatorTable.CHECKED_MULTIPLY,
            "divide", SqlStdOperatorTable.CHECKED_DIVIDE,
            "negate", SqlStdOperatorTable.CHECKED_UNARY_MINUS,
            "modulus", SqlStdOperatorTable.MOD);

    static final Map<String, SqlOperator> DOUBLES = Map.ofEntries(
            entry("power", SqlStdOperatorTable.POWER),
            entry("sqrt", SqlStdOperatorTable.SQRT),
            entry("exp", SqlStdOperatorTable.EXP),
            entry("ln", SqlStdOperatorTable.LN),
            entry("log10", SqlStdOperatorTable.LOG10),
            entry("sin", SqlStdOperatorTable.SIN),
            entry("cos", SqlStdOperatorTable.COS),
            entry("tan", SqlStdOperatorTable.TAN),
            entry("asin", SqlStdOperatorTable.ASIN),
            entry("acos", SqlStdOperatorTable.ACOS),
            entry("atan", SqlStdOperatorTable.ATAN),
            entry("atan2", SqlStdOperatorTable.ATAN2),
            entry("degrees", SqlStdOperatorTable.DEGREES),
            entry("radians", SqlStdOperatorTable.RADIANS));

    static final Map<String, SqlOperator> TEXTS = Map.of(
            "upper", SqlStdOperatorTable.UPPER,
            "lower", SqlStdOperatorTable.LOWER,
            "replace", SqlStdOperatorTable.REPLACE,
            "substring", SqlStdOperatorTable.SUBSTRING);

    /** The enum arguments of {@code extract}. */
    static final Map<TimeUnitRange, List<String>> DATE_PARTS = Map.of(
            TimeUnitRange.YEAR, List.of("YEAR"),
            TimeUnitRange.QUARTER, List.of("QUARTER", "ONE"),
            TimeUnitRange.MONTH, List.of("MONTH", "ONE"),
            TimeUnitRange.WEEK, List.of("ISO_WEEK", "ONE"),
            TimeUnitRange.DAY, List.of("DAY", "ONE"),
            TimeUnitRange.DOY, List.of("DAY_OF_YEAR", "ONE"),
            TimeUnitRange.ISODOW, List.of("MONDAY_DAY_OF_WEEK", "ONE"),
            TimeUnitRange.HOUR, List.of("HOUR"),
            TimeUnitRange.MINUTE, List.of("MINUTE"),
            TimeUnitRange.SECOND, List.of("SECOND"));

    static final Map<String, SqlAggFunction> AGGREGATES = Map.ofEntries(
            entry("count", SqlStdOperatorTable.COUNT),
            entry("sum", SqlStdOperatorTable.SUM),
            entry("min", SqlStdOperatorTable.MIN),
            entry("max", SqlStdOperatorTable.MAX),
            entry("row_number", SqlStdOperatorTable.ROW_NUMBER),
            entry("rank", SqlStdOperatorTable.RANK),
            entry("dense_rank", SqlStdOperatorTable.DENSE_RANK),
            entry("percent_rank", SqlStdOperatorTable.PERCENT_RANK),
            entry("cume_dist", SqlStdOperatorTable.CUME_DIST),
            entry("ntile", SqlStdOperatorTable.NTILE),
            entry("first_value", SqlStdOperatorTable.FIRST_VALUE),
            entry("last_value", SqlStdOperatorTable.LAST_VALUE),
            entry("nth_value", SqlStdOperatorTable.NTH_VALUE),
            entry("lead", SqlStdOperatorTable.LEAD),
            entry("lag", SqlStdOperatorTable.LAG));

    static final String NULL_HANDLING = "null_handling";
    static final List<String> ACCEPT_NULLS = List.of("ACCEPT_NULLS");
    private static final FunctionId CONCAT = FunctionId.standard("string", "concat");

    private Operators() {}

    static SqlKind comparison(Expr.Subquery.Comparison comparison) {
        return switch (comparison) {
            case EQ -> SqlKind.EQUALS;
            case NE -> SqlKind.NOT_EQUALS;
            case LT -> SqlKind.LESS_THAN;
            case GT -> SqlKind.GREATER_THAN;
            case LE -> SqlKind.LESS_THAN_OR_EQUAL;
            case GE -> SqlKind.GREATER_THAN_OR_EQUAL;
        };
    }

    static SqlAggFunction aggregate(Expr.Call call) {
        String name = call.function().name();
        SqlAggFunction standard =
                name.equals("avg") && call.type().is(Kind.FP64) ? SqlStdOperatorTable.AVG : AGGREGATES.get(name);
        boolean plain = isPlain(call) && !call.function().extension().equals("aggregate_decimal_output");
        return standard != null && plain
                ? standard
                : new CarriedAggregate(call.withArguments(ToRex.placeholders(call)));
    }

    static Optional<RexNode> scalar(Expr.Call call, List<RexNode> operands, RexBuilder rex) {
        String name = call.function().name();
        if (call.function().equals(CONCAT)
                && call.type().is(Kind.STRING)
                && call.options().getOrDefault(NULL_HANDLING, ACCEPT_NULLS).equals(ACCEPT_NULLS)) {
            return operands.stream().reduce((left, right) -> rex.makeCall(SqlStdOperatorTable.CONCAT, left, right));
        }
        if (!isPlain(call)) {
            return Optional.empty();
        }
        if (name.equals("and") || name.equals("or")) {
            return Optional.of(
                    name.equals("and")
                            ? RexUtil.composeConjunction(rex, operands)
                            : RexUtil.composeDisjunction(rex, operands));
        }
        if (LOGIC.containsKey(name)) {
            return Optional.of(rex.makeCall(LOGIC.get(name), operands));
        }
        RelDataType type = rex.getTypeFactory()
                .createTypeWithNullability(
                        RelTypes.toCalcite(call.type(), rex.getTypeFactory()),
                        operands.stream().anyMatch(operand -> operand.getType().isNullable()));
        if (name.equals("extract") && operands.size() == 1) {
            return keyOf(DATE_PARTS, call.enums())
                    .map(part -> rex.makeCall(
                            type, SqlStdOperatorTable.EXTRACT, List.of(rex.makeFlag(part), operands.get(0))));
        }
        return Optional.ofNullable(operator(call)).map(operator -> rex.makeCall(type, operator, operands));
    }

    static <K, V> Optional<K> keyOf(Map<K, V> table, V value) {
        return table.entrySet().stream()
                .filter(row -> row.getValue().equals(value))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static @Nullable SqlOperator operator(Expr.Call call) {
        String name = call.function().name();
        Kind kind = call.type().kind();
        List<Type> arguments = Expr.types(call.arguments());
        if (kind.isNumeric() && arguments.stream().allMatch(type -> type.is(kind))) {
            return kind.isInteger()
                    ? INTEGERS.get(name)
                    : kind == Kind.FP64 && DOUBLES.containsKey(name) ? DOUBLES.get(name) : NUMBERS.get(name);
        }
        if (kind == Kind.TIMESTAMP && arguments.get(0).is(kind)) {
            return name.equals("add")
                    ? SqlStdOperatorTable.DATETIME_PLUS
                    : name.equals("subtract") ? SqlStdOperatorTable.MINUS_DATE : null;
        }
        boolean sameArguments = !name.equals("substring") || isForwards(call.arguments());
        return kind == Kind.STRING && sameArguments ? TEXTS.get(name) : null;
    }

    /** The two count a start below 1, and a negative length, differently. */
    static boolean isForwards(List<Expr> substring) {
        return substring.stream()
                .skip(1)
                .allMatch(bound -> bound instanceof Expr.Literal literal
                        && literal.value() instanceof Number number
                        && number.longValue() > 0);
    }

    private static boolean isPlain(Expr.Call call) {
        String urn = call.function().urn();
        return call.options().isEmpty()
                && (urn.startsWith(FunctionId.STANDARD_PREFIX) || urn.equals(FunctionId.FERRY_URN));
    }
}
