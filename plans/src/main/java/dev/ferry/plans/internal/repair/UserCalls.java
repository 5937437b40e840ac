package dev.ferry.plans.internal.repair;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.model.UserFunctions;

/** Calls of the user's own functions, which no catalog lists. */
final class UserCalls {
    private UserCalls() {}

    static Expr.Call bind(PendingCall draft, Signature.Role role) {
        if (!draft.enums.isEmpty() || !draft.options.isEmpty()) {
            throw FerryException.unsupported(
                    "the user function '" + draft.name + "' can have no enum arguments or options");
        }
        if (draft.outputType == null) {
            throw FerryException.invalid(
                    "the call of the user function '" + draft.name + "' must declare its output type");
        }
        if (draft.hasUnboundArgument()) {
            return draft.asWritten(role);
        }
        return role == Signature.Role.SCALAR
                ? UserFunctions.call(draft.name, draft.arguments, draft.outputType)
                : UserFunctions.aggregate(draft.name, draft.arguments, draft.outputType);
    }
}
