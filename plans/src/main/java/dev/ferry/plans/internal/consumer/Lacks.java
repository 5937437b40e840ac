package dev.ferry.plans.internal.consumer;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Options;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the first part of a plan that a consumer lacks or gets wrong. */
final class Lacks {
    private final ConsumerProfile profile;

    Lacks(ConsumerProfile profile) {
        this.profile = profile;
    }

    void check(Plan plan) {
        faults(plan);
        for (Root root : plan.roots()) {
            faults(root);
            root.schema().types().forEach(type -> type(type, true));
        }
        for (Rel relation : plan.relations()) {
            try {
                relation(relation);
                Walk.expressions(relation.computed()).forEach(this::expression);
            } catch (FerryException lack) {
                throw lack.in(relation);
            }
        }
    }

    /** No rewrite removes these, so they are looked for before any runs. */
    void checkUnnestAndRecursion(Plan plan) {
        for (Rel relation : plan.relations()) {
            if ((relation instanceof Rel.Unnest || relation instanceof Rel.Recursive)
                    && !has(profile.relations(), DialectNames.of(relation))) {
                throw FerryException.unsupported("it lacks " + (relation instanceof Rel.Unnest ? "unnest" : "recursion")
                                + ", which only Ferry's extension has")
                        .in(relation);
            }
        }
    }

    private void faults(Object node) {
        for (ConsumerProfile.Fault fault : profile.faults()) {
            if (fault.refused() != null && fault.refused().is(node)) {
                throw FerryException.unsupported("it " + fault.says()).in(node);
            }
        }
    }

    private static void require(boolean has, Supplier<String> what) {
        if (!has) {
            throw FerryException.unsupported("it lacks " + what.get());
        }
    }

    private void relation(Rel relation) {
        faults(relation);
        List<String> name = DialectNames.of(relation);
        boolean plainJoin = name.get(0).equals("CROSS") && profile.has(JoinType.INNER);
        require(plainJoin || has(profile.relations(), name), () -> "the relation " + DialectNames.label(name));
        if (relation instanceof Rel.Aggregate aggregate) {
            aggregate.measures().forEach(measure -> expression(measure.call()));
        } else if (relation instanceof Rel.VirtualTable) {
            relation.schema().types().forEach(type -> type(type, true));
        }
    }

    static boolean has(ConsumerProfile.Section section, List<String> name) {
        return name.size() == 1 ? section.has(name.get(0)) : section.has(name.get(0), name.get(1), name.get(2));
    }

    private void expression(Expr expr) {
        try {
            faults(expr);
            if (!(expr instanceof Expr.Call call && call.signature().role() != Signature.Role.SCALAR)) {
                List<String> name = DialectNames.of(expr);
                require(has(profile.expressions(), name), () -> "the expression " + DialectNames.label(name));
            }
            expr.children().forEach(operand -> type(operand.type(), operand instanceof Expr.Column));
            type(expr.type(), expr instanceof Expr.Column);
            Expr node = expr instanceof Expr.Window window ? window.call() : expr;
            require(profile.has(node), () -> describe(node));
        } catch (FerryException lack) {
            throw lack.in(expr);
        }
    }

    private String describe(Expr node) {
        if (!(node instanceof Expr.Call call)) {
            return node instanceof Expr.Cast cast
                    ? "a cast of " + cast.input().type().label() + " to "
                            + cast.type().label()
                            + (cast.nullOnFailure() ? " that gives null on failure" : " as Ferry makes it")
                    : "this list of values";
        }
        Map<String, List<String>> options = Options.plain(call).options();
        String arguments = Stream.concat(
                        call.enums().stream(),
                        call.arguments().stream().map(value -> value.type().label()))
                .collect(Collectors.joining(", "));

        boolean otherwise = profile.functions().getOrDefault(call.function(), List.of()).stream()
                .anyMatch(entry -> entry.signatures().contains(call.signature().argumentNames()));
        return "the function " + call.function().name() + "(" + arguments + ")"
                + (options.isEmpty()
                        ? otherwise ? " with Ferry's answer for these arguments" : ""
                        : " with the options " + options);
    }

    private void type(Type type, boolean asColumn) {
        require(profile.has(type), () -> "the type " + type.label());
        require(!asColumn || profile.hasColumns(type), () -> "columns of " + type.label());
        type.children().forEach(child -> type(child, asColumn));
    }
}
