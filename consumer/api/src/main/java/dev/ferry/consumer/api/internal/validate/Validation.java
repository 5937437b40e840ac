package dev.ferry.consumer.api.internal.validate;

import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.spi.Parameters;
import dev.ferry.consumer.api.spi.ValueText;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a plan on two engines and compares the results, which it holds in memory. */
public final class Validation {
    private static final long MAX_VALUES = 20_000_000;
    private static final int EXAMPLES = 5;

    private final Session first;
    private final Session second;
    private final List<Result> results = new ArrayList<>();
    private final List<Verdict> verdicts = new ArrayList<>();

    private Validation(Session first, Session second) {
        this.first = first;
        this.second = second;
    }

    /** Both sessions must have the same tables. A failure on the second engine names that engine. */
    public static Validation run(
            Plan plan, Map<Integer, ? extends @Nullable Object> parameters, Session first, Session second) {
        if (plan.relations().stream().anyMatch(Rel.Change.class::isInstance)) {
            throw FerryException.usage("the plan changes tables, so it cannot be run twice to be validated");
        }
        // Bound once, so that both engines see the same current time.
        Plan bound = Parameters.bind(plan, parameters);
        Validation validation = new Validation(first, second);
        try {
            bound.roots().forEach(root -> validation.verdicts.add(DeepStack.call(() -> validation.compare(root))));
        } catch (FerryException e) {
            throw bound.locate(e);
        }
        return validation;
    }

    /** For each root, the first engine's rows: the very ones that were compared. */
    public List<Result> results() {
        return List.copyOf(results);
    }

    /** One for each root. */
    public List<Verdict> verdicts() {
        return List.copyOf(verdicts);
    }

    private Verdict compare(Root root) {
        List<List<@Nullable Object>> ours = rows(first, root.input());
        results.add(first.held(root.schema(), ours));
        List<List<@Nullable Object>> theirs = secondRows(root.input());
        List<String> mistyped = Stream.concat(
                        mistyped(first, ours, root.schema()), mistyped(second, theirs, root.schema()))
                .toList();
        if (!mistyped.isEmpty()) {
            return new Verdict(Verdict.Outcome.DIFFER, engines() + " do not both give the plan's types", mistyped);
        }
        Verdict agree = new Verdict(Verdict.Outcome.AGREE, engines() + " agree on " + count(ours.size()), List.of());
        if (Tolerance.same(ours, theirs)) {
            return agree;
        }
        Unmatched unmatched = Unmatched.of(ours, theirs, root.schema());
        Optional<Rel> keys = Ordering.of(root.input()).map(Ordering::keys);
        boolean sameKeys = keys.map(sorted -> Tolerance.same(rows(first, sorted), secondRows(sorted)))
                .orElse(ours.size() == theirs.size());
        if (unmatched.isEmpty() && sameKeys) {
            return keys.isEmpty()
                    ? agree
                    : new Verdict(
                            Verdict.Outcome.AGREE, agree.summary() + ", but for the order of rows that tie", List.of());
        }
        Optional<String> open = openChoice(root.input(), sameKeys);
        if (open.isPresent()) {
            return new Verdict(
                    Verdict.Outcome.OPEN,
                    engines() + " give different rows, and the plan allows that: " + open.get(),
                    List.of());
        }
        return unmatched.isEmpty()
                ? misordered(ours, theirs, root.schema())
                : different(unmatched, ours.size(), theirs.size(), root.schema());
    }

    /** Equal values are not enough: each must have its column's class, scale, length and digits of a second. */
    private static Stream<String> mistyped(Session session, List<List<@Nullable Object>> rows, Schema schema) {
        return IntStream.range(0, schema.size()).boxed().flatMap(column -> {
            Type type = nullable(schema.type(column));
            return rows.stream()
                    .map(row -> row.get(column))
                    .filter(value -> !Values.fits(value, type))
                    .limit(1)
                    .map(value -> "on " + session.engine() + ", column " + schema.name(column) + " is " + type.label()
                            + " but has the "
                            + Objects.requireNonNull(value).getClass().getSimpleName() + " " + value);
        });
    }

    private static Type nullable(Type type) {
        return type.withChildren(
                        type.children().stream().map(Validation::nullable).toList())
                .withNullable(true);
    }

    /** A limit at the top may choose among rows, but it cannot change their number or their sort keys. */
    private Optional<String> openChoice(Rel top, boolean sameKeys) {
        Rel outermost = top;
        while (outermost instanceof Rel.Project project) {
            outermost = project.input();
        }
        Set<Rel> noExcuse = Collections.newSetFromMap(new IdentityHashMap<>());
        if (!sameKeys && outermost instanceof Rel.Fetch) {
            noExcuse.add(outermost);
        }
        OpenChoices choices = new OpenChoices(relation -> rows(first, relation));
        return Walk.relations(List.of(top)).stream()
                .filter(relation -> !noExcuse.contains(relation))
                .flatMap(relation -> choices.in(relation).stream())
                .findFirst();
    }

    private Verdict misordered(List<List<@Nullable Object>> ours, List<List<@Nullable Object>> theirs, Schema schema) {
        List<String> examples = IntStream.range(0, ours.size())
                .filter(i -> !Tolerance.same(ours.get(i), theirs.get(i)))
                .limit(EXAMPLES)
                .mapToObj(i -> "row " + (i + 1) + ": " + first.engine() + " " + text(ours.get(i), schema) + ", "
                        + second.engine() + " " + text(theirs.get(i), schema))
                .toList();
        return new Verdict(
                Verdict.Outcome.DIFFER,
                engines() + " give the same " + count(ours.size()) + " in different orders",
                examples);
    }

    private Verdict different(Unmatched unmatched, int ours, int theirs, Schema schema) {
        List<String> examples = new ArrayList<>();
        unmatched.first().stream()
                .limit(EXAMPLES)
                .forEach(row -> examples.add("only on " + first.engine() + ": " + text(row, schema)));
        unmatched.second().stream()
                .limit(EXAMPLES)
                .forEach(row -> examples.add("only on " + second.engine() + ": " + text(row, schema)));
        return new Verdict(
                Verdict.Outcome.DIFFER,
                unmatched.first().size() + " of " + first.engine() + "'s " + count(ours) + " and "
                        + unmatched.second().size() + " of " + second.engine() + "'s " + count(theirs)
                        + " are not in the other's result",
                examples);
    }

    private String engines() {
        return first.engine() + " and " + second.engine();
    }

    private static String count(int rows) {
        return rows + (rows == 1 ? " row" : " rows");
    }

    private static String text(List<@Nullable Object> row, Schema schema) {
        return IntStream.range(0, row.size())
                .mapToObj(i -> {
                    Object value = row.get(i);
                    return schema.name(i) + "=" + (value == null ? "NULL" : ValueText.of(value, schema.type(i)));
                })
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private List<List<@Nullable Object>> secondRows(Rel relation) {
        try {
            return rows(second, relation);
        } catch (FerryException e) {
            FerryException named =
                    new FerryException(e.kind(), "validating on " + second.engine() + ": " + e.reason(), e);
            e.nodes().forEach(named::in);
            throw named;
        }
    }

    private static List<List<@Nullable Object>> rows(Session session, Rel relation) {
        long most = MAX_VALUES / Math.max(1, relation.schema().size());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try (Result result = session.run(Plan.of(relation))) {
            for (Row row : result) {
                if (rows.size() == most) {
                    throw FerryException.unsupported("the result has more than the " + MAX_VALUES
                            + " values that validation holds in memory; validate on less data");
                }
                rows.add(row.values());
            }
        }
        return rows;
    }
}
