package dev.ferry.plans.internal.explain;

import dev.ferry.plans.internal.DeepStack;
import java.util.ArrayList;
import java.util.List;

/** Steps as lines of text, each under the step that reads it. */
public final class TextTree {
    /** Indentation starts again after so many levels at most, so that the text grows in step with the plan. */
    private static final int MAX_LEVELS = 50;

    /**
     * A step's place in the tree.
     *
     * @param lead the branches before its title
     * @param indent the branches before its further lines
     */
    public record Entry(Step step, String lead, String indent) {}

    private TextTree() {}

    /** One line for each step. */
    public static List<String> lines(List<Step> trees) {
        return lines(trees, Margin.NONE);
    }

    /** A step that does not fit on one line goes on below, and its columns and its faults then start lines. */
    public static List<String> lines(List<Step> trees, Margin margin) {
        List<String> lines = new ArrayList<>();
        for (Entry entry : entries(trees, margin)) {
            Step step = entry.step();
            String whole = step.text();
            if (margin.fits(entry.lead() + whole)) {
                lines.addAll(margin.lines(entry.lead(), entry.indent(), whole));
                continue;
            }
            lines.addAll(margin.lines(entry.lead(), entry.indent(), step.head()));
            for (String part : List.of(step.output(), step.complaints())) {
                lines.addAll(part.isEmpty() ? List.of() : margin.lines(entry.indent(), entry.indent() + "    ", part));
            }
        }
        return lines;
    }

    /** From the top down. The branches take up less than half of a line. */
    public static List<Entry> entries(List<Step> trees, Margin margin) {
        int levels = Math.max(1, Math.min(MAX_LEVELS, margin.width() / 5));
        return DeepStack.call(() -> {
            List<Entry> entries = new ArrayList<>();
            trees.forEach(tree -> add(tree, "", "", 0, levels, entries));
            return entries;
        });
    }

    private static void add(Step step, String lead, String indent, int depth, int levels, List<Entry> entries) {
        entries.add(new Entry(step, lead, indent + (step.inputs().isEmpty() ? "    " : "│   ")));
        String below = depth > 0 && depth % levels == 0 ? "[" + depth + "] " : indent;
        for (int i = 0; i < step.inputs().size(); i++) {
            boolean last = i == step.inputs().size() - 1;
            add(
                    step.inputs().get(i),
                    below + (last ? "└ " : "├ "),
                    below + (last ? "  " : "│ "),
                    depth + 1,
                    levels,
                    entries);
        }
    }
}
