package dev.ferry.cli;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.launcher.StartFolder;
import java.io.IOException;
import java.nio.file.Path;

/** What {@code bin/prepare.sh} runs to fill a {@link StartFolder}. */
final class MakeStart {
    private MakeStart() {}

    /** Takes the folder of the jars, and the folder to fill. */
    public static void main(String[] args) throws IOException, IllegalAccessException {
        StartFolder.fill(Path.of(args[0]), Path.of(args[1]), Ferry.commandLine(Console.system()));
    }
}
