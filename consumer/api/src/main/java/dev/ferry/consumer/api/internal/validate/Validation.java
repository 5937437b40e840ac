package dev.ferry.consumer.api.internal.validate;

import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.io.KeptRows;
import dev.ferry.consumer.api.spi.Cursor;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a plan on two engines and compares the results. Large ones wait on disk, the first engine's until this is closed. */
public final class Validation implements AutoCloseable {
    private final Session first;
    private final Session second;
    private final List<Result> results = new ArrayList<>();
    private final List<KeptRows> kept = new ArrayList<>();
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
        } catch (RuntimeException e) {
            validation.close();
            throw e instanceof FerryException failure ? bound.locate(failure) : e;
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

    @Override
    public void close() {
        results.forEach(Result::close);
        kept.forEach(KeptRows::close);
    }

    private Verdict compare(Root root) {
        Map<String, String> mistyped = new LinkedHashMap<>();
        KeptRows ours = rows(first, root.input(), typeCheck(first, root.schema(), mistyped));
        kept.add(ours);
        results.add(first.held(root.schema(), ours.count(), ours::open));
        try (KeptRows theirs = secondRows(root.input(), typeCheck(second, root.schema(), mistyped))) {
            return mistyped.isEmpty()
                    ? compare(root, ours, theirs)
                    : new Verdict(
                            Verdict.Outcome.DIFFER,
                            engines() + " do not both give the plan's types",
                            List.copyOf(mistyped.values()));
        }
    }

    private Verdict compare(Root root, KeptRows ours, KeptRows theirs) {
        Verdict agree = new Verdict(Verdict.Outcome.AGREE, engines() + " agree on " + count(ours.count()), List.of());
        List<String> outOfStep = outOfStep(ours, theirs, root.schema());
        if (ours.count() == theirs.count() && outOfStep.isEmpty()) {
            return agree;
        }
        Unmatched unmatched = new Unmatched(ours, theirs, root.schema());
        Optional<Rel> keys = Ordering.of(root.input()).map(Ordering::keys);
        boolean sameKeys =
                ours.count() == theirs.count() && keys.map(this::areInStep).orElse(true);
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
                ? new Verdict(
                        Verdict.Outcome.DIFFER,
                        engines() + " give the same " + count(ours.count()) + " in different orders",
                        outOfStep)
                : different(unmatched, ours.count(), theirs.count(), root.schema());
    }

    private boolean areInStep(Rel relation) {
        try (KeptRows ours = rows(first, relation, row -> {});
                KeptRows theirs = secondRows(relation, row -> {})) {
            return ours.count() == theirs.count()
                    && outOfStep(ours, theirs, relation.schema()).isEmpty();
        }
    }

    /** A line for each of the first places at which both have a row, and not the same. */
    private List<String> outOfStep(KeptRows ours, KeptRows theirs, Schema schema) {
        List<String> examples = new ArrayList<>();
        try (Cursor left = ours.open();
                Cursor right = theirs.open()) {
            long both = Math.min(ours.count(), theirs.count());
            for (long number = 1; number <= both && examples.size() < Unmatched.EXAMPLES; number++) {
                var our = Objects.requireNonNull(left.next());
                var their = Objects.requireNonNull(right.next());
                if (!Tolerance.sameRow(our, their)) {
                    examples.add("row " + number + ": " + first.engine() + " " + text(our, schema) + ", "
                            + second.engine() + " " + text(their, schema));
                }
            }
        }
        return examples;
    }

    /** Equal values are not enough: each must have its column's class, scale, length and digits of a second. */
    private static Consumer<@Nullable Object[]> typeCheck(Session session, Schema schema, Map<String, String> faults) {
        List<Type> types = schema.types().stream().map(Validation::nullable).toList();
        return row -> {
            for (int i = 0; i < row.length; i++) {
                Object value = row[i];
                if (value != null && !Values.fits(value, types.get(i))) {
                    faults.putIfAbsent(
                            session.engine() + i,
                            "on " + session.engine() + ", column " + schema.name(i) + " is "
                                    + types.get(i).label() + " but has the "
                                    + value.getClass().getSimpleName() + " " + value);
                }
            }
        };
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
        OpenChoices choices = new OpenChoices(relation -> {
            try (Result few = first.run(Plan.of(relation))) {
                return few.toList().stream().map(Row::values).toList();
            }
        });
        return Walk.relations(List.of(top)).stream()
                .filter(relation -> !noExcuse.contains(relation))
                .flatMap(relation -> choices.in(relation).stream())
                .findFirst();
    }

    private Verdict different(Unmatched unmatched, long ours, long theirs, Schema schema) {
        List<String> examples = new ArrayList<>();
        unmatched.first.examples.forEach(row -> examples.add("only on " + first.engine() + ": " + text(row, schema)));
        unmatched.second.examples.forEach(row -> examples.add("only on " + second.engine() + ": " + text(row, schema)));
        return new Verdict(
                Verdict.Outcome.DIFFER,
                unmatched.first.count + " of " + first.engine() + "'s " + count(ours) + " and "
                        + unmatched.second.count + " of " + second.engine() + "'s " + count(theirs)
                        + " are not in the other's result",
                examples);
    }

    private String engines() {
        return first.engine() + " and " + second.engine();
    }

    private static String count(long rows) {
        return rows + (rows == 1 ? " row" : " rows");
    }

    private static String text(@Nullable Object[] row, Schema schema) {
        return IntStream.range(0, row.length)
                .mapToObj(i -> {
                    Object value = row[i];
                    return schema.name(i) + "=" + (value == null ? "NULL" : ValueText.of(value, schema.type(i)));
                })
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private KeptRows secondRows(Rel relation, Consumer<@Nullable Object[]> check) {
        try {
            return rows(second, relation, check);
        } catch (FerryException e) {
            FerryException named =
                    new FerryException(e.kind(), "validating on " + second.engine() + ": " + e.reason(), e);
            e.nodes().forEach(named::in);
            throw named;
        }
    }

    private static KeptRows rows(Session session, Rel relation, Consumer<@Nullable Object[]> check) {
        try (Result result = session.run(Plan.of(relation))) {
            return new KeptRows(result.unwrap().rows().map(row -> {
                check.accept(row);
                return row;
            })::next);
        }
    }
}
