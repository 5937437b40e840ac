package dev.ferry.consumer.duckdb;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whose mistake an error of DuckDB's is. */
final class Errors {
    private static final Pattern PARTS = Pattern.compile(
            "(?s)(?:.*pending query result\nError: )?(?:([A-Za-z ]+) Error: )?(.*?)(?:\n+LINE \\d+:.*)?");
    private static final Set<String> OUR_BUGS =
            Set.of("Parser", "Syntax", "Binder", "Catalog", "INTERNAL", "FATAL", "Mismatch Type");

    private Errors() {}

    /** An error in a statement that we generated from a plan. */
    static FerryException generated(SQLException e) {
        Matcher parts = parts(e);
        String category = Objects.requireNonNullElse(parts.group(1), "");
        if (parts.group(2).startsWith("Max expression depth")) {
            return new FerryException(
                    ErrorKind.UNSUPPORTED,
                    "the plan is deeper than the connection's max_expression_depth; raise that",
                    e);
        }
        if (OUR_BUGS.contains(category) && ResourceErrors.of(e).isEmpty()) {
            return FerryException.internal(
                    "DuckDB rejected the SQL for this plan: " + category + " Error: " + firstLine(parts), e);
        }
        if (category.equals("Not implemented") && !parts.group(2).startsWith("Unknown TimeZone")) {
            return new FerryException(ErrorKind.UNSUPPORTED, "DuckDB cannot do this: " + firstLine(parts), e);
        }
        return ofData(e);
    }

    /** An error that comes from the user's files or database, whatever its category. */
    static FerryException ofData(SQLException e) {
        Matcher parts = parts(e);
        boolean raised = "Invalid Input".equals(parts.group(1)) || "Conversion".equals(parts.group(1));
        String reason = raised ? parts.group(2).replaceFirst("(?s)\n\n.*", "").strip() : firstLine(parts);
        return ResourceErrors.of(e).orElse(new FerryException(ErrorKind.QUERY_FAILED, DataErrors.reworded(reason), e));
    }

    private static Matcher parts(SQLException e) {
        Matcher parts = PARTS.matcher(String.valueOf(e.getMessage()));
        if (!parts.matches()) {
            throw new IllegalStateException("every part is optional", e);
        }
        return parts;
    }

    private static String firstLine(Matcher parts) {
        return parts.group(2).lines().findFirst().orElse("");
    }
}
