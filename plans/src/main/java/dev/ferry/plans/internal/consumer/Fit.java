package dev.ferry.plans.internal.consumer;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Unfolding;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.rewrite.Abilities;
import dev.ferry.plans.rewrite.Rewrite;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A plan on its way to a target, and the rewrites that have changed it. */
public record Fit(Plan plan, List<Rewrite> rewrites) {
    /** Rewrites repeat subtrees, which can double a plan at every level. */
    private static final int MAX_RELATIONS = 200_000;

    /** The rewrites run in their own order. After some of them, an earlier one has new work. */
    private static final Map<Rewrite, List<Rewrite>> AGAIN = Map.of(
            Rewrite.PLAIN_TEXT,
            List.of(Rewrite.FOLD_CONSTANTS),
            Rewrite.SUBQUERIES_TO_JOINS,
            List.of(Rewrite.JOIN_TYPES, Rewrite.PUSH_FILTERS),
            Rewrite.NAN_COMPARISONS,
            List.of(Rewrite.DEFINE_FUNCTIONS),
            Rewrite.COMPUTED_INFINITIES,
            List.of(Rewrite.LITERAL_TABLES),
            Rewrite.FENCE_CONSTANTS,
            List.of(Rewrite.LITERAL_TABLES),
            Rewrite.COLUMN_ARGUMENTS,
            List.of(Rewrite.PRUNE_COLUMNS));

    @SuppressWarnings("ReferenceEquality")
    public Fit then(Rewrite rewrite, Abilities abilities) {
        Plan next = rewrite.apply(plan, abilities);
        return next == plan
                ? this
                : new Fit(
                        next,
                        Stream.concat(rewrites.stream(), Stream.of(rewrite))
                                .distinct()
                                .toList());
    }

    /** Rewrites the plan until the consumer has all its parts, or throws {@code unsupported}. To be called on a deep stack. */
    @SuppressWarnings("ReferenceEquality")
    public Fit within(ConsumerProfile profile, Set<Rewrite> skipped) {
        Fit fit = profile.expressions().has("DYNAMIC_PARAMETER") ? this : new Fit(plan.withOwnValues(), rewrites);
        try {
            new Lacks(profile).checkUnnestAndRecursion(plan);
            for (Rewrite step : Rewrite.values()) {
                for (Rewrite rewrite : Stream.concat(Stream.of(step), AGAIN.getOrDefault(step, List.of()).stream())
                        .toList()) {
                    Fit next = !skipped.contains(rewrite) && isNeeded(rewrite, fit.plan, profile)
                            ? fit.then(rewrite, profile)
                            : fit;
                    if (next != fit
                            && !profile.relations().has("REFERENCE")
                            && Unfolding.check(next.plan.roots()) > MAX_RELATIONS) {
                        throw FerryException.unsupported(
                                "after " + rewrite.id() + " the plan has more than " + MAX_RELATIONS + " relations");
                    }
                    fit = next;
                }
            }
            new Lacks(profile).check(fit.plan);
            return fit;
        } catch (FerryException e) {
            throw e.kind() == ErrorKind.UNSUPPORTED ? plan.locate(refusal(profile, e)) : e;
        }
    }

    public static FerryException refusal(ConsumerProfile profile, FerryException reason) {
        FerryException refusal = new FerryException(
                ErrorKind.UNSUPPORTED, profile.name() + " cannot run this plan: " + reason.reason(), reason);
        reason.nodes().forEach(refusal::in);
        return refusal;
    }

    private static boolean isNeeded(Rewrite rewrite, Plan plan, ConsumerProfile profile) {
        if (profile.faults().stream().anyMatch(fault -> fault.rewrite() == rewrite)) {
            return true;
        }
        return switch (rewrite) {
            case JOIN_TYPES, SET_OPERATIONS, SEMI_JOINS, DEFINE_AGGREGATES, DEFINE_FUNCTIONS -> true;
            case INLINE_REFERENCES -> !profile.relations().has("REFERENCE");
            case TABLES_FROM_READS -> !profile.relations().has("READ", "read_types", "VIRTUAL_TABLE");
            case TIES_TO_RANKS -> !profile.relations().has("TOP_N");
            case CROSS_TO_JOINS -> !profile.hasCross();
            case PLAIN_TEXT ->
                !profile.types().has("VARCHAR") || !profile.types().has("FIXED_CHAR");
            case SUBQUERIES_TO_JOINS ->
                plan.relations().stream().anyMatch(relation -> lacksSubquery(relation, profile));
            // A definition computes what it repeats for every row.
            case GUARD_BRANCHES ->
                plan.relations().stream()
                        .flatMap(relation -> Walk.expressions(relation.computed()).stream())
                        .anyMatch(node -> !profile.has(node));
            default -> false;
        };
    }

    private static boolean lacksSubquery(Rel relation, ConsumerProfile profile) {
        return (relation instanceof Rel.Join join
                        && join.lateral() != null
                        && !Lacks.has(profile.relations(), DialectNames.of(relation)))
                || Walk.expressions(relation.computed()).stream()
                        .anyMatch(node -> node instanceof Expr.Subquery
                                && !Lacks.has(profile.expressions(), DialectNames.of(node)));
    }
}
