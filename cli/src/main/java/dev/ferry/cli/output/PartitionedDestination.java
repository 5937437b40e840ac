package dev.ferry.cli.output;

import dev.ferry.cli.console.PlanFile;
import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Partitioning;
import dev.ferry.plans.model.Plan;
import java.nio.file.Path;
import java.util.List;

/** The folder of {@code --output} with {@code --partition-by}. */
record PartitionedDestination(Path folder, Format format, Partitioning partitioning) implements Destination {
    @Override
    public boolean mayReplaceFiles() {
        return partitioning.mode() != Partitioning.Mode.CREATE;
    }

    @Override
    public void check(PlanFile file, Plan plan, Session session) {
        int results = Destination.shown(plan).size();
        if (results != 1) {
            throw FerryException.usage("--partition-by writes one result, but the plan has " + results);
        }
        session.checkOutput(
                folder,
                format,
                partitioning,
                plan.roots().get(Destination.onlyShown(plan)).schema());
    }

    @Override
    public void write(PlanFile file, Plan plan, List<Result> results) {
        results.get(Destination.onlyShown(plan)).writeTo(folder, format, partitioning);
    }
}
