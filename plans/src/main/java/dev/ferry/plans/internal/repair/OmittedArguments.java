package dev.ferry.plans.internal.repair;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Kind;
import java.util.List;
import java.util.Set;

/** Adds the arguments that SQL lets a caller leave out and the spec does not. */
final class OmittedArguments {
    private static final Set<String> INDEXED_PARTS = Set.of("QUARTER", "MONTH", "DAY", "DAY_OF_YEAR", "ISO_WEEK");

    private OmittedArguments() {}

    static boolean apply(PendingCall draft) {
        int count = draft.arguments.size();
        int before = count + draft.enums.size();
        switch (draft.name) {
            case "trim", "ltrim", "rtrim" -> addIf(count == 1, draft, Expr.Literal.of(" "));
            case "lpad", "rpad" -> addIf(count == 2, draft, Expr.Literal.of(" "));
            case "round" -> addIf(count == 1, draft, Expr.Literal.of(0));
            case "coalesce" -> {
                if (count == 1) {
                    draft.addArgument(Expr.Literal.nullOf(draft.arguments.get(0).type()));
                }
            }
            case "median" -> {
                if (draft.enums.isEmpty()) {
                    draft.addEnum("EXACT");
                }
            }
            case "extract" -> extract(draft);
            default -> {}
        }
        return draft.arguments.size() + draft.enums.size() != before;
    }

    private static void extract(PendingCall draft) {
        // For a time the spec had the indexing as an option.
        List<String> indexing = draft.options.remove("indexing");
        if (draft.enums.size() == 1 && indexing != null && !indexing.isEmpty()) {
            draft.addEnum(indexing.get(0));
        } else if (draft.enums.size() == 1 && INDEXED_PARTS.contains(draft.enums.get(0))) {
            draft.addEnum("ONE");
        } else if (draft.enums.size() == 1 && draft.enums.get(0).endsWith("_WEEK")) {
            throw FerryException.unsupported("extract of " + draft.enums.get(0)
                    + " does not say whether it counts from ONE or from ZERO, and producers differ");
        }
        addIf(draft.arguments.size() == 1 && draft.kind(0) == Kind.TIMESTAMP_TZ, draft, Expr.Literal.of("UTC"));
    }

    private static void addIf(boolean omitted, PendingCall draft, Expr argument) {
        if (omitted) {
            draft.addArgument(argument);
        }
    }
}
