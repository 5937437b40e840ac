package dev.ferry.consumer.calcite.internal.function;

import java.util.List;

/**
 * The values of an option that a function honours.
 *
 * @param values the first is what the function does where the plan says nothing
 */
record Option(String name, List<String> values) {
    static final Option OVERFLOW = of("overflow", "ERROR", "SATURATE", "SILENT");
    /** For results that are computed to the nearest float, and cannot be steered. */
    static final Option NEAREST = of("rounding", "TIE_TO_EVEN");

    static final Option CASE = of("case_sensitivity", "CASE_SENSITIVE", "CASE_INSENSITIVE", "CASE_INSENSITIVE_ASCII");

    static Option of(String name, String... values) {
        return new Option(name, List.of(values));
    }
}
