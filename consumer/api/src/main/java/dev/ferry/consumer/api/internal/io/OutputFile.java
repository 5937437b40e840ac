package dev.ferry.consumer.api.internal.io;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.consumer.api.spi.RemotePath;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file or a folder that appears whole or not at all: write {@link #staged()}, then {@link #commit()}. */
public final class OutputFile implements AutoCloseable {
    private final Path target;
    private final Scratch scratch;
    private final @Nullable Completion folder;

    /** Adds to a staged folder what it keeps of the old one, which no other writer changes meanwhile. */
    public interface Completion {
        void complete(Path staged) throws IOException;
    }

    /** Where the target is a symbolic link, the file that it leads to is replaced. */
    public OutputFile(Path target) {
        this(target, null);
    }

    /** With a completion, it is a folder. */
    public OutputFile(Path target, @Nullable Completion folder) {
        this.target = Access.real(target);
        this.folder = folder;
        if (target instanceof RemotePath object) {
            if (Locations.isVisibleFolder(object)) {
                throw isFolder(target);
            }
            scratch = Scratch.temporary();
            return;
        }
        if (folder == null && Files.isDirectory(this.target)) {
            throw isFolder(target);
        }
        if (Files.exists(this.target) && !Files.isWritable(this.target)) {
            throw FerryException.notAllowed("cannot write " + target + ": it is read-only");
        }
        try {
            scratch = new Scratch(Objects.requireNonNull(this.target.getParent()));
        } catch (IOException e) {
            throw IoErrors.writing(target, e);
        }
    }

    private static FerryException isFolder(Path target) {
        return FerryException.usage("cannot write " + target + ": it is a folder");
    }

    /** A local path, on the target's file system unless that is remote, at which there is no file yet. */
    public Path staged() {
        return scratch.folder().resolve("output");
    }

    /** The same error, with the target in place of any path at which a writer has staged it. */
    public FerryException named(FerryException error) {
        String reason = error.reason()
                .replaceAll(
                        "(file:)?" + Pattern.quote(scratch.folder().toString()) + "[\\w/.-]*",
                        Matcher.quoteReplacement(target.toString()));
        return error.withReason(reason);
    }

    public void commit() {
        commit(List.of(this), List.of());
    }

    /** Puts the files in place and deletes the dropped ones: all of that or, whatever goes wrong, none. */
    public static void commit(List<OutputFile> files, List<Path> dropped) {
        Map<Path, Optional<Path>> changes = new LinkedHashMap<>();
        files.forEach(file -> changes.put(file.target, Optional.of(file.staged())));
        dropped.forEach(file -> changes.put(file, Optional.empty()));
        for (OutputFile file : files) {
            if (file.target instanceof RemotePath object) {
                checkIsAlone(List.copyOf(changes.keySet()));
                try {
                    object.upload(file.staged());
                } catch (IOException e) {
                    throw IoErrors.writing(object, e);
                }
                return;
            }
        }
        if (changes.size() < 2 && files.stream().allMatch(file -> file.folder == null)) {
            files.forEach(OutputFile::settle);
            Scratch.beforeCleanUp(() -> changes.forEach(OutputFile::change));
            return;
        }
        FolderLocks locks =
                FolderLocks.of(changes.keySet().stream().map(Path::getParent).toList(), Deadline.NONE);
        try (locks) {
            files.forEach(OutputFile::settle);
            Scratch.beforeCleanUp(() -> changeAll(changes));
        }
    }

    /** Refuses several targets if one is remote. */
    public static void checkIsAlone(List<Path> targets) {
        if (targets.size() > 1 && Locations.anyIsRemote(targets)) {
            throw FerryException.unsupported("the plan makes " + targets.size() + " changes, and an object store"
                    + " cannot take them all or none; write each object with a plan of its own");
        }
    }

    private static void changeAll(Map<Path, Optional<Path>> changes) {
        try {
            Journal journal = Journal.begin(changes);
            try {
                for (Map.Entry<Path, Optional<Path>> change : changes.entrySet()) {
                    journal.makeRoom(change.getKey());
                    change(change.getKey(), change.getValue());
                }
                journal.markDone();
            } finally {
                journal.end();
            }
        } catch (IOException e) {
            throw IoErrors.writing(
                    Columns.list(changes.keySet().stream().map(Path::toString).toList()), e);
        }
    }

    private void settle() {
        try {
            if (folder != null) {
                folder.complete(staged());
            } else if (Files.exists(target)) {
                force(staged());
                keepPermissions(target, staged());
            }
        } catch (IOException e) {
            throw IoErrors.writing(target, e);
        }
    }

    /** Or a power cut could leave an empty file in place of the old rows. */
    public static void force(Path file) throws IOException {
        try (FileChannel bytes = FileChannel.open(file, StandardOpenOption.WRITE)) {
            bytes.force(false);
        }
    }

    public static void keepPermissions(Path old, Path next) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(old, PosixFileAttributeView.class);
        if (view != null) {
            PosixFileAttributes attributes = view.readAttributes();
            try {
                Files.setAttribute(next, "posix:group", attributes.group());
            } catch (IOException notAMember) {
                // It keeps the user's own group, as any new file does.
            }
            Files.setPosixFilePermissions(next, attributes.permissions());
        }
    }

    /** Gives a file a second name or, where the system will not, a copy. */
    public static void link(Path name, Path file) throws IOException {
        try {
            Files.createLink(name, file);
        } catch (IOException | UnsupportedOperationException noLinks) {
            Files.copy(file, name, StandardCopyOption.COPY_ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
        }
    }

    private static void change(Path target, Optional<Path> staged) {
        try {
            if (staged.isPresent()) {
                Files.move(staged.get(), target, StandardCopyOption.ATOMIC_MOVE);
            } else {
                Files.deleteIfExists(target);
            }
        } catch (IOException e) {
            throw IoErrors.writing(target, e);
        }
    }

    /** Drops what was not committed. */
    @Override
    public void close() {
        scratch.close();
    }
}
