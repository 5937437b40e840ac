package dev.ferry.cli.run;

import dev.ferry.cli.options.PathOrUrl;
import dev.ferry.cli.options.TableOptions;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.expressions.Expressions;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.plans.read.Reading;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that apply an extended expression to rows. */
final class InputOptions {
    @Option(
            names = "--input",
            converter = PathOrUrl.class,
            paramLabel = "FILE",
            description = "The rows for an extended expression: a file, a folder or a glob.")
    @Nullable
    Path file;

    @Option(names = "--where", description = "Give the rows of --input for which the one expression is true.")
    boolean where;

    void addTo(TableOptions tables) {
        if (file != null) {
            tables.tables.add(PlanReader.INPUT + "=" + file);
        }
    }

    /** What to run for a plan or an extended expression. */
    Plan plan(Reading reading, Session session, boolean namesTables) {
        if (!reading.isExpressions() && (file != null || where)) {
            throw FerryException.usage(
                    "--input and --where are for an extended expression, and this is a plan; give its tables with --data or --table");
        }
        Plan plan = reading.plan();
        if (reading.isExpressions() && !namesTables) {
            throw FerryException.usage("this is an extended expression; give its rows with --input FILE");
        }
        return where
                ? Expressions.of(plan)
                        .filter(
                                PlanReader.INPUT,
                                session.schemas().find(PlanReader.INPUT).orElseThrow())
                : plan;
    }
}
