package dev.ferry.cli;

import dev.ferry.consumer.api.Session;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.write.PlanWriter;
import dev.ferry.plans.write.Target;
import java.nio.charset.StandardCharsets;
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
final class CompileCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "QUERY", description = "A file with one query; - is standard input.")
    String name = "";

    @Option(names = "--schema", paramLabel = "FILE", description = "Take the tables from CREATE TABLE statements.")
    @Nullable
    String schema;

    @Option(
            names = "--target",
            paramLabel = "VERSION",
            description = "0.44 to 0.101, oldest (that can express the plan), newest or default.")
    String target = "default";

    @Mixin
    Document output = new Document();

    @Mixin
    TableOptions tables = new TableOptions();

    CompileCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Target asked = Target.parse(target);
        if (schema == null) {
            return compile(null, asked);
        }
        if (tables.data != null || tables.database != null || !tables.tables.isEmpty()) {
            throw FerryException.usage("give --schema or the tables themselves, not both");
        }
        PlanFile ddl = new PlanFile(schema);
        return console.attempt(schema, () -> compile(SqlCompiler.ofDdl(SqlFiles.read(ddl, console)), asked));
    }

    private int compile(@Nullable SqlCompiler declared, Target asked) {
        PlanFile query = new PlanFile(name);
        return console.attempt(name, () -> {
            String sql = SqlFiles.read(query, console);
            try (Session session = tables.open().beside(query.path())) {
                // The session now keeps the plan from replacing the schema, as it does for the query and the tables.
                Optional.ofNullable(schema).map(Path::of).ifPresent(session::beside);
                Plan plan = (declared != null
                                ? declared
                                : SqlCompiler.of(
                                        table -> session.schemas().find(table).orElseThrow()))
                        .compile(sql);
                Target version = target.equalsIgnoreCase("oldest") ? PlanWriter.oldestTarget(plan) : asked;
                boolean json = output.toStandardOutput() || output.hasExtension("json");
                output.write(
                        json
                                ? PlanWriter.toJson(plan, version).getBytes(StandardCharsets.UTF_8)
                                : PlanWriter.toBytes(plan, version),
                        session,
                        console);
                return 0;
            }
        });
    }
}
