package dev.ferry.cli.output;

import dev.ferry.cli.console.PlanFile;
import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import java.util.List;
import java.util.stream.IntStream;

/** Where the results of plans go. */
public interface Destination {
    /** Whether a file that exists now could be replaced. */
    boolean mayReplaceFiles();

    /** Refuses what cannot be written, before the plan runs and changes anything. */
    void check(PlanFile file, Plan plan, Session session);

    /** There is a result for each root. */
    void write(PlanFile file, Plan plan, List<Result> results);

    /** The positions of the roots that have something to show, which a change that returns no rows has not. */
    static List<Integer> shown(Plan plan) {
        return IntStream.range(0, plan.roots().size())
                .filter(i -> {
                    Rel top = plan.roots().get(i).input();
                    return !(top instanceof Rel.Ddl
                            || top instanceof Rel.Sink
                            || (top instanceof Rel.Write write && !write.returnsRows()));
                })
                .boxed()
                .toList();
    }

    /** The position of the root to write, where {@link #checkOneResult} has passed. */
    static int onlyShown(Plan plan) {
        return shown(plan).stream().findFirst().orElse(0);
    }

    static void checkOneResult(Plan plan) {
        if (shown(plan).size() > 1) {
            throw FerryException.usage(
                    "one file holds one result, but the plan has " + shown(plan).size() + "; use --output-dir");
        }
    }
}
