package dev.ferry.plans.internal.explain;

import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.analysis.UsedColumns;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.read.Outline;
import dev.ferry.plans.read.Reading;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Describes the relations of a plan file, each as one step, whether or not the plan is sound. */
public final class Steps {
    /** Its indentation, or its markup. */
    private static final int CHARACTERS_AROUND_A_STEP = 100;

    /** How the title of a shared subtree starts. */
    static final String SHARED = "Shared ";

    private static final int CHARACTERS_OF_COLUMNS = 300;
    private static final int CHARACTERS_OF_RESULT_COLUMNS = 2000;

    private final Detail level;
    private final ExprText text;
    private final UsedColumns used;

    private Steps(Reading reading, Detail level) {
        this.level = level;
        this.text = new ExprText(level);
        // What could not be read may use any column.
        boolean known = level == Detail.BRIEF && reading.faults().isEmpty();
        this.used = new UsedColumns(
                known ? reading.plan().roots().stream().map(Root::input).toList() : List.of());
    }

    /** A tree for each root and each shared subtree. */
    public static List<Step> of(Reading reading, Detail level) {
        return DeepStack.call(() ->
                reading.outline().stream().map(new Steps(reading, level)::step).toList());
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
                "",
                0,
                detail,
                columns(outline),
                faults,
                outline.kind().equals("reference") ? SHARED + outline.note() : "",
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
        Deque<Rel> pending = new ArrayDeque<>(relation == null ? List.of() : List.of(relation));
        while (!pending.isEmpty()) {
            Rel next = pending.poll();
            if (!inputs.contains(next)) {
                parts.push(next.accept(describer));
                // Over the other inputs, the reader puts only casts and constants.
                next.inputs().stream()
                        .limit(text.isExact() ? Long.MAX_VALUE : 1)
                        .forEach(pending::add);
            }
        }
        parts.push(text.counted(outline.note()));
        return parts.stream().filter(part -> !part.isEmpty()).collect(Collectors.joining("; "));
    }

    private List<String> columns(Outline outline) {
        Schema schema = outline.schema().orElse(null);
        boolean result = outline.kind().equals("root") || outline.kind().equals("expressions");
        List<Schema> inputs = outline.children().stream()
                .filter(input -> !input.isSubquery())
                .flatMap(input -> input.schema().stream())
                .toList();
        boolean unchanged = !inputs.isEmpty() && inputs.get(0).equals(schema);
        // The others follow from the exact details.
        boolean derived = !inputs.isEmpty() || outline.kind().equals("reference");
        if (schema == null || (!result && (level == Detail.EXACT ? derived : unchanged))) {
            return List.of();
        }
        List<String> names = ColumnNames.of(schema, result);
        List<Integer> wanted = outline.relation().map(used::of).orElse(List.of());
        Set<Field> shownBelow = new HashSet<>();
        if (level == Detail.BRIEF && !result) {
            inputs.forEach(input -> shownBelow.addAll(input.fields()));
        }
        List<String> shown = new ArrayList<>();
        long room =
                level != Detail.BRIEF ? Long.MAX_VALUE : result ? CHARACTERS_OF_RESULT_COLUMNS : CHARACTERS_OF_COLUMNS;
        for (int i : wanted) {
            if (room < 0) {
                shown.add("+" + (wanted.size() - shown.size()) + " more");
                break;
            }
            Type type = schema.type(i);
            String column = names.get(i)
                    + (shownBelow.contains(schema.field(i)) ? "" : ": " + (type.is(Kind.UNBOUND) ? "unknown" : type));
            shown.add(text.counted(column));
            room -= column.length();
        }
        if (!derived && wanted.size() < schema.size()) {
            shown.add("+" + (schema.size() - wanted.size()) + " unused");
        }
        return shown;
    }
}
