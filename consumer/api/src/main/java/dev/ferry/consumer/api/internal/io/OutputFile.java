package dev.ferry.consumer.api.internal.io;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file that appears whole or not at all: write {@link #staged()}, then {@link #commit()}. */
public final class OutputFile implements AutoCloseable {
    private final Path target;
    private final Scratch scratch;

    /** Where the target is a symbolic link, the file that it leads to is replaced. */
    public OutputFile(Path target) {
        this.target = Access.real(target);
        if (Files.isDirectory(this.target)) {
            throw FerryException.usage("cannot write " + target + ": it is a folder");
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

    /** A path on the target's file system, at which there is no file yet. */
    public Path staged() {
        return scratch.folder().resolve("output");
    }

    /** The same error, with the target in place of any path at which a writer has staged it. */
    public FerryException named(FerryException error) {
        String reason = error.reason()
                .replaceAll(
                        "(file:)?" + Pattern.quote(scratch.folder().toString()) + "[\\w/.-]*",
                        Matcher.quoteReplacement(target.toString()));
        if (reason.equals(error.reason())) {
            return error;
        }
        FerryException named = new FerryException(error.kind(), reason, error);
        error.nodes().forEach(named::in);
        return named;
    }

    public void commit() {
        commit(List.of(this), List.of());
    }

    /** Puts the files in place and deletes the dropped ones: all of that or, whatever goes wrong, none. */
    public static void commit(List<OutputFile> files, List<Path> dropped) {
        files.forEach(OutputFile::settle);
        Map<Path, Optional<Path>> changes = new LinkedHashMap<>();
        files.forEach(file -> changes.put(file.target, Optional.of(file.staged())));
        dropped.forEach(file -> changes.put(file, Optional.empty()));
        if (changes.size() < 2) {
            Scratch.beforeCleanUp(() -> changes.forEach(OutputFile::change));
            return;
        }
        FolderLocks locks =
                FolderLocks.of(changes.keySet().stream().map(Path::getParent).toList(), Deadline.NONE);
        try (locks) {
            Scratch.beforeCleanUp(() -> changeAll(changes));
        }
    }

    private static void changeAll(Map<Path, Optional<Path>> changes) {
        try {
            Journal journal = Journal.begin(changes);
            try {
                changes.forEach(OutputFile::change);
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
            if (Files.exists(target)) {
                // Or a power cut could leave an empty file in place of the old one.
                try (FileChannel file = FileChannel.open(staged(), StandardOpenOption.WRITE)) {
                    file.force(false);
                }
                PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
                if (old != null) {
                    Files.setPosixFilePermissions(staged(), old.readAttributes().permissions());
                }
            }
        } catch (IOException e) {
            throw IoErrors.writing(target, e);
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
