package dev.ferry.plans.internal.repair;

import dev.ferry.plans.internal.wire.MessageReader;
import java.util.ArrayList;
import java.util.List;

/**
 * Which columns the relations of a plan put out. Some producers changed that without changing the version that they
 * write, so a plan from one of them is read in each possible way until its names and references all fit.
 */
public record Layout(boolean projectsReplace, boolean omitsGroupingIndex, boolean expandsReplace, Untold untold) {
    private static final int FIRST_JAVA_WITH_GROUPING_INDEX = 78;
    private static final int FIRST_DUCKDB_THAT_ONLY_ADDS = 54;

    /** The likeliest first. */
    public static List<Layout> candidates(MessageReader plan, boolean asWritten) {
        Origin origin = Origin.of(plan);
        boolean mayReplace = (origin.isDuckDb() && origin.before(FIRST_DUCKDB_THAT_ONLY_ADDS)) || origin.isDataFusion();
        boolean mayOmit = origin.isDuckDb()
                || origin.isDataFusion()
                || (origin.isSubstraitJava() && origin.before(FIRST_JAVA_WITH_GROUPING_INDEX));
        Evidence evidence = new Evidence(new Untold(origin, asWritten));
        if (mayOmit || origin.isUnnamed()) {
            evidence.gather(plan);
        }
        // An unsigned plan is likelier to follow the spec.
        List<Boolean> either = List.of(mayOmit, !mayOmit);
        List<Boolean> never = List.of(false);
        List<Layout> layouts = new ArrayList<>();
        // These producers began to write emit when they stopped replacing.
        for (boolean replace : mayReplace && evidence.project && !evidence.emit ? either : never) {
            for (boolean omit : evidence.groupingSets ? either : never) {
                for (boolean expand : origin.isUnnamed() && evidence.expand ? either : never) {
                    layouts.add(new Layout(replace, omit, expand, evidence.untold));
                }
            }
        }
        return layouts;
    }

    private static final class Evidence {
        private final Untold untold;
        private boolean project;
        private boolean emit;
        private boolean expand;
        private boolean groupingSets;

        Evidence(Untold untold) {
            this.untold = untold;
        }

        void gather(MessageReader node) {
            for (String name : node.branches()) {
                project |= name.equals("project");
                expand |= name.equals("expand");
                emit |= name.equals("emit");
                groupingSets |= name.equals("groupings") && node.list(name).size() > 1;
                if (!name.equals("base_schema") && !name.equals("literal")) {
                    for (MessageReader part : node.list(name)) {
                        untold.see(name, part);
                        gather(part);
                    }
                }
            }
        }
    }
}
