package dev.ferry.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
    @TempDir
    Path folder;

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
