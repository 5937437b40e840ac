package dev.ferry.cli.run;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.console.PlanFile;
import dev.ferry.cli.options.ParameterOptions;
import dev.ferry.cli.options.RunLimitOptions;
import dev.ferry.cli.options.TableOptions;
import dev.ferry.cli.output.Document;
import dev.ferry.cli.plot.Charts;
import dev.ferry.consumer.api.Engines;
import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.internal.validate.Validation;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ferry bench}. */
@Command(
        description = {
            "Times plans on one or more engines, from a plan's bytes to its last row.",
            "Give several engines as --engine duckdb,calcite."
        },
        sortOptions = false,
        abbreviateSynopsis = true)
public final class BenchCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(arity = "1..*", paramLabel = "PLAN", description = "A binary or JSON plan; - is standard input.")
    List<String> names = new ArrayList<>();

    @Option(names = "--warm-up", paramLabel = "N", description = "Runs that are not timed. Default: 1.")
    int warmUp = 1;

    @Option(names = "--repeats", paramLabel = "N", description = "Timed runs. Default: 5.")
    int repeats = 5;

    @Option(names = "--json", paramLabel = "FILE", description = "Write every timing to FILE.")
    @Nullable
    Path json;

    @Option(names = "--plot", paramLabel = "FILE", description = "Draw the medians in FILE.svg or FILE.png.")
    @Nullable
    Path chart;

    @Mixin
    TableOptions tables = new TableOptions();

    @Mixin
    ParameterOptions parameters = new ParameterOptions();

    @Mixin
    ValidateOption validate = new ValidateOption();

    @Mixin
    RunLimitOptions limits = new RunLimitOptions();

    public BenchCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (warmUp < 0 || repeats < 1) {
            throw FerryException.usage("--warm-up cannot be negative, and --repeats must be at least 1");
        }
        Optional.ofNullable(chart).ifPresent(Charts::checkName);
        if (json != null && chart != null && Access.real(json).equals(Access.real(chart))) {
            throw FerryException.usage("--json and --plot both name " + json + "; give each its own file");
        }
        List<Session> sessions = new ArrayList<>();
        try {
            for (String engine : new LinkedHashSet<>(List.of(Objects.requireNonNullElse(
                            tables.engine, Engines.named(null).name())
                    .split(",", -1)))) {
                sessions.add(limits.addTo(tables.builder(engine.strip())).open());
            }
            int timed = sessions.size();
            if (timed == 1) {
                Optional.ofNullable(validate.open(tables, limits, sessions.get(0)))
                        .ifPresent(sessions::add);
            }
            return run(sessions, timed);
        } finally {
            sessions.forEach(Session::close);
        }
    }

    private int run(List<Session> sessions, int timed) {
        Timings timings = new Timings();
        int exit =
                console.attemptEach(names, name -> name, name -> bench(new PlanFile(name), sessions, timed, timings));
        Session first = sessions.get(0);
        if (!timings.isEmpty()) {
            first.held(Timings.COLUMNS, timings.rows()).writeTo(console.out(), Format.TABLE);
            if (json != null) {
                first.checkOutput(json);
                Document.writeFile(json, timings.json().getBytes(StandardCharsets.UTF_8));
            }
            if (chart != null) {
                first.checkOutput(chart);
                Document.writeFile(chart, Charts.draw(timings.plot(), chart));
            }
        }
        return exit;
    }

    /** A plan whose results differ is not timed, and an engine that fails does not stop the others. */
    private int bench(PlanFile file, List<Session> all, int timed, Timings timings) {
        List<Session> sessions =
                all.stream().map(session -> session.beside(file.path())).toList();
        byte[] bytes = file.bytes(console);
        Plan plan = sessions.get(0).read(bytes);
        if (plan.relations().stream().anyMatch(Rel.Change.class::isInstance)) {
            throw FerryException.usage("the plan changes tables, so it cannot be run again and again");
        }
        Map<Integer, @Nullable Object> values = parameters.values(plan);
        for (Session second : validate.engine == null ? List.<Session>of() : sessions.subList(1, sessions.size())) {
            console.showProgress(file.name() + ", validating", null);
            Validation validation = Validation.run(plan, values, sessions.get(0), second);
            validation.close();
            int code = ValidateOption.report(validation, file.name(), console);
            if (code != 0) {
                return code;
            }
        }
        return console.attemptEach(
                sessions.subList(0, timed), session -> file.name() + " on " + session.engine(), session -> {
                    console.showProgress(file.name() + " on " + session.engine(), null);
                    timings.add(time(file, bytes, session, values));
                    return 0;
                });
    }

    private Timings.Timing time(PlanFile file, byte[] bytes, Session session, Map<Integer, @Nullable Object> values) {
        List<Double> millis = new ArrayList<>();
        long rows = 0;
        for (int round = -warmUp; round < repeats; round++) {
            long start = System.nanoTime();
            rows = 0;
            for (Result result : session.runAll(session.read(bytes), values)) {
                for (Iterator<Row> next = result.iterator(); next.hasNext(); next.next()) {
                    rows++;
                }
            }
            if (round >= 0) {
                millis.add((System.nanoTime() - start) / 1e6);
            }
        }
        boolean unique = names.stream()
                        .filter(name -> new PlanFile(name).stem().equals(file.stem()))
                        .count()
                == 1;
        return new Timings.Timing(unique ? file.stem() : file.name(), session.engine(), rows, millis);
    }
}
