package dev.ferry.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.JsonPlanPrinter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** A short run of the fuzzer's mutations, without its guidance, so that it is the same each time. */
class FuzzTest {
    private static final int INPUTS = 3000;

    @Test
    void everyMutantEndsInAResultOrANamedError() throws IOException {
        Mutator mutator = new Mutator(Seeds.all());
        SplittableRandom random = new SplittableRandom(1);
        Map<Stages.Reached, Integer> reached = new EnumMap<>(Stages.Reached.class);
        for (int i = 0; i < INPUTS; i++) {
            Message mutant = mutator.mutant(
                    random.nextInt(mutator.seedCount()), random.longs(1 + i % 3).toArray());
            byte[] plan = i % 4 == 0 ? jsonIfPossible(mutant) : mutant.toByteArray();
            if (i % 7 == 0 && plan.length > 0) {
                plan[random.nextInt(plan.length)] ^= (byte) (1 << random.nextInt(8));
            }
            try {
                reached.merge(Stages.run(plan), 1, Integer::sum);
            } catch (RuntimeException | Error fault) {
                throw new AssertionError("on the plan " + HexFormat.of().formatHex(plan), fault);
            }
        }
        assertThat(reached)
                .containsOnlyKeys(Stages.Reached.values())
                .allSatisfy((stage, count) -> assertThat(count).isGreaterThan(INPUTS / 20));
    }

    private static byte[] jsonIfPossible(Message plan) {
        try {
            return JsonPlanPrinter.print(plan).getBytes(StandardCharsets.UTF_8);
        } catch (FerryException unknownExtensionMessage) {
            return plan.toByteArray();
        }
    }
}
