package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.repair.IbisPlans;
import dev.ferry.plans.internal.repair.Repair;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A plan's top-level relations: its roots, and the subtrees that references share. */
final class Subtrees {
    /** So that many small subtrees that are read again reach the limit as soon as a few large ones. */
    private static final int COST_OF_READING_AGAIN = 50;

    private record Known(Rel.Shared subtree, Budget.Cost cost) {}

    private final PlanPass pass;
    private final List<MessageReader> entries;
    private final Map<Integer, Outline> outlines = new TreeMap<>();
    private final Map<Integer, Known> shared = new HashMap<>();
    private final Set<Rel> reached = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Integer> inProgress = new HashSet<>();

    /** The depth of the outermost row that the subtree being read has used so far. */
    private int outermostUsed = Integer.MAX_VALUE;

    Subtrees(PlanPass pass, List<MessageReader> entries) {
        this.pass = pass;
        this.entries = entries;
    }

    List<Outline> outline() {
        return List.copyOf(outlines.values());
    }

    List<Root> roots() {
        List<Root> roots = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            int index = i;
            MessageReader root = entries.get(i).optional("root");
            if (root != null) {
                pass.attempt(root, () -> named(root, index).ifPresent(roots::add));
            }
        }
        boolean rootless = entries.stream().noneMatch(entry -> entry.has("root"));
        // From the last, so that a subtree is first read where it is used, with the outer rows that it may need.
        for (int i = entries.size() - 1; i >= 0; i--) {
            int index = i;
            MessageReader entry = entries.get(i);
            if (!entry.has("root") && !outlines.containsKey(i)) {
                pass.attempt(entry, () -> {
                    Rel relation = direct(reference(index, null));
                    if (rootless && index == entries.size() - 1) {
                        pass.repairs.fire(Repair.MISSING_ROOT, entry);
                        roots.add(new Root(relation));
                    } else if (reach(relation).stream().anyMatch(Rel.Change.class::isInstance)) {
                        throw FerryException.unsupported(
                                "this relation changes a table, but is no root and is not referred to");
                    }
                });
            }
        }
        return roots;
    }

    private Optional<Root> named(MessageReader root, int index) {
        List<String> names = root.strings("names");
        Rel relation = direct(reference(index, null));
        if (entries.size() > 1) {
            reach(relation);
        }
        Outline outline = Objects.requireNonNull(outlines.get(index));
        if (outline.isBlind()) {
            outline.note(String.join(", ", names));
            return Optional.empty();
        }
        IbisPlans ibis = pass.repairs.ibis();
        relation = ibis == null ? relation : ibis.result(relation, names);
        List<Type> types = relation.schema().types();
        Schema schema = relation.schema();
        if (relation instanceof Rel.Change && names.size() != Schema.depthFirstCount(types)) {
            pass.repairs.fire(Repair.CHANGE_RESULT_NAMES, root);
        } else {
            try {
                schema = Schema.ofDepthFirst(names, types);
            } catch (FerryException fault) {
                outline.finish(relation, null);
                outline.note(String.join(", ", names));
                outline.add(fault);
                throw fault;
            }
        }
        outline.finish(relation, schema);
        return Optional.of(new Root(relation, schema));
    }

    /** All that a top-level relation is made of. */
    private List<Rel> reach(Rel top) {
        List<Rel> all = Walk.relations(List.of(top));
        all.stream().filter(relation -> !reached.add(relation)).forEach(pass.budget::repeat);
        return all;
    }

    private static Rel direct(Rel relation) {
        return relation instanceof Rel.Shared subtree ? subtree.input() : relation;
    }

    /** Whether the subtree's columns are known. */
    boolean isTyped(int ordinal) {
        Outline outline = outlines.get(ordinal);
        return outline != null && !outline.isBlind();
    }

    void used(Outer row) {
        outermostUsed = Math.min(outermostUsed, row.depth());
    }

    /** A subtree that reads an outer row has another value at each use, so it is read anew there and is not shared. */
    Rel reference(int ordinal, @Nullable Outer outer) {
        if (ordinal < 0 || ordinal >= entries.size()) {
            throw FerryException.invalid(
                    "the reference is to relation " + ordinal + ", but the plan has " + entries.size());
        }
        Known known = shared.get(ordinal);
        if (known != null) {
            pass.budget.reuse(known.cost());
            return known.subtree();
        }
        MessageReader entry = entries.get(ordinal);
        if (entry.choice("rel_type").isEmpty()) {
            throw entry.badChoice("rel_type", "top-level relation");
        }
        MessageReader root = entry.optional("root");
        MessageReader body = root == null ? entry.child("rel") : root.child("input");
        if (!inProgress.add(ordinal)) {
            throw FerryException.invalid("relation " + ordinal + " refers to itself");
        }
        Outline outline = new Outline(root == null ? "shared" : "root", entry.place());
        outline.note(root == null ? "#" + ordinal : "");
        if (outlines.putIfAbsent(ordinal, outline) != null) {
            pass.budget.charge(COST_OF_READING_AGAIN);
        }
        int usedBefore = outermostUsed;
        outermostUsed = Integer.MAX_VALUE;
        pass.enter(outline);
        Budget.Mark start = pass.budget.enter();
        Rel relation = pass.relations.read(body, outer);
        Budget.Cost cost = pass.budget.leave(start);
        pass.leave();
        outline.finish(relation, outline.isBlind() ? null : relation.schema());
        inProgress.remove(ordinal);
        boolean correlated = outer != null && outermostUsed <= outer.depth();
        outermostUsed = Math.min(usedBefore, outermostUsed);
        if (correlated) {
            return relation;
        }
        Rel.Shared subtree = new Rel.Shared(relation);
        shared.put(ordinal, new Known(subtree, cost));
        return subtree;
    }
}
