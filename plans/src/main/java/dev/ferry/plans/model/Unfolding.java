package dev.ferry.plans.model;

import dev.ferry.plans.FerryException;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Counts a plan's relations as if each use of a shared subtree were a copy. Such subtrees can double at each level, and
 * an engine computes or plans many of their uses. A plan past the limit can still be read and explained.
 */
public final class Unfolding {
    private static final long MAX_RELATIONS = 10_000_000;

    private final IdentityHashMap<Rel, Long> counts = new IdentityHashMap<>();

    private Unfolding() {}

    /** Gives the count, or refuses the plan. To be called on a deep stack. */
    public static long check(List<Root> roots) {
        Unfolding unfolding = new Unfolding();
        long total = 0;
        for (Root root : roots) {
            total = checked(total + unfolding.count(root.input()));
        }
        return total;
    }

    private long count(Rel relation) {
        Long known = counts.get(relation);
        if (known != null) {
            return known;
        }
        long count = 1;
        for (Rel input : relation.inputs()) {
            count += count(input);
        }
        for (Expr expr : Walk.expressions(relation.computed())) {
            count += expr instanceof Expr.Subquery subquery ? count(subquery.relation()) : 0;
        }

        counts.put(relation, checked(count));
        return count;
    }

    private static long checked(long count) {
        if (count > MAX_RELATIONS) {
            throw FerryException.unsupported("with its references spelled out, the plan has more than the limit of "
                    + MAX_RELATIONS + " relations");
        }
        return count;
    }
}
