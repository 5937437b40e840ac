package dev.ferry.plans.internal.analysis;

import dev.ferry.plans.internal.analysis.ColumnLineage.Origin;
import dev.ferry.plans.internal.analysis.ColumnLineage.Role;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A value or a relation's rows, with what it depends on. A recursion makes a cycle of them. */
final class Dependent {
    private record Use(Role role, Dependent used) {}

    private final @Nullable Origin origin;
    private final List<Use> uses = new ArrayList<>(0);

    Dependent() {
        this(null);
    }

    Dependent(@Nullable Origin origin) {
        this.origin = origin;
    }

    Dependent on(Role role, Dependent other) {
        uses.add(new Use(role, other));
        return this;
    }

    Dependent on(Role role, List<Dependent> others) {
        others.forEach(other -> on(role, other));
        return this;
    }

    /**
     * Each has the role nearest to it: the operands of a condition filter, wherever the filtered rows then go. So do the
     * keys of a window in a condition.
     */
    Map<Role, Set<Origin>> origins(Role own) {
        Map<Role, Set<Origin>> found = new EnumMap<>(Role.class);
        Set<Use> seen = new HashSet<>();
        Deque<Use> pending = new ArrayDeque<>(List.of(new Use(own, this)));
        while (!pending.isEmpty()) {
            Use next = pending.pop();
            if (seen.add(next)) {
                Origin reached = next.used().origin;
                if (reached != null) {
                    found.computeIfAbsent(next.role(), role -> new TreeSet<>()).add(reached);
                }
                boolean choosesRows = next.role() == Role.FILTER || next.role() == Role.JOIN;
                for (Use use : next.used().uses) {
                    boolean keepsRole = use.role() == Role.VALUE || (choosesRows && use.role() == Role.WINDOW);
                    pending.push(keepsRole ? new Use(next.role(), use.used()) : use);
                }
            }
        }
        found.values().forEach(Dependent::dropImpliedRows);
        return found;
    }

    /** A table's rows go without saying where one of its columns is named. */
    private static void dropImpliedRows(Set<Origin> origins) {
        Set<String> named = origins.stream()
                .filter(origin -> origin.column() != null)
                .map(Origin::table)
                .collect(Collectors.toSet());
        origins.removeIf(origin -> origin.column() == null && named.contains(origin.table()));
    }
}
