package dev.ferry.plans.internal.repair;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.CommonType;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Gives a call the output type that the plan declares, where the spec derives another. */
final class DeclaredTypes {
    /** Functions whose result would be truncated, or could overflow, before a cast of it to a wider type. */
    private static final Set<String> COMPUTED_IN_RESULT_TYPE = Set.of(
            "add", "subtract", "multiply", "divide", "negate", "abs", "power", "factorial", "avg", "median", "product");

    private static final int FIRST_WITH_TIMESTAMP_DIFFERENCE = 91;

    private final Repairs repairs;
    private final PendingCall draft;

    DeclaredTypes(Repairs repairs, PendingCall draft) {
        this.repairs = repairs;
        this.draft = draft;
    }

    Resolved.OneCall apply(Expr.Call call) {
        Type derived = draft.finish.apply(call).type();
        Type declared = draft.outputType;
        if (declared == null) {
            repairs.fire(Repair.MISSING_OUTPUT_TYPE, draft.node);
            return finished(call, staysDate(call) ? Type.DATE : derived);
        }
        if (declared.matches(derived)) {
            return finished(call, declared);
        }
        if (!convertible(derived, declared)) {
            if (!repairs.origin().isDuckDb()) {
                throw FerryException.invalid(call.signature().compoundName() + " returns " + derived.label()
                        + ", but the plan declares " + declared.label());
            }
            repairs.fire(Repair.IGNORED_OUTPUT_TYPE, draft.node);
            return finished(call, derived);
        }
        repairs.fire(Repair.DECLARED_TYPE, draft.node);
        return finished(derived.matches(call.type()) ? towards(call, declared) : call, declared);
    }

    private Resolved.OneCall finished(Expr.Call call, Type type) {
        return new Resolved.OneCall(call, result -> Casts.to(draft.finish.apply(result), type));
    }

    private boolean staysDate(Expr.Call call) {
        return call.type().is(Kind.TIMESTAMP)
                && call.argument(0).type().is(Kind.DATE)
                && call.function().name().equals("subtract")
                && repairs.origin().before(FIRST_WITH_TIMESTAMP_DIFFERENCE);
    }

    private static boolean convertible(Type derived, Type declared) {
        return CommonType.of(derived, declared).isPresent();
    }

    /** The call in a form from which a cast to the declared type loses nothing that the declared type could hold. */
    private static Expr.Call towards(Expr.Call call, Type declared) {
        Type derived = call.type();
        String name = call.function().name();
        if (derived.kind().isText()) {
            return rebind(
                    call, argument -> argument.type().kind().isText() ? Casts.to(argument, Type.STRING) : argument);
        }
        // Only 64-bit integers can overflow the spec's sum in practice.
        boolean widensSum = name.startsWith("sum") && call.argument(0).type().is(Kind.I64);
        if (!derived.kind().isNumeric() || !(COMPUTED_IN_RESULT_TYPE.contains(name) || widensSum)) {
            return call;
        }
        if (declared.is(Kind.DECIMAL) && !derived.kind().isFloat()) {
            Expr.Call exact = derived.is(Kind.DECIMAL)
                    ? call
                    : rebind(call, argument -> Casts.to(argument, CommonType.asDecimal(argument.type())));
            return exact.type().is(Kind.DECIMAL) ? atScale(exact, declared) : exact;
        }
        boolean wider =
                CommonType.of(derived, declared).filter(declared::matches).isPresent();
        if (wider || (declared.is(Kind.FP32) && !derived.is(Kind.FP64))) {
            return rebind(call, argument -> Casts.to(argument, wider ? declared : Type.FP64));
        }
        return call;
    }

    /** Rounding to the spec's scale and then to the plan's could be off by a digit, so it is done only once. */
    private static Expr.Call atScale(Expr.Call call, Type declared) {
        Type derived = call.type();
        String name = call.function().name();
        if (derived.scale() == declared.scale()) {
            return call;
        }
        if (name.equals("avg") && declared.scale() > derived.scale()) {
            Type given = call.argument(0).type();
            int precision = Math.min(Type.MAX_DECIMAL_PRECISION, given.precision() - given.scale() + declared.scale());
            return rebind(call, argument -> Casts.to(argument, Type.decimal(precision, declared.scale())));
        }
        int exactScale =
                switch (name) {
                    case "multiply" ->
                        call.argument(0).type().scale()
                                + call.argument(1).type().scale();
                    case "add", "subtract" ->
                        Math.max(
                                call.argument(0).type().scale(),
                                call.argument(1).type().scale());
                    case "divide", "avg" -> Integer.MAX_VALUE;
                    default -> derived.scale();
                };
        return exactScale == derived.scale() ? call : call.withType(declared.withNullable(derived.nullable()));
    }

    private static Expr.Call rebind(Expr.Call call, UnaryOperator<Expr> widen) {
        List<Expr> arguments = call.arguments().stream().map(widen).toList();
        return Catalog.bind(Catalog.signatures(call.function().name()), call.enums(), arguments)
                .orElse(call);
    }
}
