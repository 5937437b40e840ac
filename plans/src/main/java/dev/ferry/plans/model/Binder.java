package dev.ferry.plans.model;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts literals in place of a plan's parameters and context variables. */
final class Binder extends Rewriter {
    private final Plan plan;
    private final Map<Integer, ? extends @Nullable Object> values;
    private final Instant now;
    private final Set<Integer> used = new HashSet<>();
    private boolean draws;
    private boolean shares;

    Binder(Plan plan, Map<Integer, ? extends @Nullable Object> values, Instant now) {
        this.plan = plan;
        this.values = values;
        // Microseconds are what every engine can hold, and the clock is no more exact than that.
        this.now = now.truncatedTo(ChronoUnit.MICROS);
    }

    Plan bound(Function<Object, Optional<String>> paths) {
        List<Root> roots = plan.roots().stream()
                .map(root -> new Root(rewrite(root.input()), root.schema()))
                .toList();
        if (shares) {
            Unfolding.check(roots);
        }
        for (int anchor : values.keySet()) {
            if (!used.contains(anchor)) {
                throw FerryException.usage("the plan has no parameter " + anchor + "; it has "
                        + (used.isEmpty() ? "none" : new TreeSet<>(used)));
            }
        }
        if (draws) {
            checkNoDrawsAreSharedBy(roots);
            Draws isolating = Draws.isolatingAll();
            try {
                roots = roots.stream()
                        .map(root -> new Root(isolating.rewrite(root.input()), root.schema()))
                        .toList();
            } catch (FerryException e) {
                throw plan.locate(e);
            }
        }
        return new Plan(roots, Map.of(), paths);
    }

    @Override
    protected Rel replace(Rel relation) {
        shares |= relation instanceof Rel.Shared;
        if (relation instanceof Rel.Transform && Walk.readsOuterRow(relation)) {
            throw plan.locate(FerryException.unsupported(
                            "a transform cannot read the outer row of a subquery or the rows of a round of recursion; partition it by that column, and join")
                    .in(relation));
        }
        return relation;
    }

    @Override
    protected Expr replace(Expr expr) {
        draws |= Draws.isDraw(expr);
        if (expr instanceof Expr.Parameter parameter) {
            return new Expr.Literal(value(parameter), parameter.type());
        }
        return expr instanceof Expr.Context context ? new Expr.Literal(current(context.type()), context.type()) : expr;
    }

    /** Each root is a query of its own, and computes a shared subtree again. */
    private void checkNoDrawsAreSharedBy(List<Root> roots) {
        Set<Rel> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Root root : roots) {
            for (Rel relation : Walk.relations(List.of(root.input()))) {
                if (relation instanceof Rel.Shared && !seen.add(relation) && Draws.within(relation)) {
                    throw plan.locate(FerryException.unsupported(
                                    "two roots share a subtree that calls random(), and each would draw its own numbers; write it to a file first")
                            .in(relation));
                }
            }
        }
    }

    private @Nullable Object value(Expr.Parameter parameter) {
        int anchor = parameter.anchor();
        used.add(anchor);
        if (values.containsKey(anchor)) {
            Object value = values.get(anchor);
            if (!Values.fits(value, parameter.type())) {
                throw FerryException.usage("parameter " + parameter.label() + " is " + parameter.type()
                        + ", which the value " + Values.shown(value) + " does not fit");
            }
            return value;
        }
        Expr.Literal own = plan.bindings().get(anchor);
        if (own == null) {
            throw plan.locate(FerryException.missingInput("parameter " + parameter.label() + " ("
                            + parameter.type().label() + ") has no value; give one with --param " + parameter.label()
                            + "=VALUE")
                    .in(parameter));
        }
        return own.value();
    }

    private Object current(Type type) {
        return switch (type.kind()) {
            case DATE -> LocalDate.ofInstant(now, ZoneOffset.UTC);
            case STRING -> "UTC";
            default -> now.minusNanos(now.get(ChronoField.NANO_OF_SECOND) % Values.nanosPerUnit(type.precision()));
        };
    }
}
