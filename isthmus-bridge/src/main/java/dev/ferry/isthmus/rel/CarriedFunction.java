package dev.ferry.isthmus.rel;

import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Signature;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;

/** Carries through Calcite an expression that it has no operator for. The template's columns are the operands. */
final class CarriedFunction extends SqlFunction {
    private final Expr template;

    private CarriedFunction(Expr template) {
        super(
                name(template),
                SqlKind.OTHER_FUNCTION,
                binding -> RelTypes.toCalcite(template.type(), binding.getTypeFactory()),
                null,
                OperandTypes.VARIADIC,
                SqlFunctionCategory.USER_DEFINED_FUNCTION);
        this.template = template;
    }

    static RexNode call(RexBuilder rex, Expr template, List<RexNode> operands) {
        return rex.makeCall(new CarriedFunction(template), operands);
    }

    /** Calcite tells calls apart by the name, so it holds all that the result depends on. */
    static String name(Expr template) {
        String label = template instanceof Expr.Call call
                ? call.function()
                        + (call.enums().isEmpty() ? "" : call.enums().toString())
                        + (call.options().isEmpty() ? "" : call.options().toString())
                : template.getClass().getSimpleName().toLowerCase(Locale.ROOT);
        return label + "#" + UUID.nameUUIDFromBytes(template.toString().getBytes(StandardCharsets.UTF_8));
    }

    /** The template over these operands, as nullable as they make it. */
    static Expr fill(Expr template, List<Expr> operands) {
        Expr filled = Exprs.replaceColumns(template, column -> Casts.to(operands.get(column.index()), column.type()));
        boolean nullable = operands.stream().anyMatch(operand -> operand.type().nullable());
        return nullable
                        && filled instanceof Expr.Call call
                        && call.signature().mirrorsNullability()
                        && call.signature().role() == Signature.Role.SCALAR
                ? call.withType(call.type().withNullable(true))
                : filled;
    }

    Expr apply(List<Expr> operands) {
        return fill(template, operands);
    }

    /** Keeps Calcite from trying to compute a call on constants. */
    @Override
    public boolean isDynamicFunction() {
        return true;
    }
}
