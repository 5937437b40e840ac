package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.FerryMessages;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a plan is given when it runs: dynamic parameters and context variables. */
final class Parameters {
    private final PlanPass pass;
    private final Map<Integer, Expr.Literal> bindings = new HashMap<>();
    private final Map<Integer, Type> used = new HashMap<>();
    private final Map<Integer, String> names = new HashMap<>();
    private boolean perRecord;

    Parameters(PlanPass pass) {
        this.pass = pass;
    }

    Map<Integer, Expr.Literal> bindings() {
        return bindings;
    }

    void declare(MessageReader plan) {
        MessageReader behavior = plan.optional("execution_behavior");
        perRecord = behavior != null
                && behavior.enumName("variable_eval_mode", "VARIABLE_EVALUATION_MODE_")
                        .equals("PER_RECORD");
        MessageReader extension = plan.optional("advanced_extensions");
        for (MessageReader any : extension == null ? List.<MessageReader>of() : extension.list("optimization")) {
            if (any.string("type_url").equals(FerryMessages.PARAMETER_NAMES)) {
                name(any.unpacked());
            } else {
                any.ignore("value");
            }
        }
        for (MessageReader binding : plan.list("parameter_bindings")) {
            pass.attempt(binding, () -> {
                int anchor = binding.integer("parameter_anchor");
                if (bindings.put(anchor, pass.literals.read(binding.child("value"), null)) != null) {
                    throw FerryException.invalid("parameter " + anchor + " is bound twice");
                }
            });
        }
    }

    private void name(MessageReader message) {
        List<Integer> anchors = message.integers("anchors");
        List<String> given = message.strings("names");
        if (anchors.size() != given.size()) {
            throw FerryException.invalid(given.size() + " names are given for " + anchors.size() + " parameters");
        }
        for (int i = 0; i < anchors.size(); i++) {
            names.put(anchors.get(i), given.get(i));
        }
    }

    Expr parameter(MessageReader parameter) {
        int anchor = parameter.integer("parameter_reference");
        Type type = pass.types.read(parameter.child("type"));
        Type earlier = used.putIfAbsent(anchor, type);
        if (earlier != null && !earlier.matches(type)) {
            throw FerryException.invalid(
                    "parameter " + anchor + " is used as " + earlier.label() + " and as " + type.label());
        }
        Expr.Literal bound = bindings.get(anchor);
        if (bound != null && !(bound.type().matches(type) && Values.fits(bound.value(), type))) {
            throw FerryException.invalid(
                    "parameter " + anchor + " is " + type + ", but the plan binds it to a value of " + bound.type());
        }
        return new Expr.Parameter(anchor, type, names.get(anchor));
    }

    Expr context(MessageReader variable) {
        String name = variable.choice("execution_context_variable_type");
        String kind =
                switch (name) {
                    case "current_timestamp" -> "precision_timestamp_tz";
                    case "current_date" -> "date";
                    case "current_timezone" -> "string";
                    default ->
                        throw variable.badChoice("execution_context_variable_type", "execution context variable");
                };
        Type type = pass.types.read(kind, variable.child(name));
        if (perRecord && !type.is(Kind.STRING)) {
            throw FerryException.unsupported(
                    name
                            + " is to be evaluated for each record, but Ferry reads the clock once for a plan; use the mode PER_PLAN");
        }
        return new Expr.Context(type.required());
    }
}
