package dev.ferry.plans.internal.repair;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.catalog.ExtensionFile;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.types.CommonType;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Binds calls to the functions that the user's own extension files declare. */
public final class OwnExtensions {
    private final List<ExtensionFile> files;
    private final Repairs repairs;

    public OwnExtensions(List<ExtensionFile> files, Repairs repairs) {
        this.files = files;
        this.repairs = repairs;
    }

    /** Empty unless the call is of one of these. A bare name is, if no standard function has it. */
    public Optional<Resolved> resolve(PendingCall draft, Signature.Role role) {
        String urn = draft.declared.urn();
        List<ExtensionFile> meant = files.stream()
                .filter(file -> urn.isEmpty()
                        ? file.declares(draft.name)
                                && Catalog.signatures(draft.name).isEmpty()
                        : !Catalog.hasExtension(urn) && file.isNamedBy(urn))
                .toList();
        if (meant.size() > 1) {
            throw FerryException.unsupported("the function '" + draft.name + "' could be that of any of the extensions "
                    + meant.stream().map(ExtensionFile::urn).toList());
        }
        return meant.stream()
                .findFirst()
                .map(file -> draft.hasUnboundArgument() ? Resolved.of(draft.asWritten(role)) : bind(draft, role, file));
    }

    private Resolved bind(PendingCall draft, Signature.Role role, ExtensionFile file) {
        if (!file.declares(draft.name)) {
            throw FerryException.invalid("the extension " + file.urn() + " has no function '" + draft.name + "'");
        }
        List<Signature> named = file.signatures(draft.name);
        List<Signature> candidates = named.stream()
                .filter(signature -> signature.role() == role
                        || (role == Signature.Role.WINDOW && signature.role() == Signature.Role.AGGREGATE))
                .toList();
        if (candidates.isEmpty()) {
            throw FerryException.invalid(
                    draft.name + " is " + named.get(0).role().description() + ", but is used as " + role.description());
        }
        Expr.Call call = Catalog.bind(candidates, draft.enums, draft.arguments)
                .orElseThrow(() -> Catalog.mismatch(candidates, draft.enums, draft.arguments));
        for (Map.Entry<String, List<String>> option : draft.options.entrySet()) {
            call = call.withOption(option.getKey(), option.getValue());
        }
        if (draft.declared.urn().isEmpty()) {
            repairs.fire(Repair.FUNCTION_BY_NAME, draft.node);
        }
        if (!call.arguments().equals(draft.arguments)) {
            repairs.fire(Repair.IMPLICIT_CAST, draft.node);
        }
        return declared(call, draft);
    }

    private Resolved declared(Expr.Call call, PendingCall draft) {
        Type declared = draft.outputType;
        if (declared == null) {
            repairs.fire(Repair.MISSING_OUTPUT_TYPE, draft.node);
        }
        if (declared == null || declared.matches(call.type())) {
            return Resolved.of(call);
        }
        if (CommonType.of(call.type(), declared).isEmpty()) {
            throw FerryException.invalid(call.signature().compoundName() + " returns "
                    + call.type().label() + ", but the plan declares " + declared.label());
        }
        repairs.fire(Repair.DECLARED_TYPE, draft.node);
        return new Resolved.OneCall(call, result -> Casts.to(result, declared));
    }
}
