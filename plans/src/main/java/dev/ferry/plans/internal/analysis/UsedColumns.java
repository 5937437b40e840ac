package dev.ferry.plans.internal.analysis;

import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SetOperation;
import dev.ferry.plans.model.UserFunctions;
import dev.ferry.plans.model.Walk;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds the columns of each relation that bear on a plan's result. Where it is in doubt, a column counts as used. */
public final class UsedColumns {
    private final IdentityHashMap<Rel, BitSet> used = new IdentityHashMap<>();
    private final Map<Correlation, BitSet> outer = new HashMap<>();

    public UsedColumns(List<Rel> tops) {
        tops.forEach(top -> use(top, all(top)));
    }

    /** Their positions, ascending. */
    public List<Integer> of(Rel relation) {
        return Objects.requireNonNullElseGet(used.get(relation), () -> all(relation)).stream()
                .boxed()
                .toList();
    }

    private static BitSet all(Rel relation) {
        BitSet all = new BitSet();
        all.set(0, relation.schema().size());
        return all;
    }

    private void use(Rel relation, BitSet columns) {
        BitSet before = used.get(relation);
        BitSet wanted = columns.get(0, relation.schema().size());
        if (before != null) {
            wanted.or(before);
        }
        if (wanted.equals(before)) {
            return;
        }
        used.put(relation, wanted);
        if (relation instanceof Rel.Project project) {
            project(project, wanted);
        } else if (relation instanceof Rel.Join join) {
            join(join, wanted);
        } else {
            BitSet read = readBy(relation.computed());
            boolean passesOn = relation instanceof Rel.Filter
                    || relation instanceof Rel.Sort
                    || relation instanceof Rel.Fetch
                    || relation instanceof Rel.Shared
                    || relation instanceof Rel.Unnest
                    || (relation instanceof Rel.SetOp set && set.operation() == SetOperation.UNION_ALL);
            if (passesOn) {
                read.or(wanted);
            }
            relation.inputs()
                    .forEach(input -> use(input, passesOn || relation instanceof Rel.Aggregate ? read : all(input)));
        }
    }

    private void project(Rel.Project project, BitSet wanted) {
        List<Expr> computed = project.computed();
        int passed = project.schema().size() - computed.size();
        List<Expr> needed = new ArrayList<>();
        for (int i = 0; i < computed.size(); i++) {
            Expr expr = computed.get(i);
            // An engine may compute what nothing uses, and then it must not meet nulls that the data does not have.
            if (wanted.get(passed + i) || (!(expr instanceof Expr.Column) && mayFailOnNull(expr))) {
                needed.add(expr);
            }
        }
        BitSet read = readBy(needed);
        read.or(wanted.get(0, passed));
        use(project.input(), read);
    }

    private static boolean mayFailOnNull(Expr expr) {
        return Walk.expressions(List.of(expr)).stream()
                .anyMatch(part -> UserFunctions.isCall(part)
                        || part instanceof Expr.Subquery
                        || part instanceof Expr.Window
                        || part instanceof Expr.Nested);
    }

    private void join(Rel.Join join, BitSet wanted) {
        int width = join.left().schema().size();
        int both = width + join.right().schema().size();
        BitSet read = readBy(join.expressions());
        switch (join.type()) {
            case LEFT_SEMI, LEFT_ANTI, LEFT_MARK -> read.or(wanted.get(0, width));
            case RIGHT_SEMI, RIGHT_ANTI, RIGHT_MARK -> wanted.stream().forEach(column -> read.set(width + column));
            case INNER, OUTER, LEFT, RIGHT, LEFT_SINGLE, RIGHT_SINGLE -> read.or(wanted);
        }
        use(join.right(), read.get(width, both));
        if (join.lateral() != null) {
            read.or(outer(join.lateral()));
        }
        use(join.left(), read);
    }

    private BitSet readBy(List<Expr> exprs) {
        BitSet read = new BitSet();
        for (Expr expr : Walk.expressions(exprs)) {
            if (expr instanceof Expr.Column column) {
                read.set(column.index());
            } else if (expr instanceof Expr.OuterColumn column) {
                outer(column.correlation()).set(column.index());
            } else if (expr instanceof Expr.Subquery subquery) {
                use(
                        subquery.relation(),
                        subquery.form() == Expr.Subquery.Form.EXISTS ? new BitSet() : all(subquery.relation()));
                read.or(outer(subquery.correlation()));
            }
        }
        return read;
    }

    private BitSet outer(Correlation correlation) {
        return outer.computeIfAbsent(correlation, unused -> new BitSet());
    }
}
