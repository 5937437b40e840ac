package dev.ferry.cli.inspect;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.console.PlanFile;
import dev.ferry.cli.options.ParameterOptions;
import dev.ferry.cli.options.TableOptions;
import dev.ferry.cli.output.Document;
import dev.ferry.consumer.api.Engines;
import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.spi.Profile;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.analysis.ColumnLineage;
import dev.ferry.plans.internal.explain.Detail;
import dev.ferry.plans.internal.explain.HtmlGraph;
import dev.ferry.plans.internal.explain.Margin;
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
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ferry explain}. */
@Command(
        description = "Shows a plan's relations with their columns and faults, or where its result comes from.",
        sortOptions = false,
        abbreviateSynopsis = true)
public final class ExplainCommand implements Callable<Integer> {
    enum Form {
        TEXT,
        HTML,
        JSON
    }

    private final Console console;

    @Parameters(paramLabel = "PLAN", description = "A binary or JSON plan; - is standard input.")
    String name = "";

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text, html or, with --lineage, json. Default: from --output, else text.")
    @Nullable
    Form format;

    @Option(
            names = "--analyze",
            description = "Run the plan, and add the engine's operators with their rows and times.")
    boolean analyze;

    @Option(names = "--lineage", description = "Show the source columns that each result column depends on.")
    boolean lineage;

    @Option(names = "--full", description = "Show unused columns too, and the whole of every list and text.")
    boolean full;

    @Mixin
    WidthOption width = new WidthOption();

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
        Form form = form();
        return console.attempt(name, () -> {
            try (Session session = console.open(tables.builder(tables.engine)).beside(file.path())) {
                byte[] plan = file.bytes(console);
                output.protectInputs(plan, session);
                Reading reading = session.inspect(plan);
                Margin margin = width.margin(console.terminal() && output.toStandardOutput());
                String document = !lineage
                        ? relations(reading, file, form, margin, session)
                        : form == Form.JSON
                                ? LineageReport.json(ColumnLineage.of(reading.plan()))
                                : LineageReport.text(ColumnLineage.of(reading.plan()), margin);
                output.write(document.getBytes(StandardCharsets.UTF_8), session, console);
                return 0;
            }
        });
    }

    private Form form() {
        Form form = format != null
                ? format
                : output.hasExtension("html")
                        ? Form.HTML
                        : lineage && output.hasExtension("json") ? Form.JSON : Form.TEXT;
        if (lineage && (analyze || form == Form.HTML)) {
            throw FerryException.usage("--lineage is shown as text or json, and without --analyze");
        }
        if (!lineage && form == Form.JSON) {
            throw FerryException.usage("--format json is for --lineage; ferry convert writes a plan as JSON");
        }
        return form;
    }

    private String relations(Reading reading, PlanFile file, Form form, Margin margin, Session session) {
        List<Step> steps = Steps.of(reading, full ? Detail.FULL : Detail.BRIEF);
        Map<String, List<Step>> graphs = analyze ? runs(reading.plan(), session) : new LinkedHashMap<>();
        List<String> faults = reading.faults().stream()
                .map(fault -> fault.kind().label() + ": " + fault.getMessage())
                .toList();
        if (form == Form.HTML) {
            graphs.put("Plan", steps);
            return HtmlGraph.page(file.stem(), faults, graphs);
        }
        List<String> lines = new ArrayList<>(TextTree.lines(steps, margin));
        graphs.forEach((heading, trees) -> {
            lines.addAll(List.of("", heading + ":"));
            lines.addAll(TextTree.lines(trees, margin));
        });
        if (!faults.isEmpty()) {
            lines.addAll(List.of("", "Faults:"));
            faults.forEach(fault -> lines.addAll(margin.lines("  ", "    ", fault)));
        }
        return String.join("\n", lines) + "\n";
    }

    /** The engine's operators for each root, by heading. */
    private Map<String, List<Step>> runs(Plan plan, Session session) {
        if (plan.relations().stream().anyMatch(Rel.Change.class::isInstance)) {
            throw FerryException.usage("--analyze runs the plan, and this one changes tables; leave it out");
        }
        console.showProgress(name, session);
        Map<String, List<Step>> graphs = new LinkedHashMap<>();
        List<Result> results = session.runAll(plan, parameters.values(plan));
        for (int i = 0; i < results.size(); i++) {
            long start = System.nanoTime();
            Profile profile = results.get(i).profile();
            String heading = (results.size() == 1 ? "Run" : "Run of root " + (i + 1)) + " on "
                    + Engines.named(tables.engine).name() + ", " + RunSteps.millis(System.nanoTime() - start);
            graphs.put(heading, List.of(RunSteps.of(profile)));
        }
        return graphs;
    }
}
