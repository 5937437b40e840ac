package dev.ferry.plans.rewrite;

import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SetOperation;
import dev.ferry.plans.model.Walk;
import java.util.EnumSet;
import java.util.List;

/** The two rewrites that every run needs. They stand apart from {@link Rewrite}, which loads all the others. */
public final class RedundantForms {
    private static final Abilities WITHOUT = Abilities.allBut(
            EnumSet.of(
                    JoinType.RIGHT,
                    JoinType.RIGHT_SEMI,
                    JoinType.RIGHT_ANTI,
                    JoinType.RIGHT_SINGLE,
                    JoinType.RIGHT_MARK),
            EnumSet.of(SetOperation.MINUS_MULTISET, SetOperation.INTERSECTION_PRIMARY));

    private RedundantForms() {}

    /** The relation without right joins, {@code MINUS_MULTISET} and {@code INTERSECTION_PRIMARY}, which no engine needs to know. */
    public static Rel removed(Rel relation) {
        for (Rel part : Walk.relations(List.of(relation))) {
            if ((part instanceof Rel.Join join && !WITHOUT.has(join.type()))
                    || (part instanceof Rel.SetOp set && !WITHOUT.has(set.operation()))) {
                return SetOperations.simplified(JoinTypes.simplified(relation, WITHOUT), WITHOUT);
            }
        }
        return relation;
    }
}
