package dev.ferry.consumer.calcite.internal.algebra;

import dev.ferry.consumer.calcite.internal.function.Computation;
import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Makes the nodes of one query. Calcite sees two types, a nullable BOOLEAN and a nullable ANY, so it never converts a
 * value and never assumes that one is not null.
 */
final class Algebra {
    private static final Map<SqlKind, SqlOperator> STANDARD = Stream.of(
                    SqlStdOperatorTable.NOT,
                    SqlStdOperatorTable.EQUALS,
                    SqlStdOperatorTable.NOT_EQUALS,
                    SqlStdOperatorTable.LESS_THAN,
                    SqlStdOperatorTable.LESS_THAN_OR_EQUAL,
                    SqlStdOperatorTable.GREATER_THAN,
                    SqlStdOperatorTable.GREATER_THAN_OR_EQUAL,
                    SqlStdOperatorTable.IS_NOT_DISTINCT_FROM,
                    SqlStdOperatorTable.IS_NULL,
                    SqlStdOperatorTable.IS_NOT_NULL)
            .collect(Collectors.toUnmodifiableMap(SqlOperator::getKind, operator -> operator));

    private final RelDataTypeFactory types = new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT);
    private final RelDataType truth = nullable(SqlTypeName.BOOLEAN);
    private final RelDataType any = nullable(SqlTypeName.ANY);
    private final RexBuilder rex = new RexBuilder(types);
    private final RelOptCluster cluster =
            RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), rex);
    private final Map<List<@Nullable Object>, Cell> constants = new HashMap<>();
    private final Map<Object, Opaque.Code> operators = new HashMap<>();
    private int serial;

    private RelDataType nullable(SqlTypeName name) {
        return types.createTypeWithNullability(types.createSqlType(name), true);
    }

    RexBuilder rex() {
        return rex;
    }

    RelDataType type(Type type) {
        return type.is(Kind.BOOLEAN) ? truth : any;
    }

    /** Unique in the query. */
    String name(String stem) {
        return stem + "#" + serial++;
    }

    RelDataType rowType(List<RelDataType> columns) {
        return types.createStructType(
                columns, columns.stream().map(column -> name("c")).toList());
    }

    OwnRel node(Step step, List<RelNode> inputs, List<Type> columns) {
        return new OwnRel(
                cluster, step, inputs, rowType(columns.stream().map(this::type).toList()));
    }

    RelNode project(RelNode input, List<? extends RexNode> values) {
        return LogicalProject.create(input, List.of(), values, rowType(RexUtil.types(values)), Set.of());
    }

    static List<RexNode> columns(RelNode input, int offset) {
        return input.getRowType().getFieldList().stream()
                .<RexNode>map(field -> new RexInputRef(offset + field.getIndex(), field.getType()))
                .toList();
    }

    /** Equal constants are one cell, so that the planner finds the conditions that the branches of an OR share. */
    Cell constant(@Nullable Object value, Type type) {
        Supplier<Cell> cell = () -> new Cell(type(type), serial++, true, value);
        // Java's maps are equal in any order, and the plan's are not.
        return type.kind().isNested()
                ? cell.get()
                : constants.computeIfAbsent(Arrays.asList(value, type.kind()), key -> cell.get());
    }

    Cell variable(Type type) {
        return new Cell(type(type), serial++, false, null);
    }

    RexNode standard(SqlKind kind, List<RexNode> operands) {
        if (kind != SqlKind.AND && kind != SqlKind.OR) {
            return rex.makeCall(truth, Objects.requireNonNull(STANDARD.get(kind)), operands);
        }
        if (operands.isEmpty()) {
            return constant(kind == SqlKind.AND, Type.BOOLEAN);
        }
        return kind == SqlKind.AND
                ? RexUtil.composeConjunction(rex, operands)
                : RexUtil.composeDisjunction(rex, operands);
    }

    /** Calls the code, or gives its result if that is known now. Calls with equal identities share an operator. */
    RexNode call(String name, Object identity, Type type, Computation.Scalar code, List<RexNode> operands) {
        if (operands.stream().allMatch(operand -> operand instanceof Cell cell && cell.isConstant())) {
            Eval[] values = operands.stream()
                    .<Eval>map(operand -> row -> ((Cell) operand).get())
                    .toArray(Eval[]::new);
            try {
                return constant(code.code().apply(values).eval(new Object[0]), type);
            } catch (FerryException onlyIfARowReachesIt) {
                return rex.makeCall(type(type), new Opaque.Code(name(name), code, List.of()), operands);
            }
        }
        Opaque.Code operator =
                operators.computeIfAbsent(List.of(name, identity), key -> new Opaque.Code(name(name), code, List.of()));
        return rex.makeCall(type(type), operator, operands);
    }
}
