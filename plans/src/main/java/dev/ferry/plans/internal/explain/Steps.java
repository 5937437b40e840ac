package dev.ferry.plans.internal.explain;

import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.read.Outline;
import dev.ferry.plans.read.Reading;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Describes the relations of a plan file, each as one step, whether or not the plan is sound. */
public final class Steps {
    /** Its indentation, or its markup. */
    private static final int CHARACTERS_AROUND_A_STEP = 100;

    private final ExprText text = new ExprText();

    private Steps() {}

    /** A tree for each root and each shared subtree. */
    public static List<Step> of(Reading reading) {
        Steps steps = new Steps();
        return DeepStack.call(() -> reading.outline().stream().map(steps::step).toList());
    }

    private Step step(Outline outline) {
        for (Outline child : outline.children()) {
            if (child.isSubquery()) {
                child.relation().ifPresent(text::number);
            }
        }
        boolean numbered = outline.kind().equals("shared") || outline.kind().equals("reference");
        // The detail comes before the inputs, because it tells them the names of their outer rows.
        String detail = numbered ? "" : detail(outline);
        List<Step> inputs = outline.children().stream().map(this::step).toList();
        String title = title(outline.kind()) + (numbered ? " " + outline.note() : "");
        if (outline.isSubquery()) {
            title = outline.relation().map(text::number).orElse("subquery") + ": " + title;
        }
        List<String> faults = outline.faults().stream()
                .map(fault -> fault.kind().label() + ": " + fault.reason())
                .toList();
        text.count(CHARACTERS_AROUND_A_STEP);
        return new Step(
                title,
                detail,
                columns(outline),
                faults,
                outline.kind().equals("reference") ? "Shared " + outline.note() : "",
                inputs);
    }

    private static String title(String kind) {
        return switch (kind) {
            case "top_n" -> "Top-N";
            case "ddl" -> "DDL";
            default -> Character.toUpperCase(kind.charAt(0)) + kind.substring(1).replace('_', ' ');
        };
    }

    private String detail(Outline outline) {
        Set<Rel> inputs = Collections.newSetFromMap(new IdentityHashMap<>());
        outline.children().forEach(child -> child.relation().ifPresent(inputs::add));
        RelText describer = new RelText(text, outline.kind());
        Deque<String> parts = new ArrayDeque<>();
        // A relation that could not be read at all has only a stand-in.
        Rel relation = outline.relation()
                .filter(read -> outline.schema().isPresent() || !read.inputs().isEmpty())
                .orElse(null);
        while (relation != null && !inputs.contains(relation)) {
            parts.push(relation.accept(describer));
            relation = relation.inputs().isEmpty() ? null : relation.inputs().get(0);
        }
        parts.push(text.counted(outline.note()));
        return parts.stream().filter(part -> !part.isEmpty()).collect(Collectors.joining("; "));
    }

    private List<String> columns(Outline outline) {
        Schema schema = outline.schema().orElse(null);
        boolean unchanged = !outline.kind().equals("root")
                && outline.children().stream()
                        .findFirst()
                        .filter(input -> !input.isSubquery())
                        .flatMap(Outline::schema)
                        .filter(input -> input.equals(schema))
                        .isPresent();
        if (schema == null || unchanged) {
            return List.of();
        }
        List<String> names = ColumnNames.of(schema, outline.kind().equals("root"));
        return IntStream.range(0, schema.size())
                .mapToObj(i -> names.get(i) + ": " + (schema.type(i).is(Kind.UNBOUND) ? "unknown" : schema.type(i)))
                .map(text::counted)
                .toList();
    }
}
