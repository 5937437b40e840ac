package dev.ferry.cli.console;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.plans.internal.wire.PlanCodec;
import dev.ferry.plans.read.PlanReader;
import java.io.IOException;
import java.nio.file.Path;

/** A plan as the command line names it: a path, or {@code -} for standard input. */
public record PlanFile(String name) {
    public boolean isStandardInput() {
        return name.equals("-");
    }

    /** Standard input counts as a file in the working folder. */
    public Path path() {
        return Path.of(isStandardInput() ? "./-" : name);
    }

    /** The file's name without its extension. */
    public String stem() {
        return isStandardInput()
                ? "stdin"
                : String.valueOf(path().getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    public byte[] bytes(Console console) {
        if (!isStandardInput()) {
            return PlanReader.bytes(path());
        }
        try {
            return console.in().readNBytes(PlanCodec.MAX_BYTES + 1);
        } catch (IOException e) {
            throw IoErrors.reading(path(), e);
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
