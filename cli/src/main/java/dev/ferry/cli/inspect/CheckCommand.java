package dev.ferry.cli.inspect;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.console.PlanFile;
import dev.ferry.cli.options.TableOptions;
import dev.ferry.cli.options.TargetOptions;
import dev.ferry.consumer.api.Engines;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.spi.Engine;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.explain.Margin;
import dev.ferry.plans.write.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ferry check}. */
@Command(
        description = {
            "Lists a plan's faults, its repairs, what it needs and the engines that can run it.",
            "With --data, --table, --db or --jdbc, it also lists all that the tables lack or cannot convert.",
            "The exit code is 0 if an engine can (with --engine, --target or tables: that one), and else that of the first fault."
        },
        sortOptions = false,
        abbreviateSynopsis = true)
public final class CheckCommand implements Callable<Integer> {
    enum Form {
        TEXT,
        JSON
    }

    private final Console console;

    @Parameters(arity = "1..*", paramLabel = "PLAN", description = "A binary or JSON plan; - is standard input.")
    List<String> names = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "text, or json with one line for each plan.")
    Form format = Form.TEXT;

    @Option(
            names = "--target",
            paramLabel = "TARGET",
            description = "Ask whether the plan can be written for it: " + TargetOptions.DESCRIPTION)
    @Nullable
    String target;

    @Mixin
    WidthOption width = new WidthOption();

    @Mixin
    TableOptions tables = new TableOptions();

    public CheckCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (target != null && tables.engine != null) {
            throw FerryException.usage("give --engine or --target, not both");
        }
        Target asked = target == null ? null : Target.parse(target);
        List<Engine> engines = asked != null
                ? List.of()
                : tables.engine == null && !tables.namesTables()
                        ? Engines.all()
                        : List.of(Engines.named(tables.engine));
        Margin margin = width.margin(console.terminal());
        try (Session session = tables.open()) {
            return console.attemptEach(names, name -> name, name -> {
                PlanFile file = new PlanFile(name);
                CheckReport report =
                        CheckReport.of(name, () -> session.beside(file.path()).inspect(file.bytes(console)), engines);
                if (asked != null) {
                    report.tryTarget(
                            asked, plan -> TargetOptions.forTables(plan, asked, tables, session.beside(file.path())));
                }
                if (tables.namesTables()) {
                    report.tryData(session.beside(file.path())::check);
                }
                console.print(format == Form.JSON ? report.json() : report.text(margin));
                return report.verdict()
                        .map(fault -> console.report(name, fault))
                        .orElse(0);
            });
        }
    }
}
