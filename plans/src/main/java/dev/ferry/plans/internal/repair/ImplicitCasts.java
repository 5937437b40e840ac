package dev.ferry.plans.internal.repair;

import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.internal.sql.Conversion;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.regex.Pattern;

/** The casts that a producer leaves out where values meet, and that do not just widen them. */
public final class ImplicitCasts {
    private static final Pattern TIMESTAMP =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ T]\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?)?");

    private ImplicitCasts() {}

    /** The values of a choice, a list or a set operation, or those that are compared. */
    public static List<Expr> apply(List<Expr> values, MessageReader node, Repairs repairs) {
        return repairs.origin().isDataFusion()
                        && values.stream().noneMatch(value -> value.type().is(Kind.UNBOUND))
                ? new DataFusionCasts(repairs).unify(values, !node.defines("ifs") && !node.defines("inputs"))
                : readText(values, node, repairs);
    }

    /** DuckDB writes a timestamp constant as text, and Ibis a date, which only the values beside it give away. */
    static List<Expr> readText(List<Expr> values, MessageReader node, Repairs repairs) {
        if (!(repairs.origin().isDuckDb() || repairs.origin().isIbis())
                || values.stream().noneMatch(ImplicitCasts::isOne)) {
            return values;
        }
        for (Expr beside : values) {
            Type type = beside.type();
            if (type.is(Kind.TIMESTAMP) || type.is(Kind.TIMESTAMP_TZ) || type.is(Kind.DATE)) {
                repairs.fire(Repair.TEXT_TIMESTAMP, node);
                return values.stream()
                        .map(value -> isOne(value) ? Casts.to(value, type) : value)
                        .toList();
            }
        }
        return values;
    }

    /** DuckDB rounds a float to the nearest even integer, and has its own text for some numbers. */
    public static Expr asInDuckDb(Expr value, Type type, boolean nullOnFailure) {
        boolean differs = value.type().kind().isFloat()
                ? !type.kind().isFloat() && (type.kind().isNumeric() || type.is(Kind.STRING))
                : value.type().is(Kind.DECIMAL) && type.is(Kind.STRING);
        return differs ? Conversion.explicit(value, type, nullOnFailure) : new Expr.Cast(value, type, nullOnFailure);
    }

    private static boolean isOne(Expr value) {
        return value instanceof Expr.Literal literal
                && literal.value() instanceof String text
                && TIMESTAMP.matcher(text).matches();
    }
}
