package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.repair.Extensions;
import dev.ferry.plans.internal.repair.PendingCall;
import dev.ferry.plans.internal.repair.Repair;
import dev.ferry.plans.internal.repair.Resolved;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.types.Kind;
import java.util.Optional;
import java.util.Set;

/** Reads one phase of an aggregate that is computed in steps, as ordinary aggregates. */
final class Phases {
    private static final String WHOLE = "INITIAL_TO_RESULT";

    /** Their intermediate value is their result, and merging a value twice changes nothing. */
    private static final Set<String> CHOICES = Set.of("min", "max", "bool_and", "bool_or", "any_value");

    /** Their intermediate value is their result, and such values add up. */
    private static final Set<String> TOTALS = Set.of("sum", "sum0", "count");

    private static final Set<String> WITH_OWN_INTERMEDIATE = Set.of("avg", "product");

    private final PlanPass pass;
    private final MessageReader node;
    private final Signature.Role role;
    private final Extensions.Declared declared;
    private final String phase;

    Phases(PlanPass pass, MessageReader node, Signature.Role role, Extensions.Declared declared) {
        this.pass = pass;
        this.node = node;
        this.role = role;
        this.declared = declared;
        this.phase = role == Signature.Role.SCALAR ? WHOLE : node.enumName("phase", "AGGREGATION_PHASE_");
    }

    /** The function that does this phase, unless it is done {@link #inParts}. */
    Extensions.Declared function() {
        if (phase.equals("UNSPECIFIED") || phase.equals(WHOLE)) {
            return declared;
        }
        String name = declared.name();
        if (!isStandard()
                || !(CHOICES.contains(name) || TOTALS.contains(name) || WITH_OWN_INTERMEDIATE.contains(name))) {
            throw FerryException.unsupported("Ferry does not run the phase " + phase + " of " + name + ": "
                    + (name.equals("approx_count_distinct")
                            ? "its intermediate value is a sketch whose format the spec leaves to each engine"
                            : "Ferry knows no intermediate type for it")
                    + "; use " + WHOLE);
        }
        if (phase.startsWith("INITIAL") || CHOICES.contains(name)) {
            return declared;
        }
        checkNotDistinct();
        if (!name.equals("count")) {
            return name.startsWith("sum")
                    ? new Extensions.Declared(
                            declared.urn(),
                            declared.written()
                                    .replaceFirst(":i(8|16|32)$", ":i64")
                                    .replace(":fp32", ":fp64"))
                    : declared;
        }
        return declared.urn().endsWith("decimal_output")
                ? new Extensions.Declared(FunctionId.STANDARD_PREFIX + "arithmetic_decimal", "sum0:dec")
                : new Extensions.Declared(FunctionId.STANDARD_PREFIX + "arithmetic", "sum0:i64");
    }

    /** The phase of a function whose intermediate value is not its result. */
    Optional<Resolved> inParts(PendingCall draft) {
        if (phase.equals(WHOLE)) {
            return Optional.empty();
        }
        Expr.Call written = draft.asWritten(role);
        boolean hasParts = isStandard() && WITH_OWN_INTERMEDIATE.contains(declared.name());
        // The spec takes no phase for the last one. Producers mean the whole, but no whole takes a struct.
        if (phase.equals("UNSPECIFIED")) {
            if (!hasParts
                    || written.arguments().stream()
                            .noneMatch(value -> value.type().is(Kind.STRUCT))) {
                pass.repairs.fire(Repair.UNSET_PHASE, node);
                return Optional.empty();
            }
            checkNotDistinct();
        }
        return hasParts
                ? Optional.of(new Intermediates(written, declared.written())
                        .phase(phase.startsWith("INITIAL"), !phase.endsWith("INTERMEDIATE")))
                : Optional.empty();
    }

    private boolean isStandard() {
        String urn = declared.urn();
        return urn.isEmpty() || urn.startsWith("extension:io.substrait:") || urn.equals(FunctionId.FERRY_URN);
    }

    private void checkNotDistinct() {
        if (CallReader.isDistinct(node)) {
            throw FerryException.unsupported("Ferry does not merge partial results of " + declared.name()
                    + " with DISTINCT, since they do not tell which values they hold; use " + WHOLE);
        }
    }
}
