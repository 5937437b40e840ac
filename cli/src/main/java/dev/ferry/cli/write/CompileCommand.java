package dev.ferry.cli.write;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.console.PlanFile;
import dev.ferry.cli.console.SqlFiles;
import dev.ferry.cli.options.TableOptions;
import dev.ferry.cli.options.TargetOptions;
import dev.ferry.cli.output.Document;
import dev.ferry.cli.run.SqlCommand;
import dev.ferry.consumer.api.Session;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ferry compile}. */
@Command(
        description = {
            "Compiles a SQL query to a plan.",
            "The plan is binary, unless it goes to standard output or to a .json file."
        },
        sortOptions = false,
        abbreviateSynopsis = true)
public final class CompileCommand implements Callable<Integer> {
    enum Compiler {
        FERRY,
        ISTHMUS
    }

    private final Console console;

    @Parameters(paramLabel = "QUERY", description = "A file with a query, a change or a script; - is standard input.")
    String name = "";

    @Option(names = "--schema", paramLabel = "FILE", description = "Take the tables from CREATE TABLE statements.")
    @Nullable
    String schema;

    @Option(
            names = "--with",
            paramLabel = "COMPILER",
            description = "ferry for DuckDB's SQL, or isthmus for Calcite's standard SQL. Default: ferry.")
    Compiler compiler = Compiler.FERRY;

    @Mixin
    TargetOptions target = new TargetOptions();

    @Mixin
    Document output = new Document();

    @Mixin
    TableOptions tables = new TableOptions();

    public CompileCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        target.check();
        if (schema == null) {
            return compile(null);
        }
        if (tables.namesTables()) {
            throw FerryException.usage("give --schema or the tables themselves, not both");
        }
        PlanFile ddl = new PlanFile(schema);
        return console.attempt(schema, () -> compile(SqlCompiler.ofDdl(SqlFiles.read(ddl, console))));
    }

    private int compile(@Nullable SqlCompiler declared) {
        PlanFile query = new PlanFile(name);
        return console.attempt(name, () -> {
            String sql = SqlFiles.read(query, console);
            try (Session session = tables.open().beside(query.path())) {
                // The session now keeps the plan from replacing the schema, as it does for the query and the tables.
                Optional.ofNullable(schema).map(Path::of).ifPresent(session::beside);
                SqlCompiler own = declared != null ? declared : SqlCommand.compiler(session);
                Plan plan = (compiler == Compiler.ISTHMUS ? own.withIsthmus() : own).compile(sql);
                boolean json = output.toStandardOutput() || output.hasExtension("json");
                output.write(target.write(plan, json, name, tables, session, console), session, console);
                return 0;
            }
        });
    }
}
