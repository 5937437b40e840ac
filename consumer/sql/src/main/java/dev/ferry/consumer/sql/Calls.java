package dev.ferry.consumer.sql;

import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.types.CommonType;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;

/** Recognises the calls that the generator treats in their own way. */
final class Calls {
    private static final String BOOLEAN = FunctionId.STANDARD_PREFIX + "boolean";
    private static final String COMPARISON = FunctionId.STANDARD_PREFIX + "comparison";
    private static final String DECIMAL = FunctionId.STANDARD_PREFIX + "arithmetic_decimal";

    private Calls() {}

    static boolean isConnective(Expr.Call call) {
        return is(call, BOOLEAN, "and") || is(call, BOOLEAN, "or");
    }

    static boolean isCoalesce(Expr.Call call) {
        return is(call, COMPARISON, "coalesce");
    }

    static boolean canFail(Expr.Call call) {
        return !call.function().urn().equals(BOOLEAN) && !call.function().urn().equals(COMPARISON);
    }

    /** Whether the cast fails on some values of its input's type. */
    static boolean rejectsValues(Expr.Cast cast) {
        Type from = cast.input().type();
        Type to = cast.type();
        if (cast.nullOnFailure() || to.is(Kind.STRING) || (from.kind().isNumeric() && to.is(Kind.FP64))) {
            return false;
        }
        if (from.is(Kind.DECIMAL) && to.is(Kind.DECIMAL)) {
            return from.precision() - from.scale() > to.precision() - to.scale();
        }
        return CommonType.of(from, to).filter(to::matches).isEmpty()
                && !(from.kind().hasSubseconds() && to.is(Kind.DATE));
    }

    static boolean isEquality(Expr expr) {
        return expr instanceof Expr.Call call
                && (is(call, COMPARISON, "equal") || is(call, COMPARISON, "is_not_distinct_from"));
    }

    /** Whether the cast only takes digits off a product's type, so that the product can be computed in fewer. */
    static boolean onlyNarrows(Expr.Cast cast, Expr.Call call) {
        return is(call, DECIMAL, "multiply")
                && call.options().isEmpty()
                && !cast.nullOnFailure()
                && cast.type().is(Kind.DECIMAL)
                && cast.type().scale() == call.type().scale()
                && cast.type().precision() <= call.type().precision();
    }

    /** The operands of a chain of {@code and}, or of {@code or}. */
    static List<Expr> terms(Expr expr, String connective) {
        List<Expr> terms = new ArrayList<>();
        addTerms(expr, connective, terms);
        return terms;
    }

    private static void addTerms(Expr expr, String connective, List<Expr> terms) {
        if (expr instanceof Expr.Call call && is(call, BOOLEAN, connective)) {
            for (Expr argument : call.arguments()) {
                addTerms(argument, connective, terms);
            }
        } else {
            terms.add(expr);
        }
    }

    private static boolean is(Expr.Call call, String urn, String name) {
        return call.function().name().equals(name) && call.function().urn().equals(urn);
    }
}
