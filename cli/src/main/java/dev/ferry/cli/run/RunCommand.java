package dev.ferry.cli.run;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.console.PlanFile;
import dev.ferry.cli.options.ParameterOptions;
import dev.ferry.cli.options.RunLimitOptions;
import dev.ferry.cli.options.TableOptions;
import dev.ferry.cli.output.Destination;
import dev.ferry.cli.output.OutputOptions;
import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.validate.Validation;
import dev.ferry.consumer.flight.RemoteSession;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code ferry run}, which is also {@code run-plan}. */
@Command(
        description = "Runs plans, and prints or writes their results.",
        sortOptions = false,
        abbreviateSynopsis = true)
public final class RunCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(
            arity = "1..*",
            paramLabel = "PLAN",
            description = "A binary or JSON plan or extended expression; - is standard input.")
    List<String> names = new ArrayList<>();

    @Mixin
    TableOptions tables = new TableOptions();

    @Mixin
    InputOptions input = new InputOptions();

    @Mixin
    ParameterOptions parameters = new ParameterOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    @Mixin
    ValidateOption validate = new ValidateOption();

    @Mixin
    RunLimitOptions limits = new RunLimitOptions();

    @Mixin
    RemoteOptions remote = new RemoteOptions();

    public RunCommand(Console console) {
        this.console = console;
    }

    /** The exit code is that of the first plan that failed. */
    @Override
    public Integer call() {
        List<PlanFile> plans = names.stream().map(PlanFile::new).toList();
        if (plans.stream().filter(PlanFile::isStandardInput).count() > 1) {
            throw FerryException.usage("standard input holds one plan, but - is given twice");
        }
        input.addTo(tables);
        tables.checkSparkOptions(validate.engine);
        remote.check(tables.isAnyGiven() || input.where || validate.engine != null, limits.isAnyGiven());
        Destination destination = output.destination(plans, console);
        try (Session session = console.open(limits.addTo(tables.builder(tables.engine)));
                Session second = validate.open(tables, limits, session);
                RemoteSession server = remote.open(session)) {
            plans.forEach(plan -> session.beside(plan.path()));
            if (plans.size() > 1 && destination.mayReplaceFiles()) {
                plans.forEach(plan -> protectInputs(session, plan));
            }
            return console.attemptEach(
                    plans,
                    PlanFile::name,
                    plan -> server != null
                            ? runOn(server, session, plan, destination)
                            : run(session.beside(plan.path()), second, plan, destination));
        }
    }

    private int run(Session session, @Nullable Session second, PlanFile file, Destination destination) {
        byte[] bytes = file.bytes(console);
        console.showProgress(file.name(), session);
        Plan plan = input.plan(session.inspect(bytes), session, tables.namesTables());
        return run(plan, parameters.values(plan), file, session, second, destination, console);
    }

    /** Writes the results, unless there is a second session and it disagrees. */
    static int run(
            Plan plan,
            Map<Integer, ? extends @Nullable Object> values,
            PlanFile file,
            Session session,
            @Nullable Session second,
            Destination destination,
            Console console) {
        destination.check(file, plan, session);
        Validation validation =
                second == null ? null : Validation.run(plan, values, session, second.beside(file.path()));
        List<Result> results = validation == null ? session.runAll(plan, values) : validation.results();
        try (validation) {
            int exit = validation == null ? 0 : ValidateOption.report(validation, file.name(), console);
            if (exit == 0) {
                destination.write(file, plan, results);
            }
            return exit;
        } finally {
            results.forEach(Result::close);
        }
    }

    private int runOn(RemoteSession server, Session session, PlanFile file, Destination destination) {
        byte[] bytes = file.bytes(console);
        console.showProgress(file.name(), session);
        Plan plan = server.read(bytes);
        destination.check(file, plan, session);
        List<Result> results = server.runAll(bytes, plan, parameters.values(plan));
        try {
            destination.write(file, plan, results);
            return 0;
        } finally {
            results.forEach(Result::close);
        }
    }

    /** An earlier plan's output must not replace what a later one reads. */
    private void protectInputs(Session session, PlanFile file) {
        if (Files.isRegularFile(file.path())) {
            Session own = session.beside(file.path());
            try {
                own.protectInputs(file.bytes(console));
            } catch (FerryException reportedInItsTurn) {
                // The plan fails in the same way when it runs.
            }
        }
    }
}
