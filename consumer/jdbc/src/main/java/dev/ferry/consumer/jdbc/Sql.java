package dev.ferry.consumer.jdbc;

import dev.ferry.consumer.api.spi.Condition;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** SQL with the values of its parameters. No value is ever part of the text. */
record Sql(String text, List<?> values) {
    Sql(String text) {
        this(text, List.of());
    }

    Sql after(String prefix) {
        return new Sql(prefix + text, values);
    }

    static Sql joined(String operator, List<Sql> parts) {
        return new Sql(
                parts.stream().map(Sql::text).collect(Collectors.joining(" " + operator + " ", "(", ")")),
                parts.stream().flatMap(part -> part.values().stream()).toList());
    }

    /** The parameter is the SQL that stands for each value. */
    static Sql test(String operand, Condition.Operator operator, String parameter, List<?> values) {
        String list = "(" + String.join(", ", Collections.nCopies(values.size(), parameter)) + ")";
        String test =
                switch (operator) {
                    case IN -> values.size() == 1 ? "= " + parameter : "IN " + list;
                    case NOT_IN -> values.size() == 1 ? "<> " + parameter : "NOT IN " + list;
                    case LESS -> "< " + parameter;
                    case AT_LEAST -> ">= " + parameter;
                    case GREATER -> "> " + parameter;
                    case AT_MOST -> "<= " + parameter;
                    case LIKE -> "LIKE " + parameter + " ESCAPE ''";
                    case NOT_LIKE -> "NOT LIKE " + parameter + " ESCAPE ''";
                    case IS_NULL -> "IS NULL";
                    case IS_NOT_NULL -> "IS NOT NULL";
                };
        return new Sql(operand + " " + test, values);
    }

    static String quoted(List<String> name, String quote) {
        return name.stream()
                .map(part -> quote + part.replace(quote, quote + quote) + quote)
                .collect(Collectors.joining("."));
    }
}
