package dev.ferry.cli.inspect;

import dev.ferry.consumer.api.Engines;
import dev.ferry.consumer.api.internal.output.Visible;
import dev.ferry.consumer.api.spi.Engine;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.explain.Margin;
import dev.ferry.plans.internal.explain.Needs;
import dev.ferry.plans.internal.repair.Origin;
import dev.ferry.plans.internal.repair.Repairs;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.read.Reading;
import dev.ferry.plans.rewrite.Rewrite;
import dev.ferry.plans.write.Target;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code ferry check} says about one plan. */
final class CheckReport {
    private final String name;
    private final List<FerryException> faults = new ArrayList<>();
    private final Map<String, Optional<FerryException>> refusals = new LinkedHashMap<>();
    private Origin origin = new Origin("", "", 0);
    private List<Repairs.Fired> repairs = List.of();
    private Needs needs = Needs.NONE;
    private List<Rewrite> rewrites = List.of();
    private @Nullable Plan plan;
    private boolean expressions;

    /** Null unless tables have been checked. */
    private @Nullable List<FerryException> misfits;

    private CheckReport(String name) {
        this.name = name;
    }

    static CheckReport of(String name, Supplier<Reading> reader, List<Engine> engines) {
        CheckReport report = new CheckReport(name);
        Reading reading;
        try {
            reading = reader.get();
        } catch (FerryException noPlan) {
            report.faults.add(noPlan);
            return report;
        }
        report.faults.addAll(reading.faults());
        report.expressions = reading.isExpressions();
        report.origin = reading.origin();
        report.repairs = reading.repairs();
        report.needs = Needs.of(reading);
        report.plan = reading.faults().isEmpty() ? reading.plan() : null;
        for (Engine engine : reading.faults().isEmpty() ? engines : List.<Engine>of()) {
            try {
                Engines.check(engine, reading.plan());
                report.refusals.put(engine.name(), Optional.empty());
            } catch (FerryException refusal) {
                report.refusals.put(engine.name(), Optional.of(refusal));
            }
        }
        return report;
    }

    /** The target takes the place of an engine. */
    void tryTarget(Target asked, UnaryOperator<Plan> forTables) {
        if (plan == null) {
            return;
        }
        Target target = expressions ? asked.forExpressions() : asked;
        try {
            Plan prepared = expressions ? plan : forTables.apply(plan);
            target.toBytes(prepared);
            rewrites = target.rewrites(prepared);
            refusals.put(target.toString(), Optional.empty());
        } catch (FerryException refusal) {
            refusals.put(target.toString(), Optional.of(refusal));
        }
    }

    /** What could run the plan cannot if the tables do not fit. */
    void tryData(Function<Plan, List<FerryException>> check) {
        if (plan != null) {
            List<FerryException> found = check.apply(plan);
            refusals.replaceAll(
                    (engine, refusal) -> refusal.or(() -> found.stream().findFirst()));
            misfits = found;
        }
    }

    /** Why the plan cannot be run, if it cannot. */
    Optional<FerryException> verdict() {
        // A run looks for its tables before the engine sees the plan.
        if (misfits != null && !misfits.isEmpty() && misfits.get(0).kind() != ErrorKind.QUERY_FAILED) {
            return Optional.of(misfits.get(0));
        }
        if (refusals.containsValue(Optional.empty())) {
            return Optional.empty();
        }
        return Stream.concat(faults.stream(), refusals.values().stream().flatMap(Optional::stream))
                .findFirst();
    }

