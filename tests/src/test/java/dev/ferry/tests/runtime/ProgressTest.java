package dev.ferry.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.tests.flight.FerryProcess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What standard error gets when the launcher says that it is a terminal, and when it does not. */
@Timeout(120)
class ProgressTest {
    private static final String ERASE = "\r\u001b[K";

    @TempDir
    Path folder;

    @Test
    void theLineIsErasedBeforeAnError() throws Exception {
        String err = run("-Dferry.progress=true");
        assertThat(err).containsPattern("0:0\\d  \\d+%  \\S*plan.proto");
        assertThat(err.substring(err.lastIndexOf(ERASE) + ERASE.length()))
                .matches("\\S*plan.proto: query failed: the query was stopped at its time limit of 3 s\n");
    }

    @Test
    void thereIsNoneElsewhere() throws Exception {
        assertThat(run("-Dferry.progress=false")).contains("time limit").doesNotContain("\r", "\u001b");
    }

    private String run(String property) throws Exception {
        Path plan = Workloads.save(Workloads.neverAnswers().toPlan(), folder.resolve("plan.proto"));
        List<String> command = new ArrayList<>(FerryProcess.command("run", plan, "--timeout", 3, "--threads", 1));
        command.add(1, property);
        try (FerryProcess ferry = new FerryProcess(command, Map.of("TERM", "xterm"))) {
            return ferry.end().err();
        }
    }
}
