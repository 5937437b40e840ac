package dev.ferry.plans.internal.repair;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The spec has no median or mode of decimals. On their digits as integers both are exact, and on floats not. */
final class DecimalDigits {
    private DecimalDigits() {}

    static boolean apply(PendingCall draft) {
        boolean wantsFloat = draft.outputType != null && draft.outputType.kind().isFloat();
        boolean median = draft.name.equals("median");
        if (!(median || draft.name.equals("mode"))
                || draft.arguments.size() != 1
                || draft.kind(0) != Kind.DECIMAL
                || wantsFloat) {
            return false;
        }
        Expr value = draft.arguments.get(0);
        int scale = value.type().scale();
        if (scale > 18) {
            throw FerryException.unsupported(
                    "the " + draft.name + " of " + value.type().label() + " has no standard function");
        }
        Expr up = new Expr.Literal(
                new BigDecimal(BigInteger.TEN.pow(scale)),
                Type.decimal(scale + 1, 0).required());
        Expr down = new Expr.Literal(
                BigDecimal.valueOf(1, scale),
                Type.decimal(Math.max(1, scale), scale).required());
        draft.arguments.set(0, Casts.to(Catalog.call("multiply", value, up), Type.I64));
        if (median) {
            // Both producers that write this drop the half of a last digit.
            draft.prefer("rounding", "TRUNCATE");
        }
        draft.then(digits -> Casts.to(Catalog.call("multiply", digits, down), value.type()));
        return true;
    }
}
