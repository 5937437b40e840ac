package dev.ferry.cli.inspect;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.console.PlanFile;
import dev.ferry.cli.options.ParameterOptions;
import dev.ferry.cli.options.TableOptions;
import dev.ferry.cli.output.Document;
import dev.ferry.consumer.api.Engines;
import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.output.Visible;
import dev.ferry.consumer.api.spi.Profile;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.explain.HtmlGraph;
import dev.ferry.plans.internal.explain.Step;
import dev.ferry.plans.internal.explain.Steps;
import dev.ferry.plans.internal.explain.TextTree;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.read.Reading;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ferry explain}. */
@Command(
        description = "Shows a plan's relations, with names, types and faults.",
        sortOptions = false,
        abbreviateSynopsis = true)
public final class ExplainCommand implements Callable<Integer> {
    enum Form {
        TEXT,
        HTML
    }

    private final Console console;

    @Parameters(paramLabel = "PLAN", description = "A binary or JSON plan; - is standard input.")
    String name = "";

    @Option(names = "--format", paramLabel = "FORMAT", description = "text or html. Default: from --output, else text.")
    @Nullable
    Form format;

    @Option(
            names = "--analyze",
            description = "Run the plan, and add the engine's operators with their rows and times.")
    boolean analyze;

    @Mixin
    Document output = new Document();

    @Mixin
    TableOptions tables = new TableOptions();

    @Mixin
    ParameterOptions parameters = new ParameterOptions();

    public ExplainCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        PlanFile file = new PlanFile(name);
        return console.attempt(name, () -> {
            try (Session session = console.open(tables.builder(tables.engine)).beside(file.path())) {
                byte[] plan = file.bytes(console);
                output.protectInputs(plan, session);
                Reading reading = session.inspect(plan);
                Map<String, List<Step>> graphs = new LinkedHashMap<>();
                graphs.put("Plan", Steps.of(reading));
                if (analyze) {
                    console.showProgress(name, session);
                    analyze(reading.plan(), session, graphs);
                }
                List<String> faults = reading.faults().stream()
                        .map(fault -> fault.kind().label() + ": " + fault.getMessage())
                        .toList();
                boolean html = format == Form.HTML || (format == null && output.hasExtension("html"));
                output.write(
                        (html ? HtmlGraph.page(file.stem(), faults, graphs) : text(graphs, faults))
                                .getBytes(StandardCharsets.UTF_8),
                        session,
                        console);
                return 0;
            }
        });
    }

    private void analyze(Plan plan, Session session, Map<String, List<Step>> graphs) {
        if (plan.relations().stream().anyMatch(Rel.Change.class::isInstance)) {
            throw FerryException.usage("--analyze runs the plan, and this one changes tables; leave it out");
        }
        List<Result> results = session.runAll(plan, parameters.values(plan));
        for (int i = 0; i < results.size(); i++) {
            long start = System.nanoTime();
            Profile profile = results.get(i).profile();
            String heading = (results.size() == 1 ? "Run" : "Run of root " + (i + 1)) + " on "
                    + Engines.named(tables.engine).name() + ", " + millis(System.nanoTime() - start);
            graphs.put(heading, List.of(DeepStack.call(() -> step(profile))));
        }
    }

    private static Step step(Profile profile) {
        List<String> parts = new ArrayList<>(List.of(String.format(
                Locale.ROOT,
                "%,d %s, %s",
                profile.rows(),
                profile.rows() == 1 ? "row" : "rows",
                millis(profile.time().toNanos()))));
        profile.details().forEach((key, value) -> parts.add(key + ": " + value.replace("\n", ", ")));
        return new Step(
                profile.operator(),
                String.join("; ", parts),
                profile.inputs().stream().map(ExplainCommand::step).toList());
    }

    private static String millis(long nanos) {
        return String.format(Locale.ROOT, "%.1f ms", nanos / 1e6);
    }

    private static String text(Map<String, List<Step>> graphs, List<String> faults) {
        List<String> lines = new ArrayList<>();
        graphs.forEach((heading, trees) -> {
            if (!lines.isEmpty()) {
                lines.addAll(List.of("", heading + ":"));
            }
            lines.addAll(TextTree.lines(trees));
        });
        if (!faults.isEmpty()) {
            lines.addAll(List.of("", "Faults:"));
            faults.forEach(fault -> lines.add("  " + fault));
        }
        return lines.stream().map(line -> Visible.text(line) + "\n").collect(Collectors.joining());
    }
}
