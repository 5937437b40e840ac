package dev.ferry.tests.sql;

import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.model.Plan;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What plain DuckDB answers to a query, and which other rows would do as well where the query leaves ties open.
 *
 * <p>The ties come from DuckDB too. It runs the query without its LIMIT, once with every output column added to the
 * ORDER BY and once with those reversed. A run of tied rows ends wherever both have given the same rows so far.
 */
public final class Answer {
    private static final Pattern LIMIT = Pattern.compile("(?is)\\s+limit\\s+\\d+\\s*$");
    private static final double DOUBLE_TOLERANCE = 1e-9;
    private static final double FLOAT_TOLERANCE = 1e-6;

    private final PlainDuckDb duckDb;
    private final String sql;
    private final List<List<Object>> rows;

    public Answer(PlainDuckDb duckDb, String sql) throws SQLException {
        this.duckDb = duckDb;
        this.sql = sql.replaceFirst("[;\\s]+$", "");
        this.rows = duckDb.rows(sql);
    }

    public static List<List<Object>> rows(Session session, Plan plan) {
        try (Result result = session.run(plan)) {
            return result.toList().stream().map(Row::values).toList();
        }
    }

    public List<List<Object>> rows() {
        return rows;
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    /** How the rows are wrong, if they are. */
    public Optional<String> difference(List<List<Object>> actual) throws SQLException {
        if (actual.size() != rows.size()) {
            return Optional.of(actual.size() + " rows instead of " + rows.size());
        }
        if (IntStream.range(0, rows.size()).allMatch(i -> same(actual.get(i), rows.get(i)))) {
            return Optional.empty();
        }
        int position = 0;
        for (List<List<Object>> tied : ties()) {
            List<List<Object>> unused = new ArrayList<>(tied);
            for (int end = Math.min(position + tied.size(), actual.size()); position < end; position++) {
                if (!remove(unused, actual.get(position))) {
                    return Optional.of(
                            "row " + (position + 1) + " is " + actual.get(position) + ", but should be one of "
                                    + unused.stream().limit(12).toList());
                }
            }
        }
        return position == actual.size() ? Optional.empty() : Optional.of("the ties leave " + position + " rows");
    }

    private List<List<List<Object>>> ties() throws SQLException {
        String unlimited = LIMIT.matcher(sql).replaceFirst("");
        if (!isOrdered(unlimited)) {
            return List.of(unlimited.equals(sql) ? rows : duckDb.rows(unlimited));
        }
        if (Pattern.compile("(?is)\\b(offset|fetch|all)\\b[^()]*$")
                .matcher(unlimited.substring(orderBy(unlimited)))
                .find()) {
            // No keys can be added here, so no row may take another's place.
            return rows.stream().map(List::of).toList();
        }
        List<List<Object>> forwards = duckDb.rows(unlimited + tieBreakers("ASC NULLS LAST"));
        List<List<Object>> backwards = duckDb.rows(unlimited + tieBreakers("DESC NULLS FIRST"));
        List<List<List<Object>>> ties = new ArrayList<>();
        List<List<Object>> onlyForwards = new ArrayList<>();
        List<List<Object>> onlyBackwards = new ArrayList<>();
        for (int i = 0, start = 0; i < forwards.size() && start < rows.size(); i++) {
            if (!remove(onlyBackwards, forwards.get(i))) {
                onlyForwards.add(forwards.get(i));
            }
            if (!remove(onlyForwards, backwards.get(i))) {
                onlyBackwards.add(backwards.get(i));
            }
            if (onlyForwards.isEmpty() && onlyBackwards.isEmpty()) {
                ties.add(forwards.subList(start, i + 1));
                start = i + 1;
            }
        }
        return ties;
    }

    private String tieBreakers(String direction) {
        return IntStream.rangeClosed(1, rows.get(0).size())
                .mapToObj(column -> "\n, " + column + " " + direction)
                .collect(Collectors.joining());
    }

    private static boolean isOrdered(String query) {
        return orderBy(query) >= 0;
    }

    /** Where the ORDER BY outside all parentheses starts, or -1. */
    private static int orderBy(String query) {
        int depth = 0;
        Matcher token =
                Pattern.compile("(?i)'[^']*'|--.*|[()]|\\border\\s+by\\b").matcher(query);
        while (token.find()) {
            depth += token.group().equals("(") ? 1 : token.group().equals(")") ? -1 : 0;
            if (depth == 0 && Character.isLetter(token.group().charAt(0))) {
                return token.start();
            }
        }
        return -1;
    }

    private static boolean remove(List<List<Object>> among, List<Object> row) {
        for (int i = among.size() - 1; i >= 0; i--) {
            if (same(row, among.get(i))) {
                among.remove(i);
                return true;
            }
        }
        return false;
    }

    /** A float must be a float, and an exact number must have the same digits. Only an integer's width is free. */
    private static boolean same(Object actual, Object expected) {
        if (actual instanceof List<?> ours && expected instanceof List<?> theirs) {
            return ours.size() == theirs.size()
                    && IntStream.range(0, ours.size()).allMatch(i -> same(ours.get(i), theirs.get(i)));
        }
        if (!(actual instanceof Number ours && expected instanceof Number theirs)) {
            return Objects.equals(PlainDuckDb.Interval.of(actual), PlainDuckDb.Interval.of(expected));
        }
        if (!(ours instanceof Double || ours instanceof Float || theirs instanceof Double || theirs instanceof Float)) {
            return ours.toString().equals(theirs.toString());
        }
        double error = Math.abs(ours.doubleValue() - theirs.doubleValue());
        double tolerance =
                (ours instanceof Float ? FLOAT_TOLERANCE : DOUBLE_TOLERANCE) * Math.abs(theirs.doubleValue());
        return ours.getClass() == theirs.getClass()
                && (ours.equals(theirs) || (Double.isFinite(error) && error <= tolerance));
    }
}
