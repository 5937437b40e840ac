package dev.ferry.cli.inspect;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.console.PlanFile;
import dev.ferry.cli.options.ParameterOptions;
import dev.ferry.cli.options.TableOptions;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.output.Visible;
import dev.ferry.plans.model.Plan;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code ferry to-sql}. */
@Command(
        description = {
            "Prints SQL that gives the plan's answer in plain DuckDB.",
            "It reads the tables from their files where it finds them, and else by name."
        },
        sortOptions = false,
        abbreviateSynopsis = true)
public final class ToSqlCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "PLAN", description = "A binary or JSON plan; - is standard input.")
    String name = "";

    @Mixin
    TableOptions tables = new TableOptions();

    @Mixin
    ParameterOptions parameters = new ParameterOptions();

    public ToSqlCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        PlanFile file = new PlanFile(name);
        return console.attempt(name, () -> {
            try (Session session = tables.open().beside(file.path())) {
                Plan plan = session.read(file.bytes(console));
                String sql = String.join(";\n\n", session.toSql(plan, parameters.values(plan))) + ";\n";
                console.print(console.terminal() ? Visible.lines(sql) : sql);
                return 0;
            }
        });
    }
}
