package dev.ferry.consumer.api.spi;

import java.util.List;
import java.util.Map;

/** What an engine runs. What is not listed is refused. */
public record Support(List<Feature> features) {
    public Support {
        features = List.copyOf(features);
    }

    public enum Category {
        RELATION,
        TYPE,
        FUNCTION
    }

    /**
     * One thing that the engine runs.
     *
     * @param name a relation's {@code Rel.Visitor} method, a type's {@code Kind.specName()}, or a {@code FunctionId}
     *     as text, such as {@code arithmetic.add}
     * @param options for a function, the values that are honoured for each option
     * @param limits what is refused all the same, for people; empty where nothing is
     */
    public record Feature(Category category, String name, Map<String, List<String>> options, String limits) {
        public Feature(Category category, String name) {
            this(category, name, Map.of(), "");
        }
    }
}
