package dev.ferry.plans.internal.repair;

import dev.ferry.plans.internal.wire.Node;
import java.util.ArrayList;
import java.util.List;

/**
 * Which columns the relations of a plan put out. Some producers changed that without changing the version that they
 * write, so a plan from one of them is read in each possible way until its names and references all fit.
 */
public record Layout(boolean projectsReplace, boolean omitsGroupingIndex) {
    private static final int FIRST_JAVA_WITH_GROUPING_INDEX = 78;
    private static final int FIRST_DUCKDB_THAT_ONLY_ADDS = 54;

    /** The likeliest first. */
    public static List<Layout> candidates(Node plan) {
        Origin origin = Origin.of(plan);
        boolean mayReplace = (origin.isDuckDb() && origin.before(FIRST_DUCKDB_THAT_ONLY_ADDS)) || origin.isDataFusion();
        boolean mayOmit = origin.isDuckDb()
                || origin.isDataFusion()
                || (origin.isSubstraitJava() && origin.before(FIRST_JAVA_WITH_GROUPING_INDEX));
        Evidence evidence = new Evidence();
        if (mayOmit) {
            evidence.gather(plan);
        }
        List<Boolean> either = List.of(true, false);
        // These producers began to write emit when they stopped replacing.
        List<Boolean> replacing = mayReplace && evidence.project && !evidence.emit ? either : List.of(false);
        List<Layout> layouts = new ArrayList<>();
        for (boolean replace : replacing) {
            for (boolean omit : evidence.groupingSets ? either : List.of(false)) {
                layouts.add(new Layout(replace, omit));
            }
        }
        return layouts;
    }

    private static final class Evidence {
        private boolean project;
        private boolean emit;
        private boolean groupingSets;

        void gather(Node node) {
            for (String name : node.branches()) {
                project |= name.equals("project");
                emit |= name.equals("emit");
                groupingSets |= name.equals("groupings") && node.list(name).size() > 1;
                if (!name.equals("base_schema") && !name.equals("literal")) {
                    node.list(name).forEach(this::gather);
                }
            }
        }
    }
}
