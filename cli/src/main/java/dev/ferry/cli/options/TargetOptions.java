package dev.ferry.cli.options;

import dev.ferry.cli.console.Console;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.read.Reading;
import dev.ferry.plans.write.PlanWriter;
import dev.ferry.plans.write.Target;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say whom a plan is written for. */
public final class TargetOptions {
    public static final String DESCRIPTION =
            "datafusion, acero, isthmus, a dialect's FILE.yaml, a spec version from 0.44 to 0.108, oldest (that can express the plan), newest or default.";

    @Option(names = "--target", paramLabel = "TARGET", description = DESCRIPTION)
    @Nullable
    public String name;

    @Option(names = "--list-rewrites", description = "Print the rewrites that the target needed on standard error.")
    boolean listsRewrites;

    private Target target = Target.DEFAULT;

    /** Reads the target, so that a wrong one is reported once and before any work. */
    public void check() {
        target = name == null ? Target.DEFAULT : Target.parse(name);
    }

    /** A consumer gets the tables as they are stored, if the command names any. */
    public static Plan forTables(Plan plan, Target target, TableOptions tables, Session session) {
        return target.isConsumer() && tables.namesTables() ? session.asStored(plan) : plan;
    }

    public byte[] write(
            Plan original, boolean json, String subject, TableOptions tables, Session session, Console console) {
        Plan plan = forTables(original, target, tables, session);
        return write(plan, chosen(plan), json, subject, console);
    }

    /** An extended expression stays one. */
    public byte[] write(
            Reading file, boolean json, String subject, TableOptions tables, Session session, Console console) {
        return file.isExpressions()
                ? write(file.plan(), chosen(file.plan()).forExpressions(), json, subject, console)
                : write(file.plan(), json, subject, tables, session, console);
    }

    private Target chosen(Plan plan) {
        return name != null && name.strip().equalsIgnoreCase("oldest") ? PlanWriter.oldestTarget(plan) : target;
    }

    private byte[] write(Plan plan, Target chosen, boolean json, String subject, Console console) {
        byte[] bytes = json
                ? PlanWriter.toJson(plan, chosen).getBytes(StandardCharsets.UTF_8)
                : PlanWriter.toBytes(plan, chosen);
        if (listsRewrites) {
            chosen.rewrites(plan)
                    .forEach(rewrite -> console.note(subject + ": " + rewrite.id() + ": " + rewrite.description()));
        }
        return bytes;
    }
}
