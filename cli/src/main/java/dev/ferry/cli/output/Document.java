package dev.ferry.cli.output;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.options.PathOrUrl;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.io.OutputFile;
import dev.ferry.consumer.api.spi.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command that makes one document puts it. */
public final class Document {
    @Option(
            names = "--output",
            converter = PathOrUrl.class,
            paramLabel = "FILE",
            description = "Write to FILE, whole or not at all. Default: standard output.")
    @Nullable
    public Path file;

    public boolean toStandardOutput() {
        return isStandardOutput(file);
    }

    static boolean isStandardOutput(@Nullable Path file) {
        return file == null || Set.of("-", "/dev/stdout").contains(file.toString());
    }

    public boolean hasExtension(String extension) {
        return file != null && file.toString().toLowerCase(Locale.ROOT).endsWith("." + extension);
    }

    /** The caller has checked that the file is no input. */
    public static void writeFile(Path file, byte[] content) {
        try (OutputFile output = new OutputFile(file)) {
            Files.write(output.staged(), content);
            output.commit();
        } catch (IOException e) {
            throw IoErrors.writing(file, e);
        }
    }

    /** A command that does not run its plan must still keep off the plan's tables. */
    public void protectInputs(byte[] plan, Session session) {
        if (file != null && (Locations.isRemote(file) || Files.isRegularFile(file))) {
            session.protectInputs(plan);
        }
    }

    public void write(byte[] content, Session session, Console console) {
        try {
            if (file == null || toStandardOutput()) {
                console.out().write(content);
            } else if (FileDestination.isDevice(file)) {
                Files.write(file, content);
            } else {
                session.checkOutput(file);
                writeFile(file, content);
            }
        } catch (IOException e) {
            throw IoErrors.writing(file == null ? "standard output" : file, e);
        }
    }
}
