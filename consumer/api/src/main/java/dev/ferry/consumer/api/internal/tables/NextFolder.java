package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.internal.io.OutputFile;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Partitioning;
import dev.ferry.plans.types.Schema;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The next state of a partitioned folder. It is built whole beside the old one, from new files and from links to the old
 * files that stay, and then takes its place. So the time in which a kill can cut the change short does not grow with it.
 */
public final class NextFolder {
    public static final int MAX_PARTITIONS = 100_000;
    private static final int LOOKS = 5;

    private final Path folder;
    private final PartitionLayout layout;
    private final Partitioning.Mode mode;
    private final Set<Path> dataAtStart;
    private final Set<Path> made = new HashSet<>();

    /** Later writes sort later, so a partition's rows are read in the order in which they came. */
    private final String stem = "part-" + System.currentTimeMillis() + "-"
            + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());

    /** Refuses now what it can, and changes nothing. */
    public NextFolder(Path target, PartitionLayout layout, Partitioning.Mode mode) {
        if (Locations.isRemote(target)) {
            throw FerryException.unsupported("cannot write partitions to " + target
                    + ": an object store cannot change many files at once; write a local folder, and copy it");
        }
        this.folder = Access.real(target);
        this.layout = layout;
        this.mode = mode;
        checkCanBeRenamed();
        this.dataAtStart = firstLook().data().stream().map(DataFile::path).collect(Collectors.toSet());
    }

    /** It waits for no lock, so another writer's change may take a file away under it. */
    private FolderContents firstLook() {
        for (int attempt = 1; ; attempt++) {
            try {
                FolderContents old = FolderContents.of(folder);
                keys(old);
                return old;
            } catch (FerryException e) {
                if (e.kind() != ErrorKind.MISSING_INPUT || attempt == LOOKS) {
                    throw e;
                }
            }
        }
    }

    private void checkCanBeRenamed() {
        Path parent = folder.getParent();
        try {
            if (parent == null
                    || (Files.isDirectory(folder) && !Files.getFileStore(folder).equals(Files.getFileStore(parent)))) {
                throw FolderContents.refusal(
                        folder, "a mount point cannot be replaced in one step; name a folder inside it");
            }
        } catch (IOException unknownMounts) {
            // The rename tells, and leaves the folder as it is.
        }
        if (Access.real(Path.of("")).startsWith(folder)) {
            throw FolderContents.refusal(
                    folder,
                    "the working folder would be replaced with it; name a folder inside it, or start from outside");
        }
    }

    /** The keys as the whole next table has them. */
    private Schema keys(FolderContents old) {
        if (old.data().isEmpty() || mode == Partitioning.Mode.REPLACE) {
            return Schema.of(
                    layout.keys().names(),
                    layout.keys().types().stream().map(PartitionLayout::widened).toList());
        }
        if (mode == Partitioning.Mode.CREATE) {
            throw FolderContents.refusal(
                    folder,
                    "it has rows already; choose --partition-mode replace, replace-partitions or append"
                            + " (in COPY: OVERWRITE, OVERWRITE_OR_IGNORE or APPEND)");
        }
        return layout.joining(folder, old);
    }

    /** Starts the output, in which the caller puts files at {@link #newFile}. */
    public OutputFile open() throws IOException {
        Files.createDirectories(Objects.requireNonNull(folder.getParent()));
        return new OutputFile(folder, this::complete);
    }

    /** The subfolder for these values of the keys. Refuses those that can have none. */
    public Path partition(List<@Nullable Object> values, int earlierPartitions) {
        if (earlierPartitions >= MAX_PARTITIONS) {
            throw FerryException.unsupported("the rows have more than the limit of " + MAX_PARTITIONS
                    + " partitions; partition by columns with fewer values than "
                    + Columns.list(layout.keys().names()));
        }
        String names = IntStream.range(0, values.size())
                .mapToObj(i -> PartitionNames.of(layout.keys().field(i), values.get(i)))
                .collect(Collectors.joining("/"));
        try {
            return Path.of(names);
        } catch (InvalidPathException e) {
            throw new FerryException(
                    ErrorKind.UNSUPPORTED, names + " cannot be the name of a folder: " + e.getReason(), e);
        }
    }

    /** Where a partition's file of this number goes. */
    public Path newFile(Path staged, Path partition, int number) throws IOException {
        return make(staged, partition).resolve(stem + "-" + number + "." + layout.ending());
    }

    /** Where a file with all the columns goes, if there is no new row. */
    public Path fileForNoRows(Path staged) {
        return staged.resolve(FolderContents.NO_ROWS + "." + layout.ending());
    }

    private Path make(Path staged, Path subfolder) throws IOException {
        Path path = staged;
        for (Path name : subfolder) {
            path = path.resolve(name);
            try {
                if (!path.equals(staged) && made.add(path)) {
                    Files.createDirectory(path);
                }
            } catch (FileAlreadyExistsException e) {
                throw new FerryException(
                        ErrorKind.UNSUPPORTED,
                        "cannot write " + folder + ": its file system takes " + name
                                + " for another partition's name, which differs only in case or in the form of its accents",
                        e);
            }
        }
        return path;
    }

    private void complete(Path staged) throws IOException {
        FolderContents old = FolderContents.of(folder);
        Schema keys = keys(old);
        List<DataFile> files = new ArrayList<>(FolderContents.of(staged).data());
        Set<List<Optional<String>>> written =
                files.stream().map(file -> values(file, keys)).collect(Collectors.toSet());
        if (!old.data().isEmpty()) {
            for (DataFile file : files) {
                OutputFile.force(file.path());
            }
        }
        Set<Path> stale = new HashSet<>(Stream.of(PartitionTypes.FILE, "_metadata", "_common_metadata")
                .map(folder::resolve)
                .toList());
        for (DataFile file : old.data()) {
            if (mode == Partitioning.Mode.APPEND
                    || (mode == Partitioning.Mode.REPLACE_PARTITIONS && !written.contains(values(file, keys)))) {
                keep(file.path(), staged);
                files.add(file);
            } else if (dataAtStart.contains(file.path())) {
                stale.add(file.path().resolveSibling("." + file.path().getFileName() + ".crc"));
            } else {
                throw FerryException.queryFailed(
                        file.path() + " was written while the query ran, and would be lost; run the query again");
            }
        }
        for (Path other : old.others()) {
            if (!stale.contains(other) && !FolderContents.isForNoRows(folder, other)) {
                keep(other, staged);
            }
        }
        if (!files.isEmpty()) {
            Files.deleteIfExists(fileForNoRows(staged));
        }
        PartitionTypes.write(staged, keys, files);
        for (Path subfolder : old.subfolders()) {
            Path relative = folder.relativize(subfolder);
            if (made.contains(staged.resolve(relative))
                    || !relative.getFileName().toString().contains("=")) {
                OutputFile.keepPermissions(subfolder, make(staged, relative));
            }
        }
    }

    /** Other writers spell the same values in other ways. */
    private static List<Optional<String>> values(DataFile file, Schema keys) {
        return keys.fields().stream()
                .map(key -> Optional.ofNullable(file.folders().get(key.name()))
                        .map(text -> Conversions.parse(text, key.type()))
                        .map(value -> PartitionNames.text(value, key.type())))
                .toList();
    }

    private void keep(Path file, Path staged) throws IOException {
        Path subfolder = make(staged, folder.relativize(Objects.requireNonNull(file.getParent())));
        OutputFile.link(subfolder.resolve(file.getFileName()), file);
    }
}
