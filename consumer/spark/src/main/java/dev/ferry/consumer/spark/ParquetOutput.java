package dev.ferry.consumer.spark;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.spark.internal.dialect.SqlTypes;
import dev.ferry.consumer.spark.internal.source.ParquetFiles;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.util.ShutdownHookManager;

/** One Parquet file, out of the folder that Spark writes. */
final class ParquetOutput {
    /** Hooks of a lower priority run later, so this one finds Spark stopped. */
    private static final int AFTER_SPARK = 0;

    private ParquetOutput() {}

    static void check(Schema schema) {
        for (Field column : schema.fields()) {
            ParquetFiles.checkNoVariable(column.name() + SqlTypes.named(column.type()), "column " + column.name());
            if (column.type()
                    .contains(type -> SqlTypes.isSeconds(type) || type.kind().isInterval() || type.is(Kind.UUID))) {
                throw FerryException.unsupported("Spark cannot write column " + column.name() + " to Parquet as "
                        + column.type().label() + "; cast it, or choose another format");
            }
        }
        if (schema.size() == 0 || Set.copyOf(schema.names()).size() < schema.size()) {
            throw FerryException.unsupported("a Parquet file needs at least one column, and names that differ");
        }
    }

    /**
     * @param file a new path in the caller's scratch folder, with which the parts go
     * @param whole whether the folder itself is wanted, and not its one part
     * @param job writes into the folder at this location
     */
    static void write(Path file, boolean whole, Consumer<String> job) {
        ParquetFiles.checkNoVariable(file.toAbsolutePath().toString(), "output " + file.toAbsolutePath());
        Path folder = file.resolveSibling(file.getFileName() + "-parts");
        // When the process is stopped, the scratch folder goes at once, and a job that starts just then makes it again.
        Runnable cleanUp = () -> {
            FileUtil.fullyDelete(folder.toFile());
            folder.toFile().getParentFile().delete();
        };
        ShutdownHookManager hooks = Errors.guarded(ShutdownHookManager::get);
        Errors.guarded(() -> {
            hooks.addShutdownHook(cleanUp, AFTER_SPARK);
            return hooks;
        });
        try {
            job.accept(ParquetFiles.location(folder));
        } finally {
            if (!hooks.isShutdownInProgress()) {
                Errors.guarded(() -> hooks.removeShutdownHook(cleanUp));
            }
        }
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> parts = files.filter(
                            part -> part.getFileName().toString().startsWith("part-"))
                    .toList();
            if (!whole && parts.size() != 1) {
                throw new NoSuchFileException(folder.toString());
            }
            Files.move(whole ? folder : parts.get(0), file);
        } catch (NoSuchFileException e) {
            throw FerryException.queryFailed(
                    "Spark wrote the result where this machine cannot see it; choose a folder that every node shares");
        } catch (IOException e) {
            throw IoErrors.writing(file, e);
        }
    }
}
