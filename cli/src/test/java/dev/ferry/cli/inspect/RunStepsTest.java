package dev.ferry.cli.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.spi.Profile;
import dev.ferry.plans.internal.explain.Step;
import dev.ferry.plans.internal.explain.TextTree;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RunStepsTest {
    private static Profile operator(String name, long rows, long millis, Profile... inputs) {
        return new Profile(name, Map.of(), rows, Duration.ofMillis(millis), List.of(inputs));
    }

    @Test
    void aStackOfProjectionsIsOneStepWithTheTimeOfThemAll() {
        Step top = RunSteps.of(operator(
                "PROJECTION", 5, 1, operator("PROJECTION", 5, 2, operator("FILTER", 5, 4, operator("FILTER", 9, 5)))));
        assertThat(TextTree.lines(List.of(top)))
                .containsExactly(
                        "PROJECTION ×2 5 rows, 3.0 ms", "└ FILTER 5 rows, 4.0 ms", "  └ FILTER 9 rows, 5.0 ms");
        assertThat(top.share()).isEqualTo(0.25);
    }
}
