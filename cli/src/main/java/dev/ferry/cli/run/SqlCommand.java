package dev.ferry.cli.run;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.console.PlanFile;
import dev.ferry.cli.console.SqlFiles;
import dev.ferry.cli.options.ParameterOptions;
import dev.ferry.cli.options.RunLimitOptions;
import dev.ferry.cli.options.TableOptions;
import dev.ferry.cli.output.Destination;
import dev.ferry.cli.output.OutputOptions;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.isthmus.sql.NamedFile;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.model.Plan;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code ferry sql}. */
@Command(
        description = {
            "Compiles SQL to a plan and runs it.",
            "Without --data, tables are looked for in the working folder."
        },
        sortOptions = false,
        abbreviateSynopsis = true)
public final class SqlCommand implements Callable<Integer> {
    /** Stands where a plan's file would: in the working folder, and as the stem of a file in --output-dir. */
    private static final PlanFile QUERY = new PlanFile("query");

    private final Console console;

    @Parameters(paramLabel = "QUERY", description = "A query, a change or a script; - reads it from standard input.")
    String query = "";

    @Mixin
    TableOptions tables = new TableOptions();

    @Mixin
    ParameterOptions parameters = new ParameterOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    @Mixin
    ValidateOption validate = new ValidateOption();

    @Mixin
    RunLimitOptions limits = new RunLimitOptions();

    public SqlCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        tables.checkSparkOptions(validate.engine);
        Destination destination = output.destination(List.of(QUERY), console);
        return console.attempt(QUERY.name(), () -> {
            String sql = query.equals("-") ? SqlFiles.read(new PlanFile(query), console) : query;
            List<NamedFile> files = SqlCompiler.files(sql);
            Function<@Nullable String, SessionBuilder> sessions =
                    engine -> QueryFiles.addTo(limits.addTo(tables.builder(engine)), files);
            try (Session session = console.open(sessions.apply(tables.engine)).beside(QUERY.path());
                    Session second = validate.open(sessions, session)) {
                console.showProgress(QUERY.name(), session);
                Plan plan = QueryFiles.withTargets(
                        limits.inTime(() -> compiler(session).compile(sql)), tables.writable);
                return RunCommand.run(plan, parameters.values(plan), QUERY, session, second, destination, console);
            }
        });
    }

    public static SqlCompiler compiler(Session session) {
        return SqlCompiler.of(table -> session.schemas().find(table).orElseThrow())
                .withTables(session::tables)
                .withValues(session::values);
    }
}
