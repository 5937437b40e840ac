package dev.ferry.cli.output;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.console.PlanFile;
import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import java.util.List;

/** Standard output. An empty line parts the results, except in JSON, where each is a value of its own. */
final class StreamDestination implements Destination {
    private final Console console;
    private final Format format;
    private boolean started;

    StreamDestination(Console console, Format format) {
        if (format.isBinary() && console.terminal()) {
            throw FerryException.usage("the format " + format + " is not for a terminal; give --output FILE");
        }
        this.console = console;
        this.format = format;
    }

    @Override
    public boolean mayReplaceFiles() {
        return false;
    }

    @Override
    public void check(PlanFile file, Plan plan, Session session) {
        if (format.isBinary()) {
            Destination.checkOneResult(plan);
        }
    }

    @Override
    public void write(PlanFile file, Plan plan, List<Result> results) {
        for (int root : Destination.shown(plan)) {
            if (started && format != Format.JSON && format != Format.JSONL) {
                console.print("\n");
            }
            if (console.terminal()) {
                results.get(root).show(console.out(), format);
            } else {
                results.get(root).writeTo(console.out(), format);
            }
            started = true;
        }
    }
}
