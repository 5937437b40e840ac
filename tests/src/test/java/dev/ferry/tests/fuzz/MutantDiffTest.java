package dev.ferry.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Session;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.analysis.SameQuery;
import dev.ferry.plans.internal.explain.Detail;
import dev.ferry.plans.internal.explain.Steps;
import dev.ferry.plans.internal.explain.TextTree;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.plans.read.Reading;
import dev.ferry.plans.read.TableSchemas;
import dev.ferry.plans.write.Target;
import dev.ferry.tests.cases.Expected;
import dev.ferry.tests.cases.Outcome;
import dev.ferry.tests.random.RandomPlans;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** {@code ferry diff} on random plans, each against itself after one edit and after a conversion. */
class MutantDiffTest {
    private static final int PLANS = 100;
    private static final int MUTANTS = Integer.getInteger("rounds", 2000);

    private static Optional<Reading> sound(byte[] plan) {
        try {
            return Optional.of(PlanReader.inspect(plan, TableSchemas.NONE))
                    .filter(reading -> reading.faults().isEmpty());
        } catch (FerryException noPlan) {
            return Optional.empty();
        }
    }

    private static List<String> exact(Reading reading) {
        return TextTree.lines(Steps.of(reading, Detail.EXACT));
    }

    @Test
    void theSameQueryGivesTheSameAnswerAndAnyOtherReadsDifferently() throws IOException {
        List<byte[]> plans = new ArrayList<>();
        for (int seed = 0; seed < PLANS; seed++) {
            plans.add(Target.NEWEST.toBytes(RandomPlans.plan(seed)));
        }
        List<Reading> readings =
                plans.stream().map(plan -> sound(plan).orElseThrow()).toList();
        Mutator mutator = new Mutator(plans);
        SplittableRandom random = new SplittableRandom(1);
        int same = 0;
        int others = 0;
        try (Session session = Session.open()) {
            for (int i = 0; i < MUTANTS; i++) {
                byte[] plan = plans.get(i % PLANS);
                byte[] mutant = mutator.mutant(i, random.nextLong()).toByteArray();
                Reading before = readings.get(i % PLANS);
                Reading after =
                        Arrays.equals(plan, mutant) ? null : sound(mutant).orElse(null);
                if (after == null) {
                    continue;
                }
                if (!SameQuery.holds(before, after, PlanReader::read)) {
                    others++;
                    assertThat(exact(after)).as("mutant %d", i).isNotEqualTo(exact(before));
                } else if (++same % 4 == 0 || !exact(after).equals(exact(before))) {
                    Outcome expected = Outcome.of(session, plan, Map.of());
                    Outcome found = Outcome.of(session, mutant, Map.of());
                    assertThat(found.error() == null)
                            .as("mutant %d: %s, %s", i, expected, found)
                            .isEqualTo(expected.error() == null);
                    assertThat(new Expected.Tables(expected.tables(), true).difference(found))
                            .as("mutant %d", i)
                            .isEmpty();
                }
            }
        }
        assertThat(List.of(same, others)).allMatch(count -> count > MUTANTS / 100);
    }

    @Test
    void aConversionIsTheSameQuery() {
        List<String> different = new ArrayList<>();
        for (int seed = 0; seed < PLANS; seed++) {
            Reading original =
                    sound(Target.NEWEST.toBytes(RandomPlans.plan(seed))).orElseThrow();
            for (Target target : List.of(Target.OLDEST, Target.of(63), Target.DEFAULT)) {
                try {
                    if (!SameQuery.holds(
                            sound(target.toBytes(original.plan())).orElseThrow(), original, PlanReader::read)) {
                        different.add(seed + " for " + target);
                    }
                } catch (FerryException targetTooOld) {
                    // There is no conversion to compare.
                }
            }
        }
        assertThat(different).isEmpty();
    }
}
