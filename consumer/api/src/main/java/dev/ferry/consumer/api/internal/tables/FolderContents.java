package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.internal.io.FolderLocks;
import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a folder holds, where that is plainly one partitioned table or nothing.
 *
 * @param subfolders all of them, from the top down
 * @param others the files that hold no rows, such as documents and other writers' marks
 */
record FolderContents(List<Path> subfolders, List<DataFile> data, List<Path> others) {
    /** The stem of the one file of a table without rows, from which readers learn its columns. */
    static final String NO_ROWS = "ferry-no-rows";

    /** Refuses any other folder. */
    static FolderContents of(Path folder) {
        FolderLocks.settle(Objects.requireNonNull(folder.getParent()), Deadline.NONE);
        LakeFolders.refuseWriting(folder);
        if (!Files.exists(folder)) {
            return new FolderContents(List.of(), List.of(), List.of());
        }
        if (!Files.isDirectory(folder)) {
            throw refusal(folder, "it is a file, and partitioned output is a folder");
        }
        List<DataFile> data = FileFinder.find(folder, UnaryOperator.identity(), Deadline.NONE).stream()
                .filter(file -> !isForNoRows(folder, file.path()))
                .toList();
        Set<Path> dataPaths = data.stream().map(DataFile::path).collect(Collectors.toSet());
        List<Path> subfolders = new ArrayList<>();
        List<Path> others = new ArrayList<>();
        for (Path entry : tree(folder)) {
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                refuseLake(folder, entry);
                if (!Files.isWritable(entry) && Files.exists(entry)) {
                    throw refusal(folder, entry + " is read-only");
                }
                subfolders.add(entry);
            } else if (!dataPaths.contains(entry)) {
                others.add(entry);
            }
        }
        FolderContents contents = new FolderContents(subfolders, data, others);
        data.forEach(file -> contents.checkIsAPart(folder, file));
        return contents;
    }

    static boolean isForNoRows(Path folder, Path file) {
        return file.equals(folder.resolve(NO_ROWS + "." + FileFormats.extension(file)));
    }

    /** The columns that it is partitioned by. It must have data. */
    List<String> keys() {
        return List.copyOf(data.get(0).folders().keySet());
    }

    private void checkIsAPart(Path folder, DataFile file) {
        Path relative = folder.relativize(file.path());
        if (file.folders().isEmpty()
                || file.folders().size() != relative.getNameCount() - 1
                || !PlanFiles.isPath(relative.toString())
                || !List.copyOf(file.folders().keySet()).equals(keys())) {
            throw refusal(
                    folder,
                    "it holds " + relative
                            + ", so it is not one partitioned table; move that away, or choose another folder");
        }
        if (!Access.real(file.path()).equals(file.path())) {
            throw refusal(folder, relative + " is reached by a symbolic link");
        }
    }

    private static void refuseLake(Path folder, Path subfolder) {
        if (LakeFolders.formatOf(subfolder).isPresent()) {
            LakeFolders.refuseWriting(subfolder);
        }
        if (subfolder.endsWith("_spark_metadata")) {
            throw refusal(folder, "it is a Spark stream's table, whose log would not list the new files");
        }
    }

    private static List<Path> tree(Path folder) {
        try (Stream<Path> entries = Files.walk(folder)) {
            return entries.toList();
        } catch (IOException e) {
            throw IoErrors.reading(folder, e);
        } catch (UncheckedIOException e) {
            throw IoErrors.reading(folder, Objects.requireNonNull(e.getCause()));
        }
    }

    static FerryException refusal(Path folder, String reason) {
        return FerryException.notAllowed("cannot write " + folder + ": " + reason);
    }
}
