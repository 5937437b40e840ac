package dev.ferry.plans.read;

import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The relation being read, as its inputs and expressions see it. */
final class Host {
    final PlanPass pass;
    final MessageReader node;
    final @Nullable Outer outer;

    private final int anchor;
    private final Map<Integer, Integer> offsets = new HashMap<>();
    private final List<Rel> inputs = new ArrayList<>();
    private int width;

    Host(PlanPass pass, MessageReader node, int anchor, @Nullable Outer outer) {
        this.pass = pass;
        this.node = node;
        this.anchor = anchor;
        this.outer = outer;
    }

    Rel input() {
        return input(node.child("input"), outer);
    }

    Rel input(MessageReader relation, @Nullable Outer visible) {
        Rel input = pass.relations.read(relation, visible);
        // The spec anchors an outer reference on the relation with the subquery, and some producers on its input.
        offsets.put(pass.relations.anchorOf(relation), width);
        inputs.add(input);
        width += input.schema().size();
        return input;
    }

    /** The scope of expressions over the inputs read so far, side by side. */
    Scope overInputs(Schema row) {
        Map<Integer, Integer> all = new HashMap<>(offsets);
        all.put(anchor, 0);
        return scope(row, List.copyOf(inputs), all);
    }

    /** The scope of expressions over any other row. */
    Scope over(Schema row) {
        return scope(row, List.of(), Map.of(anchor, 0));
    }

    /** The scope of expressions over a step of this relation's own. */
    Scope over(Rel step) {
        return scope(step.schema(), List.of(step), Map.of(anchor, 0));
    }

    private Scope scope(Schema row, List<Rel> sources, Map<Integer, Integer> anchors) {
        return new Scope(row, sources, anchors, pass.current().isBlind(), outer, List.of());
    }
}
