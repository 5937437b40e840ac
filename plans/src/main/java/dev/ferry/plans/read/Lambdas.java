package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/** Reads lambdas and their invocations. A named lambda is read anew at each use, as if it stood there. */
final class Lambdas {
    private final PlanPass pass;
    private final Map<Integer, MessageReader> named = new HashMap<>();
    private final Set<Integer> inProgress = new HashSet<>();
    private int variables;

    Lambdas(PlanPass pass) {
        this.pass = pass;
    }

    void declare(MessageReader plan) {
        for (MessageReader definition : plan.list("named_lambdas")) {
            definition.ignore("name", "lambda");
            int anchor = definition.integer("lambda_anchor");
            if (named.putIfAbsent(anchor, definition) != null) {
                pass.report(FerryException.invalid(label(anchor) + " is declared twice"), definition);
            }
        }
    }

    Expr inline(MessageReader lambda, Scope scope) {
        List<Expr.Variable> parameters = parameterTypes(lambda).stream()
                .map(type -> new Expr.Variable(variables++, type))
                .toList();
        return new Expr.Lambda(
                parameters, pass.exprs.read(lambda.child("body"), scope.inLambda(List.copyOf(parameters))));
    }

    Expr reference(MessageReader reference) {
        return withNamed(reference, this::inline);
    }

    Expr invocation(MessageReader invocation, Scope scope) {
        MessageReader given = invocation.optional("arguments");
        List<Expr> arguments = pass.exprs.all(given == null ? List.of() : given.list("fields"), scope);
        MessageReader reference = invocation.optional("named_lambda");
        return reference == null
                ? applied(invocation.child("lambda"), arguments, invocation, scope)
                : withNamed(reference, (lambda, own) -> applied(lambda, arguments, invocation, own));
    }

    /** The arguments take the place of the parameters. */
    private Expr applied(MessageReader lambda, List<Expr> arguments, MessageReader invocation, Scope scope) {
        List<Type> types = parameterTypes(lambda);
        if (arguments.size() != types.size()) {
            throw FerryException.invalid(
                    "the lambda takes " + types.size() + " arguments, but is given " + arguments.size());
        }
        for (int i = 0; i < types.size(); i++) {
            arguments.set(i, pass.conform(arguments.get(i), types.get(i), "the lambda's argument " + i, invocation));
        }
        return pass.exprs.read(lambda.child("body"), scope.inLambda(arguments));
    }

    /** A named lambda sees nothing of the place where it is used. */
    private Expr withNamed(MessageReader reference, BiFunction<MessageReader, Scope, Expr> use) {
        int anchor = reference.integer("lambda_reference");
        MessageReader definition = named.get(anchor);
        if (definition == null) {
            throw FerryException.invalid(label(anchor) + " is not declared in the plan's named lambdas");
        }
        if (!inProgress.add(anchor)) {
            throw FerryException.invalid(label(anchor) + " refers to itself");
        }
        try {
            return use.apply(
                    definition.child("lambda"), new Scope(Schema.EMPTY, List.of(), Map.of(), false, null, List.of()));
        } catch (FerryException fault) {
            definition.abandon();
            throw fault;
        } finally {
            inProgress.remove(anchor);
        }
    }

    private List<Type> parameterTypes(MessageReader lambda) {
        return pass.types.read("struct", lambda.child("parameters")).children();
    }

    private static String label(int anchor) {
        return "lambda anchor " + Integer.toUnsignedString(anchor);
    }
}
