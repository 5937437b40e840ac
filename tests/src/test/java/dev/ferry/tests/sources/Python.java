package dev.ferry.tests.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.tests.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the scripts in {@code tests/sources}, through which other tools write and read tables. */
public final class Python {
    private Python() {}

    /** What the script printed. */
    public static String run(String script, Object... arguments) throws IOException, InterruptedException {
        Path folder = Project.root().resolve("tests/sources");
        List<String> command = new ArrayList<>(List.of(
                folder.resolve(".venv/bin/python").toString(),
                folder.resolve(script).toString()));
        for (Object argument : arguments) {
            command.add(argument.toString());
        }
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(script + " failed with code " + process.exitValue());
        }
        return printed;
    }
}