    /** Only the lists of columns are broken to fit, so that a fault stays on one line of a log. */
    String text(Margin margin) {
        List<String> lines = new ArrayList<>();
        lines.add(
                name + ": " + (faults.isEmpty() ? "valid" : faults.size() + (faults.size() == 1 ? " fault" : " faults"))
                        + (expressions ? ", an extended expression" : "")
                        + (origin.version().isEmpty() ? "" : ", spec " + origin.version())
                        + (origin.producer().isEmpty() ? "" : ", written by " + origin.producer()));
        section(lines, "Faults", faults.stream().map(CheckReport::describe));
        section(
                lines,
                "Repairs",
                repairs.stream()
                        .map(fired -> fired.rule().id() + ": " + fired.rule().description() + " ("
                                + (fired.count() == 1 ? "" : fired.count() + " times, first ") + "at "
                                + fired.firstPath() + ")"));
        section(
                lines,
                "Reads",
                needs.reads().entrySet().stream()
                        .flatMap(read -> margin.lines("  ", "      ", read.getKey() + " " + read.getValue()).stream())
                        .map(line -> line.substring(2)));
        section(lines, "Changes", changes());
        section(lines, "User code", needs.userCode().stream());
        section(
                lines,
                "Parameters",
                needs.parameters().entrySet().stream()
                        .map(parameter -> parameter.getKey() + ": " + parameter.getValue()));
        section(lines, "Rewrites", rewrites.stream().map(rewrite -> rewrite.id() + ": " + rewrite.description()));
        if (misfits != null) {
            section(
                    lines,
                    "Data",
                    misfits.isEmpty()
                            ? Stream.of("fits the plan")
                            : misfits.stream().map(CheckReport::describe));
        }
        section(
                lines,
                "Engines",
                refusals.entrySet().stream()
                        .map(engine -> engine.getKey() + ": "
                                + engine.getValue().map(this::refusal).orElse("can run it")));
        return lines.stream().map(line -> Visible.text(line) + "\n").collect(Collectors.joining());
    }

    private Stream<String> changes() {
        return needs.changes().stream().map(Source.Table::toString);
    }

    private String refusal(FerryException fault) {
        return misfits != null && misfits.contains(fault) ? "cannot run it on this data" : describe(fault);
    }

    private static void section(List<String> lines, String heading, Stream<String> items) {
        List<String> found = items.map(item -> "  " + item).toList();
        if (!found.isEmpty()) {
            lines.add(heading + ":");
            lines.addAll(found);
        }
    }

    private static String describe(FerryException fault) {
        return fault.kind().label() + ": " + fault.getMessage();
    }

    private record JsonFault(
            String kind, String message, @Nullable String path) {
        JsonFault(FerryException fault) {
            this(fault.kind().label(), fault.reason(), fault.path().orElse(null));
        }
    }

    private record JsonRepair(String rule, String description, int count, String path) {}

    private record JsonColumn(String name, String type) {}

    private record JsonTable(String name, String kind, List<JsonColumn> columns) {}

    private record JsonEngine(
            String name, boolean canRun, @Nullable JsonFault refusal) {}

    String json() {
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("plan", name);
        report.put("valid", faults.isEmpty());
        report.put("version", origin.version());
        report.put("producer", origin.producer());
        report.put("faults", faults.stream().map(JsonFault::new).toList());
        report.put(
                "repairs",
                repairs.stream()
                        .map(fired -> new JsonRepair(
                                fired.rule().id(), fired.rule().description(), fired.count(), fired.firstPath()))
                        .toList());
        report.put(
                "tables",
                needs.reads().entrySet().stream()
                        .map(read -> new JsonTable(
                                read.getKey().toString(),
                                read.getKey() instanceof Source.Table
                                        ? "table"
                                        : read.getKey() instanceof Source.Iceberg ? "iceberg" : "files",
                                read.getValue().stream()
                                        .map(field -> new JsonColumn(
                                                field.name(), field.type().toString()))
                                        .toList()))
                        .toList());
        report.put(
                "data",
                misfits == null ? null : misfits.stream().map(JsonFault::new).toList());
        report.put("changes", changes().toList());
        report.put("userCode", needs.userCode());
        Map<Integer, String> parameters = new TreeMap<>();
        needs.parameters().forEach((anchor, type) -> parameters.put(anchor, type.toString()));
        report.put("parameters", parameters);
        report.put("rewrites", rewrites.stream().map(Rewrite::id).toList());
        report.put(
                "engines",
                refusals.entrySet().stream()
                        .map(engine -> new JsonEngine(
                                engine.getKey(),
                                engine.getValue().isEmpty(),
                                engine.getValue().map(JsonFault::new).orElse(null)))
                        .toList());
        return JsonLine.of(report);
    }
}
