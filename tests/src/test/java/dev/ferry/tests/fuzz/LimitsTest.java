package dev.ferry.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
    @TempDir
    Path folder;

    /** The sizes are within a tenth of the largest that such a heap admits. Some commands then meet a limit of their own. */
    @Test
    void aPlanJustWithinTheLimitsFitsASmallHeap() throws IOException, InterruptedException {
        Map<Excess, Integer> sizes = Map.of(
                Excess.BYTES, 5_000_000,
                Excess.CONTROL_CHARACTERS, 5_000_000,
                Excess.LITERALS, 150_000,
                Excess.COLUMNS, 100_000,
                Excess.WIDE_AND_DEEP, 95,
                Excess.DEEP_EXPRESSIONS, 9_990,
                Excess.GROWING_TYPES, 99,
                Excess.DOUBLING_STRUCTS, 15,
                Excess.DOUBLING_ALIASES, 16);
        List<Path> files = new ArrayList<>();
        for (Map.Entry<Excess, Integer> size : new TreeMap<>(sizes).entrySet()) {
            files.add(Files.write(
                    folder.resolve(size.getKey() + ".proto"), size.getKey().file(size.getValue(), false)));
        }
        files.add(Files.write(folder.resolve("literals.json"), Excess.LITERALS.file(150_000, true)));
        assertThat(SmallHeap.run(files))
                .hasSize(files.size() * SmallHeap.COMMANDS.size())
                .allSatisfy(outcome -> {
                    if (outcome.file().startsWith("CONTROL") && outcome.exit() != 0) {
                        assertThat(outcome.text()).contains("unsupported", "Java heap");
                    } else {
                        assertThat(outcome.exit()).as("%s", outcome).isZero();
                    }
                });
    }

    @Test
    void aPlanPastALimitIsRefusedInASmallHeap() throws IOException, InterruptedException {
        List<Path> files = new ArrayList<>();
        for (Excess excess : Excess.values()) {
            files.add(Files.write(folder.resolve(excess + ".proto"), excess.file(excess.past(), false)));
            files.add(Files.write(folder.resolve(excess + ".json"), excess.file(excess.past(), true)));
        }
        List<SmallHeap.Outcome> outcomes = SmallHeap.run(files);
        assertThat(outcomes).hasSize(files.size() * SmallHeap.COMMANDS.size());
        SoftAssertions.assertSoftly(all -> {
            for (SmallHeap.Outcome outcome : outcomes) {
                Excess excess = Excess.valueOf(outcome.file().replaceFirst("\\..*", ""));
                if (!excess.isRefusedBy(outcome.command())) {
                    all.assertThat(outcome.exit()).as("%s", outcome).isZero();
                    continue;
                }
                all.assertThat(outcome.text())
                        .as("%s %s", outcome.command(), outcome.file())
                        .contains(excess.refusal());
                // A plan with faults is explained, and they are listed.
                if (!outcome.command().equals("explain") || outcome.exit() != 0) {
                    all.assertThat(outcome.exit()).as("%s", outcome).isEqualTo(excess == Excess.CYCLE ? 3 : 4);
                }
            }
        });
    }
}
