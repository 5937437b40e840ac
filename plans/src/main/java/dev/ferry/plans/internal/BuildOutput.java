package dev.ferry.plans.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The resources that the build makes. */
public final class BuildOutput {
    private BuildOutput() {}

    /** Leaves a file alone that has the text already, or Maven would compile every other module again. */
    public static void write(Path file, String text) throws IOException {
        if (!Files.exists(file) || !Files.readString(file).equals(text)) {
            Files.writeString(file, text);
        }
    }
}
