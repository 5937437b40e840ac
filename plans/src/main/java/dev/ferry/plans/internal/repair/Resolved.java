package dev.ferry.plans.internal.repair;

import dev.ferry.plans.model.Expr;
import java.util.function.UnaryOperator;

/**
 * A call that matches the catalog exactly. An aggregate's call cannot be wrapped where it stands, so the step that
 * gives its result the plan's type is kept apart.
 */
public record Resolved(Expr.Call call, UnaryOperator<Expr> finish) {
    public Resolved(Expr.Call call) {
        this(call, UnaryOperator.identity());
    }
}
