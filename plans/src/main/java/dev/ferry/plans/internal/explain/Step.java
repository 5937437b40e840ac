package dev.ferry.plans.internal.explain;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One box of a picture, or one entry of a tree.
 *
 * @param figures what a run measured of it, or empty
 * @param share its part of the time that a run spent in all the steps, from 0 to 1
 * @param columns its output; empty where that is the same as its input's, or is unknown
 * @param link the title of another step whose rows this one reads, or empty
 */
public record Step(
        String title,
        String figures,
        double share,
        String detail,
        List<String> columns,
        List<String> faults,
        String link,
        List<Step> inputs) {
    public Step {
        columns = List.copyOf(columns);
        faults = List.copyOf(faults);
        inputs = List.copyOf(inputs);
    }

    public Step(String title, String figures, double share, String detail, List<Step> inputs) {
        this(title, figures, share, detail, List.of(), List.of(), "", inputs);
    }

    /** All but its inputs, on one line. */
    public String text() {
        return Stream.of(head(), output(), complaints())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("  "));
    }

    String head() {
        String rest = figures + (figures.isEmpty() || detail.isEmpty() ? "" : "; ") + detail;
        return rest.isEmpty() ? title : title + " " + rest;
    }

    String output() {
        return columns.isEmpty() ? "" : "=> [" + String.join(", ", columns) + "]";
    }

    String complaints() {
        return faults.stream().map(fault -> "!! " + fault).collect(Collectors.joining("  "));
    }
}
