package dev.ferry.plans.internal.explain;

import java.util.List;

/**
 * One box of a picture, or one line of a tree.
 *
 * @param columns its output; empty where that is the same as its input's, or is unknown
 * @param link the title of another step whose rows this one reads, or empty
 */
public record Step(
        String title, String detail, List<String> columns, List<String> faults, String link, List<Step> inputs) {
    public Step {
        columns = List.copyOf(columns);
        faults = List.copyOf(faults);
        inputs = List.copyOf(inputs);
    }

    public Step(String title, String detail, List<Step> inputs) {
        this(title, detail, List.of(), List.of(), "", inputs);
    }
}
