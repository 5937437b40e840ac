package dev.ferry.plans.internal.repair;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.model.UserFunctions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Binds a plan's call to a signature. The arguments' types decide, because producers spell the names in many ways. */
public final class FunctionResolver {
    private final Repairs repairs;

    public FunctionResolver(Repairs repairs) {
        this.repairs = repairs;
    }

    public Resolved resolve(PendingCall draft, Signature.Role role) {
        String urn = draft.declared.urn();
        if (urn.equals(UserFunctions.URN)) {
            return Resolved.of(UserCalls.bind(draft, role));
        }
        if (!urn.isEmpty() && !Catalog.hasExtension(urn)) {
            throw FerryException.unsupported("the function '" + draft.declared.written() + "' is from the extension "
                    + urn + ", which Ferry does not implement; give its YAML with --extension FILE");
        }
        IbisPlans ibis = repairs.ibis();
        Resolved own = ibis != null
                ? ibis.resolve(draft, role)
                : urn.isEmpty() && repairs.origin().isDataFusion()
                        ? new DataFusionFunctions(repairs).resolve(draft, role)
                        : null;
        if (own != null) {
            return own;
        }
        if (repairs.origin().isDuckDb() && draft.name.equals("not_equal")) {
            ProducerPatterns.checkNotEqual(draft, repairs.untold());
        }
        List<String> optionalEnums = takeOptionalEnums(draft);
        boolean lowerCase = draft.enums.stream().anyMatch(value -> !value.equals(value.toUpperCase(Locale.ROOT)));
        draft.enums.replaceAll(value -> value.toUpperCase(Locale.ROOT));
        fireIf(lowerCase, Repair.ENUM_CASE, draft);
        fireIf(
                (urn.isEmpty() || repairs.origin().isDuckDb()) && ProducerFunctions.apply(draft, repairs.origin()),
                Repair.PRODUCER_FUNCTION,
                draft);
        List<Expr> arguments = ImplicitCasts.readText(List.copyOf(draft.arguments), draft.node, repairs);
        Collections.copy(draft.arguments, arguments);
        fireIf(OmittedArguments.apply(draft), Repair.OMITTED_ARGUMENT, draft);
        fireIf(DateArithmetic.apply(draft), Repair.DATE_ARITHMETIC, draft);
        fireIf(DecimalDigits.apply(draft), Repair.DECIMAL_DIGITS, draft);

        Expr.Call call = bind(draft, role);
        boolean sameName = draft.name.equals(draft.declared.name());
        fireIf(!call.function().urn().equals(urn), Repair.FUNCTION_BY_NAME, draft);
        fireIf(sameName && !isSpelling(draft.declared.written(), call.signature()), Repair.FUNCTION_SIGNATURE, draft);
        fireIf(
                IntStream.range(0, draft.arguments.size())
                        .anyMatch(i -> !call.argument(i)
                                .type()
                                .matches(draft.arguments.get(i).type())),
                Repair.IMPLICIT_CAST,
                draft);

        Resolved.OneCall resolved = new DeclaredTypes(repairs, draft).apply(call);
        Expr.Call result = resolved.call();
        for (Map.Entry<String, List<String>> option : draft.options.entrySet()) {
            result = result.withOption(option.getKey(), option.getValue());
        }
        for (String value : optionalEnums) {
            result = result.withOption(optionWith(value, result.signature()), List.of(value));
        }
        return new Resolved.OneCall(result, resolved.finish());
    }

    private static Expr.Call bind(PendingCall draft, Signature.Role role) {
        // Another producer's function may have the name of one of Ferry's, and another meaning.
        List<Signature> named = Catalog.signatures(draft.name).stream()
                .filter(signature -> !signature.id().urn().equals(FunctionId.FERRY_URN)
                        || draft.declared.urn().equals(FunctionId.FERRY_URN)
                        || draft.name.matches("min|max|min_by|max_by|random|date_trunc"))
                .toList();
        if (named.isEmpty()) {
            String urn = draft.declared.urn();
            throw FerryException.unsupported("the function '" + draft.declared.written() + "' is not in "
                    + (urn.isEmpty() ? "any standard extension" : urn)
                    + " as of spec 0.108; have the producer use a standard function");
        }
        List<Signature> candidates = new ArrayList<>();
        List<Signature> elsewhere = new ArrayList<>();
        for (Signature signature : named) {
            if (signature.role() == role
                    || (role == Signature.Role.WINDOW && signature.role() == Signature.Role.AGGREGATE)) {
                (signature.id().urn().equals(draft.declared.urn()) ? candidates : elsewhere).add(signature);
            }
        }
        candidates.addAll(elsewhere);
        if (candidates.isEmpty()) {
            throw FerryException.invalid(
                    draft.name + " is " + named.get(0).role().description() + ", but is used as " + role.description());
        }
        return Catalog.bind(candidates, draft.enums, draft.arguments).orElseThrow(() -> {
            FerryException mismatch = Catalog.mismatch(candidates, draft.enums, draft.arguments);
            // A bare name may mean an overload of the producer's own, which is no mistake of the plan's.
            return draft.declared.urn().isEmpty() ? FerryException.unsupported(mismatch.reason()) : mismatch;
        });
    }

    /** Before spec 0.20 an option was an enum argument, marked {@code opt} in the name. */
    private List<String> takeOptionalEnums(PendingCall draft) {
        List<String> values = new ArrayList<>();
        String written = draft.declared.written();
        int position = written.indexOf(':') + 1;
        while (written.startsWith("opt", position) && position > 0 && !draft.enums.isEmpty()) {
            repairs.fire(Repair.OLD_ARGUMENTS, draft.node);
            values.add(draft.enums.remove(0).toUpperCase(Locale.ROOT));
            position += "opt_".length();
        }
        values.removeIf(String::isEmpty);
        draft.enums.removeIf(String::isEmpty);
        return values;
    }

    private static String optionWith(String value, Signature signature) {
        List<String> options = signature.options().entrySet().stream()
                .filter(option -> option.getValue().contains(value))
                .map(Map.Entry::getKey)
                .toList();
        if (options.size() != 1 && !options.contains("overflow")) {
            throw FerryException.unsupported(
                    "it is unknown which option of " + signature.compoundName() + " the argument " + value + " sets");
        }
        return options.size() == 1 ? options.get(0) : "overflow";
    }

    /** The spec has spelled a function without arguments, and a numbered {@code any}, in more than one way. */
    private static boolean isSpelling(String written, Signature signature) {
        String compound = signature.compoundName();
        return written.equals(compound)
                || (written + ":").equals(compound)
                || written.replace("any1", "any").equals(compound);
    }

    private void fireIf(boolean applied, Repair rule, PendingCall draft) {
        if (applied) {
            repairs.fire(rule, draft.node);
        }
    }
}
