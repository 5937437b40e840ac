package dev.ferry.cli;

import dev.ferry.cli.console.Console;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** The command line without a JVM of its own, for tests of many commands. Its output counts as a terminal. */
public final class InProcess {
    public record Ended(int exit, String err) {}

    private InProcess() {}

    public static Ended ferry(OutputStream out, String... arguments) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                InputStream.nullInputStream(), out, new PrintStream(err, true, StandardCharsets.UTF_8), true);
        return new Ended(Ferry.run(console, arguments), err.toString(StandardCharsets.UTF_8));
    }
}
