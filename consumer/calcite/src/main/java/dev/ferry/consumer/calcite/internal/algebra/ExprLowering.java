package dev.ferry.consumer.calcite.internal.algebra;

import dev.ferry.consumer.api.spi.BoundFunction;
import dev.ferry.consumer.calcite.internal.function.Computation;
import dev.ferry.consumer.calcite.internal.function.Forms;
import dev.ferry.consumer.calcite.internal.function.Functions;
import dev.ferry.consumer.calcite.internal.value.Casting;
import dev.ferry.consumer.calcite.internal.value.Checkpoint;
import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.consumer.calcite.internal.value.Key;
import dev.ferry.consumer.calcite.internal.value.ValueSet;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.UserFunctions;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Lowers the expressions of one relation. */
final class ExprLowering implements Expr.Visitor<RexNode> {
    private final Lowering lowering;
    private final Algebra algebra;
    private final List<RexNode> columns;
    private final Function<Step.Window, RexNode> windows;

    /** {@code windows} adds a column to the relation's input, and gives the reference to it. */
    ExprLowering(Lowering lowering, List<RexNode> columns, Function<Step.Window, RexNode> windows) {
        this.lowering = lowering;
        this.algebra = lowering.algebra();
        this.columns = columns;
        this.windows = windows;
    }

    ExprLowering(Lowering lowering, List<RexNode> columns) {
        this(lowering, columns, window -> {
            throw FerryException.invalid("a window function may stand only in a projection");
        });
    }

    RexNode lower(Expr expr) {
        try {
            Lowering.requireExact(expr.type());
            return expr.accept(this);
        } catch (FerryException e) {
            throw e.in(expr);
        }
    }

    List<RexNode> lower(List<Expr> exprs) {
        return exprs.stream().map(this::lower).toList();
    }

    private RexNode code(String name, Object identity, Expr expr, Computation.Scalar code) {
        return algebra.call(name, identity, expr.type(), code, lower(expr.children()));
    }

    @Override
    public RexNode literal(Expr.Literal literal) {
        return algebra.constant(literal.value(), literal.type());
    }

    @Override
    public RexNode column(Expr.Column column) {
        return columns.get(column.index());
    }

    @Override
    public RexNode outerColumn(Expr.OuterColumn column) {
        return lowering.scopes().cell(column);
    }

    @Override
    public RexNode structField(Expr.StructField field) {
        return code("field", field.index(), field, Forms.element(field.index()));
    }

    @Override
    public RexNode listElement(Expr.ListElement element) {
        return code("element", element.offset(), element, Forms.element(element.offset()));
    }

    @Override
    public RexNode mapValue(Expr.MapValue value) {
        return code("value", value.key(), value, Forms.mapValue(value.key().value()));
    }

    @Override
    public RexNode call(Expr.Call call) {
        if (UserFunctions.isCall(call)) {
            return userCall(call);
        }
        Computation computation = Functions.resolve(call);
        if (computation instanceof Computation.Standard standard) {
            return algebra.standard(standard.kind(), lower(call.arguments()));
        }
        List<Object> identity =
                List.of(call.function(), call.enums(), call.options(), call.type(), Expr.types(call.arguments()));
        return code(call.function().name(), identity, call, (Computation.Scalar) computation);
    }

    /** It is never folded, so that the user's code does not run while a plan is being translated. */
    private RexNode userCall(Expr.Call call) {
        BoundFunction function = lowering.userFunction(call);
        Computation.Scalar code = new Computation.Scalar(
                operands -> row -> {
                    try {
                        return Objects.requireNonNull(function).call(Eval.all(operands, row));
                    } catch (FerryException e) {
                        throw e.in(call);
                    }
                },
                true);
        Opaque operator = new Opaque.Code(algebra.name(call.function().name()), code, List.of());
        return algebra.rex().makeCall(algebra.type(call.type()), operator, lower(call.arguments()));
    }

    @Override
    public RexNode window(Expr.Window window) {
        return windows.apply(new Step.Window(
                window, lowering.overRows(window.call(), !window.order().isEmpty()), lower(window.children())));
    }

    @Override
    public RexNode ifThen(Expr.IfThen ifThen) {
        return code("if", "", ifThen, Forms.IF_THEN);
    }

    @Override
    public RexNode inList(Expr.InList inList) {
        List<RexNode> operands = lower(inList.children());
        List<RexNode> options = operands.subList(1, operands.size());
        if (!options.stream().allMatch(option -> option instanceof Cell cell && cell.isConstant())) {
            return algebra.call("in", "", inList.type(), Forms.IN_LIST, operands);
        }
        ValueSet values = new ValueSet();
        options.forEach(option -> values.add(Key.of(((Cell) option).get())));
        return algebra.call("in", options, inList.type(), Forms.in(values), operands.subList(0, 1));
    }

    @Override
    public RexNode cast(Expr.Cast cast) {
        Type from = cast.input().type();
        if (Casting.keepsValues(from, cast.type())) {
            return lower(cast.input());
        }
        return code("cast", List.of(from, cast.type(), cast.nullOnFailure()), cast, Forms.cast(cast));
    }

    @Override
    public RexNode subquery(Expr.Subquery subquery) {
        if (subquery.operands().size() > 1 && subquery.form() != Expr.Subquery.Form.IN) {
            throw FerryException.unsupported("the calcite engine compares only one value with ANY or ALL");
        }
        Map<Integer, Cell> offered = new HashMap<>();
        RelNode relation =
                lowering.scopes().with(subquery.correlation(), offered, () -> lowering.lower(subquery.relation()));
        Map<Cell, RexNode> values = new HashMap<>();
        offered.forEach((index, cell) -> values.put(cell, columns.get(index)));
        List<Cell> cells = List.copyOf(lowering.freeCells().of(relation));
        List<RexNode> operands = new ArrayList<>(lower(subquery.operands()));
        cells.forEach(cell -> operands.add(values.getOrDefault(cell, cell)));
        Opaque operator = new Opaque.Subquery(algebra.name(subquery.form().name()), subquery, relation, cells);
        return algebra.rex().makeCall(algebra.type(subquery.type()), operator, operands);
    }

    @Override
    public RexNode nested(Expr.Nested nested) {
        return code("nested", nested.type(), nested, nested.type().is(Kind.MAP) ? Forms.MAP : Forms.LIST);
    }

    @Override
    public RexNode lambda(Expr.Lambda lambda) {
        if (lambda.parameters().size() != 1) {
            throw FerryException.unsupported("the Calcite engine runs only lambdas of one parameter")
                    .in(lambda);
        }
        Expr.Variable parameter = lambda.parameters().get(0);
        Cell cell = algebra.variable(parameter.type());
        RexNode body = lowering.scopes().with(parameter, cell, () -> lower(lambda.body()));
        Computation.Scalar code = new Computation.Scalar(
                operands -> row -> (Forms.Lambda) element -> {
                    Checkpoint.pass();
                    cell.set(element);
                    return operands[0].eval(row);
                },
                false);
        Opaque operator = new Opaque.Code(algebra.name("lambda"), code, List.of(cell));
        return algebra.rex().makeCall(algebra.type(lambda.type()), operator, List.of(body));
    }

    @Override
    public RexNode variable(Expr.Variable variable) {
        return lowering.scopes().cell(variable);
    }

    @Override
    public RexNode parameter(Expr.Parameter parameter) {
        throw FerryException.internal("a parameter was not bound", null);
    }

    @Override
    public RexNode context(Expr.Context context) {
        throw FerryException.internal("a context variable was not bound", null);
    }
}
