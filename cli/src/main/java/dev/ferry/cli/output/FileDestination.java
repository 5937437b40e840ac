package dev.ferry.cli.output;

import dev.ferry.cli.console.PlanFile;
import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.plans.model.Plan;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** The one file of {@code --output}. */
record FileDestination(Path path, Format format) implements Destination {
    @Override
    public boolean mayReplaceFiles() {
        return Locations.isRemote(path) || Files.exists(path);
    }

    @Override
    public void check(PlanFile file, Plan plan, Session session) {
        Destination.checkOneResult(plan);
        if (!isDevice(path)) {
            session.checkOutput(path);
        }
    }

    @Override
    public void write(PlanFile file, Plan plan, List<Result> results) {
        Result result = results.get(Destination.onlyShown(plan));
        if (!isDevice(path)) {
            result.writeTo(path, format);
            return;
        }
        try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.WRITE)) {
            result.writeTo(out, format);
        } catch (IOException e) {
            throw IoErrors.writing(path, e);
        }
    }

    /** A pipe, or the like of /dev/null, is written to and never replaced. */
    static boolean isDevice(Path path) {
        return !Locations.isRemote(path)
                && Files.exists(path)
                && !Files.isRegularFile(path)
                && !Files.isDirectory(path);
    }
}
