package dev.ferry.consumer.api.internal.validate;

import java.util.List;

/**
 * What comparing two engines' results showed.
 *
 * @param examples the first rows that differ, a line each
 */
public record Verdict(Outcome outcome, String summary, List<String> examples) {
    public enum Outcome {
        AGREE,
        /** The results differ, in a way that the plan allows. */
        OPEN,
        DIFFER
    }

    public Verdict {
        examples = List.copyOf(examples);
    }
}
