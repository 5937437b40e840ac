package dev.ferry.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import picocli.CommandLine;

/** What {@code --help} prints: a command's options, and then its section of {@code examples.txt}. */
final class HelpText {
    private HelpText() {}

    static String of(CommandLine command) {
        // Not as picocli's footer, which would wrap an example so that it could not be pasted.
        return command.getUsageMessage(CommandLine.Help.Ansi.OFF) + "\n" + examples(command.getCommandName());
    }

    private static String examples(String command) {
        String heading = "[" + command + "]\n";
        try (InputStream in = Objects.requireNonNull(HelpText.class.getResourceAsStream("examples.txt"))) {
            for (String section : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n(?=\\[)", -1)) {
                if (section.startsWith(heading)) {
                    return section.substring(heading.length());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        throw new IllegalStateException("examples.txt has no section for " + command);
    }
}
