package dev.ferry.cli.inspect;

import com.github.difflib.patch.AbstractDelta;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.analysis.ColumnLineage;
import dev.ferry.plans.internal.analysis.UsedColumns;
import dev.ferry.plans.internal.explain.LiteralText;
import dev.ferry.plans.internal.explain.Margin;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.read.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code ferry diff} says of two plans that are not the same query. Null stands for no plan. */
record DiffReport(@Nullable Reading before, @Nullable Reading after, Margin margin) {
    String text() {
        List<String> lines = new ArrayList<>(StepDiff.of(before, after, margin));
        // What a broken plan gives and reads is not known.
        if (isSound(before) && isSound(after)) {
            List<String> parameters = changes(DiffReport::parameters);
            if (lines.isEmpty() && parameters.isEmpty()) {
                lines.add("  The steps read alike, but are not put together alike.");
            }
            section(lines, "Result columns", changes(DiffReport::columns));
            section(lines, "Tables read", changes(DiffReport::reads));
            if (!parameters.isEmpty()) {
                section(lines, "Parameters", parameters);
            }
        }
        return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
    }

    private static boolean isSound(@Nullable Reading reading) {
        return reading == null || reading.faults().isEmpty();
    }

    private static void section(List<String> lines, String heading, List<String> changes) {
        lines.addAll(List.of("", heading + (changes.isEmpty() ? ": the same" : ":")));
        lines.addAll(changes);
    }

    private List<String> changes(Function<Plan, List<String>> facts) {
        List<String> lines = new ArrayList<>();
        for (AbstractDelta<String> delta : StepDiff.deltas(
                before == null ? List.of() : facts.apply(before.plan()),
                after == null ? List.of() : facts.apply(after.plan()))) {
            delta.getSource().getLines().forEach(fact -> lines.addAll(margin.lines("- ", "-     ", fact)));
            delta.getTarget().getLines().forEach(fact -> lines.addAll(margin.lines("+ ", "+     ", fact)));
        }
        return lines;
    }

    /** Each with what it is computed from. Those of a table that is written count too. */
    private static List<String> columns(Plan plan) {
        List<ColumnLineage.Output> outputs = ColumnLineage.of(plan);
        List<String> headings = LineageReport.headings(outputs);
        List<String> facts = new ArrayList<>();
        for (int i = 0; i < outputs.size(); i++) {
            String place = outputs.size() == 1 && outputs.get(i).table() == null ? "" : headings.get(i) + ", ";
            for (ColumnLineage.Column column : outputs.get(i).columns()) {
                Set<ColumnLineage.Origin> origins = column.origins().getOrDefault(ColumnLineage.Role.VALUE, Set.of());
                facts.add(place
                        + column.field()
                        + (origins.isEmpty() ? "" : ", from ")
                        + origins.stream().map(Object::toString).collect(Collectors.joining(", ")));
            }
        }
        return facts;
    }

    /** The tables, and those of their columns that must exist. */
    private static List<String> reads(Plan plan) {
        UsedColumns used = DeepStack.call(
                () -> new UsedColumns(plan.roots().stream().map(Root::input).toList()));
        Set<String> facts = new TreeSet<>();
        for (Rel relation : plan.relations()) {
            if (relation instanceof Rel.Read read) {
                facts.add(read.source().toString());
                used.of(read)
                        .forEach(column ->
                                facts.add(read.source() + "." + read.schema().field(column)));
            }
        }
        return List.copyOf(facts);
    }

    private static List<String> parameters(Plan plan) {
        Map<Integer, String> names = plan.parameterNames();
        List<String> facts = new ArrayList<>();
        plan.parameters().forEach((number, type) -> {
            Expr.Literal own = plan.bindings().get(number);
            facts.add(number + (names.containsKey(number) ? " (" + names.get(number) + ")" : "") + ": " + type
                    + (own == null ? "" : " = " + LiteralText.of(own.value(), own.type())));
        });
        return facts;
    }
}
