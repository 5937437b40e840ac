package dev.ferry.plans.internal.explain;

import dev.ferry.plans.internal.DeepStack;
import java.util.ArrayList;
import java.util.List;

/** Steps as lines of text, each under the step that reads it. */
public final class TextTree {
    /** Indentation starts again after so many levels, so that the text grows in step with the plan. */
    private static final int MAX_INDENT = 50;

    private TextTree() {}

    /** One line for each step. Names and literals are as the plan has them, control characters included. */
    public static List<String> lines(List<Step> trees) {
        return DeepStack.call(() -> {
            List<String> lines = new ArrayList<>();
            trees.forEach(tree -> add(tree, "", "", 0, lines));
            return lines;
        });
    }

    private static void add(Step step, String lead, String indent, int depth, List<String> lines) {
        StringBuilder line = new StringBuilder(lead).append(step.title());
        if (!step.detail().isEmpty()) {
            line.append(' ').append(step.detail());
        }
        if (!step.columns().isEmpty()) {
            line.append("  => [").append(String.join(", ", step.columns())).append(']');
        }
        step.faults().forEach(fault -> line.append("  !! ").append(fault));
        lines.add(line.toString());
        String below = depth > 0 && depth % MAX_INDENT == 0 ? "[" + depth + "] " : indent;
        for (int i = 0; i < step.inputs().size(); i++) {
            boolean last = i == step.inputs().size() - 1;
            add(step.inputs().get(i), below + (last ? "└ " : "├ "), below + (last ? "  " : "│ "), depth + 1, lines);
        }
    }
}
