package dev.ferry.cli.launcher;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine;

/** The folder in the launcher's cache from which Ferry starts fast. */
public final class StartFolder {
    private StartFolder() {}

    /** Puts in {@code start} the jars of {@code lib}, most of them as links, and the table of the options. */
    public static void fill(Path lib, Path start, CommandLine ferry) throws IOException, IllegalAccessException {
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(lib, "*.jar")) {
            for (Path jar : jars) {
                Files.createSymbolicLink(start.resolve(jar.getFileName()), jar);
            }
        }
        UnpackDuckDb.in(start);
        // Java would follow a link to this one, and take the others from where it leads.
        Path main = start.resolve("ferry.jar");
        Files.delete(main);
        Files.write(main, Files.readAllBytes(lib.resolve("ferry.jar")));
        IndexedJar.addIndex(main);
        Files.writeString(start.resolve("options.txt"), OptionTable.of(ferry));
    }
}
