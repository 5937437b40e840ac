package dev.ferry.tests.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.ferry.consumer.api.Session;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.consumer.ConsumerProfile;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.SetOperation;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.plans.read.Reading;
import dev.ferry.plans.read.TableSchemas;
import dev.ferry.plans.rewrite.Abilities;
import dev.ferry.plans.rewrite.Rewrite;
import dev.ferry.plans.write.Target;
import dev.ferry.tests.cases.CasePrinter;
import dev.ferry.tests.cases.Outcome;
import dev.ferry.tests.cases.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random plans give the same types and rows after each rewrite, and after all that a consumer needs. */
class RewritesTest {
    private static final int FROM = Integer.getInteger("from", 0);
    private static final int ROUNDS = Integer.getInteger("rounds", 80);
    private static final int MAX_SEEDS = 100 * ROUNDS;

    /** Only inner, left and full joins, one set operation, and the functions of the consumer with the fewest. */
    private static final Abilities FEW = new Abilities() {
        @Override
        public boolean has(JoinType type) {
            return Set.of(JoinType.INNER, JoinType.LEFT, JoinType.OUTER).contains(type);
        }

        @Override
        public boolean has(SetOperation operation) {
            return operation == SetOperation.UNION_ALL;
        }

        @Override
        public boolean has(Expr node) {
            return ConsumerProfile.builtIn("isthmus").has(node)
                    && (ConsumerProfile.builtIn("acero").has(node)
                            || (node instanceof Expr.Call call
                                    && call.signature().role() == Signature.Role.WINDOW));
        }
    };

    /** These make the query fail on a value past their range, which only wide data has. Such data is refused before. */
    private static final Set<Rewrite> LIMITS_RANGE = Set.of(
            Rewrite.NARROW_SUMS,
            Rewrite.NARROW_OPERANDS,
            Rewrite.EXACT_SCALES,
            Rewrite.DEFINE_FUNCTIONS,
            Rewrite.DEFINE_AGGREGATES);

    @TempDir
    static Path folder;

    private static Session session;

    @BeforeAll
    static void open() {
        session = Session.builder().data(folder).open();
    }

    @AfterAll
    static void close() {
        session.close();
    }

    /** Each gets plans until it has changed some. */
    @ParameterizedTest
    @EnumSource(value = Rewrite.class, mode = EnumSource.Mode.EXCLUDE, names = "DECIMAL_ROOM")
    void aRewriteKeepsTypesAndRows(Rewrite rewrite) {
        int changed = 0;
        for (int seed = FROM; seed < FROM + MAX_SEEDS && changed < ROUNDS / 10; seed++) {
            int own = seed;
            changed += holds(seed, seed % 2 == 0 ? RandomPlan.Scope.PLAIN : RandomPlan.Scope.ALL, (random, tables) -> {
                        RandomPlan subject = RewriteSubjects.of(rewrite, random, new Choices(own), tables);
                        Plan plan = Plan.of(subject.relation());
                        Plan rewritten = rewrite.apply(plan, FEW);
                        return rewritten == plan
                                ? null
                                : difference(subject, plan, rewritten, !LIMITS_RANGE.contains(rewrite));
                    })
                    ? 1
                    : 0;
        }
        assertThat(changed).as("plans that it changed").isPositive();
    }

    /** Whether the plan was tried. The trial gives what is wrong with it, which is empty if nothing is, or null to pass it over. */
    private static boolean holds(int seed, RandomPlan.Scope scope, BiFunction<RandomPlan, StoredTables, String> trial) {
        Function<RandomPlan, Optional<String>> attempt = random -> {
            try (StoredTables tables = new StoredTables(session, folder)) {
                return Optional.ofNullable(trial.apply(random, tables));
            } catch (FerryException e) {
                return e.kind() == ErrorKind.UNSUPPORTED ? Optional.empty() : Optional.of(e.toString());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        Optional<String> outcome = attempt.apply(RandomPlans.of(seed, scope));
        if (!outcome.orElse("").isEmpty()) {
            RandomPlan small = RandomPlans.shrunk(
                    seed, scope, plan -> !attempt.apply(plan).orElse("").isEmpty());
            fail(CasePrinter.print("seed " + seed, small.relation())
                    + attempt.apply(small).orElse(""));
        }
        return outcome.isPresent();
    }

    /** The file for a consumer is also one that Ferry opens, without a repair, and runs to the same answer. */
    @ParameterizedTest
    @ValueSource(strings = {"datafusion", "isthmus", "acero"})
    void aPlanForAConsumerKeepsTypesAndRows(String consumer) {
        Target target = Target.parse(consumer);
        int written = 0;
        for (int seed = FROM; seed < FROM + ROUNDS; seed++) {
            written += holds(seed, RandomPlan.Scope.PLAIN, (random, tables) -> {
                        Plan plan = Plan.of(
                                consumer.equals("acero") ? tables.rewrite(random.relation()) : random.relation());
                        Reading reading = PlanReader.inspect(target.toBytes(plan), TableSchemas.NONE);
                        return reading.faults().isEmpty() && reading.repairs().isEmpty()
                                ? difference(random, plan, reading.plan(), true)
                                : reading.faults() + " " + reading.repairs();
                    })
                    ? 1
                    : 0;
        }
        assertThat(written).isGreaterThan(ROUNDS / 4);
    }

    private static String difference(RandomPlan random, Plan plan, Plan rewritten, boolean mustRun) {
        Outcome before = Outcome.of(session, Target.NEWEST.toBytes(plan), Map.of());
        Outcome after = Outcome.of(session, Target.NEWEST.toBytes(rewritten), Map.of());
        boolean same;
        if (before.failedWith(ErrorKind.UNSUPPORTED) || after.failedWith(ErrorKind.UNSUPPORTED)) {
            same = true;
        } else if (before.error() != null || after.error() != null) {
            boolean mayFailAlone = !random.failsAlike() || (!mustRun && before.error() == null);
            same = Stream.of(before, after)
                    .allMatch(outcome ->
                            outcome.failedWith(ErrorKind.QUERY_FAILED) || (outcome.error() == null && mayFailAlone));
        } else {
            Table expected = before.tables().get(0);
            Table found = after.tables().get(0);

            same = labels(expected).equals(labels(found))
                    && new Table(expected.schema(), expected.rows(), random.ordered()).hasRows(found.rows());
        }
        return same ? "" : after + " and not " + before;
    }

    /** The length of a text is no part of its type for a consumer that has none. */
    private static List<String> labels(Table table) {
        return table.schema().types().stream()
                .map(type -> type.label().replaceAll("(var|fixed)char<\\d+>", "string"))
                .toList();
    }
}
