package dev.ferry.plans.read;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.ExtensionFile;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.repair.Layout;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.internal.wire.PlanCodec;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Reads binary and JSON plans and extended expressions of spec 0.20 to 0.108. */
public final class PlanReader {
    /** The table that an extended expression reads, when it is taken as a plan. */
    public static final Source.Table INPUT = new Source.Table(List.of("input"));

    private PlanReader() {}

    /** The plan in a file, or the first fault in it as a {@link FerryException}. */
    public static Plan read(Path file) {
        return read(bytes(file));
    }

    public static Plan read(byte[] bytes) {
        return read(bytes, TableSchemas.NONE);
    }

    public static Plan read(byte[] bytes, TableSchemas tables) {
        return inspect(bytes, tables).plan();
    }

    /** All that can be learned about a plan, broken or not. It throws only if the bytes are no plan at all. */
    public static Reading inspect(byte[] bytes, TableSchemas tables) {
        return inspect(bytes, tables, List.of(), false);
    }

    /**
     * The same, for a plan that may call the functions of the user's own extensions.
     *
     * @param asWritten whether the query is known to have none of what its producer leaves out of a plan
     */
    public static Reading inspect(
            byte[] bytes, TableSchemas tables, List<ExtensionFile> extensions, boolean asWritten) {
        return DeepStack.call(() -> {
            Supplier<MessageReader> plan = PlanCodec.open(bytes);
            Reading best = null;
            long least = Long.MAX_VALUE;
            for (Layout layout : Layout.candidates(plan.get(), asWritten)) {
                PlanPass pass = new PlanPass(plan.get(), layout, tables, extensions);
                Reading reading = pass.read();
                long misfits = 2 * misfits(reading)
                        + (pass.dropsComputedValue && pass.repairs.origin().isUnnamed() ? 1 : 0);
                if (misfits < least) {
                    best = reading;
                    least = misfits;
                }
                if (least == 0) {
                    break;
                }
            }
            return Objects.requireNonNull(best);
        });
    }

    /** A plan file's bytes, up to one past the limit on their number. */
    public static byte[] bytes(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(PlanCodec.MAX_BYTES + 1);
        } catch (NoSuchFileException e) {
            throw new FerryException(ErrorKind.MISSING_INPUT, "there is no plan file " + file, e);
        } catch (IOException e) {
            throw new FerryException(
                    ErrorKind.MISSING_INPUT,
                    "the plan file " + file + " cannot be read: " + (Files.isDirectory(file) ? "it is a folder" : e),
                    e);
        }
    }

    private static long misfits(Reading reading) {
        return reading.faults().stream()
                .filter(fault -> fault.kind() == ErrorKind.INVALID_PLAN)
                .count();
    }
}
