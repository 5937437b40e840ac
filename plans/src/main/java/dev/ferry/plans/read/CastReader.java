package dev.ferry.plans.read;

import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.internal.repair.DataFusionCasts;
import dev.ferry.plans.internal.repair.IbisPlans;
import dev.ferry.plans.internal.repair.ImplicitCasts;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;

/** Reads casts. */
final class CastReader {
    private CastReader() {}

    static Expr read(PlanPass pass, MessageReader cast, Scope scope) {
        Expr input = pass.exprs.read(cast.child("input"), scope);
        boolean nullOnFailure =
                cast.enumName("failure_behavior", "FAILURE_BEHAVIOR_").equals("RETURN_NULL");
        return pass.types.cast(input, cast.child("type"), nullOnFailure, (value, type) -> {
            if (value.type().contains(part -> part.is(Kind.UNBOUND))) {
                return new Expr.Cast(value, type, nullOnFailure);
            }
            IbisPlans ibis = pass.repairs.ibis();
            if (ibis != null && !nullOnFailure) {
                return ibis.cast(value, type, cast);
            }
            return pass.repairs.origin().isDataFusion()
                    ? new DataFusionCasts(pass.repairs).cast(value, type, nullOnFailure)
                    : standard(pass, value, type, nullOnFailure);
        });
    }

    private static Expr standard(PlanPass pass, Expr input, Type type, boolean nullOnFailure) {
        // DuckDB gives a null no type, and casts each branch of a CASE.
        boolean untyped =
                pass.repairs.origin().isDuckDb() && input instanceof Expr.Literal literal && literal.value() == null;
        if (input instanceof Expr.Call call && call.arguments().size() == 2) {
            // A writer spells out the rounding that the cast does anyway.
            Expr.Cast plain = new Expr.Cast(call.argument(0), type, nullOnFailure);
            if (Casts.roundedInput(plain).filter(call::equals).isPresent()) {
                return plain;
            }
        }
        return untyped
                ? Expr.Literal.nullOf(type)
                : pass.repairs.origin().isDuckDb()
                        ? ImplicitCasts.asInDuckDb(input, type, nullOnFailure)
                        : new Expr.Cast(input, type, nullOnFailure);
    }
}
