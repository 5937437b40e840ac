package dev.ferry.consumer.api.internal.io;

import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.spi.Locations;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Keeps other threads and processes from changing the tables of some folders, from reading them to the last rename. */
public final class FolderLocks implements AutoCloseable {
    private static final String NAME = ".ferry-lock";
    private static final long RETRY_NANOS = 5_000_000;

    /** A process's own locks do not exclude each other, and closing any channel to a file would end them. */
    private static final Map<Path, Thread> HOLDERS = new ConcurrentHashMap<>();

    private final Map<Path, FileChannel> held = new HashMap<>();
    private final Runnable release = this::release;

    private FolderLocks() {}

    /** Waits for the folders, which are real paths, and undoes what a killed process has left half done in them. */
    public static FolderLocks of(Collection<Path> folders, Deadline deadline) {
        FolderLocks locks = new FolderLocks();
        Scratch.runAtExit(locks.release);
        try {
            // Everyone takes them in this order, so no two wait for each other.
            for (Path folder : new TreeSet<>(folders)) {
                if (!Thread.currentThread().equals(HOLDERS.get(folder))) {
                    locks.take(folder, deadline);
                    Journal.recover(folder);
                }
            }
            return locks;
        } catch (RuntimeException e) {
            locks.close();
            throw e;
        }
    }

    /** For readers: returns once no change of several files is half done in the folder, and tells whether one was. */
    public static boolean settle(Path folder, Deadline deadline) {
        if (Locations.isRemote(folder) || !Journal.isIn(folder)) {
            return false;
        }
        of(List.of(Access.real(folder)), deadline).close();
        return !Journal.isIn(folder);
    }

    private void take(Path folder, Deadline deadline) {
        while (true) {
            if (HOLDERS.putIfAbsent(folder, Thread.currentThread()) == null) {
                FileChannel lock = null;
                try {
                    lock = tryLock(folder.resolve(NAME));
                } catch (IOException e) {
                    throw IoErrors.writing("a lock in " + folder, e);
                } finally {
                    if (lock == null) {
                        HOLDERS.remove(folder);
                    }
                }
                if (lock != null) {
                    synchronized (held) {
                        held.put(folder, lock);
                    }
                    return;
                }
            }
            deadline.check();
            if (Thread.currentThread().isInterrupted()) {
                throw Deadline.cancellation();
            }
            LockSupport.parkNanos(RETRY_NANOS);
        }
    }

    /** A holder deletes the file when it is done, so the one that was locked must still be the one at the path. */
    private static @Nullable FileChannel tryLock(Path path) throws IOException {
        FileChannel file = null;
        boolean locked = false;
        try {
            if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
                Files.createFile(path);
            }
            FileVersion before = FileVersion.of(path);
            file = FileChannel.open(path, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
            locked = file.tryLock() != null && before.equals(FileVersion.of(path));
        } catch (NoSuchFileException | FileAlreadyExistsException meanwhile) {
            if (!Files.isDirectory(Objects.requireNonNull(path.getParent())) || Files.isSymbolicLink(path)) {
                throw meanwhile;
            }
        } finally {
            if (file != null && !locked) {
                file.close();
            }
        }
        return locked ? file : null;
    }

    private void release() {
        synchronized (held) {
            held.forEach((folder, lock) -> {
                try (lock) {
                    Files.deleteIfExists(folder.resolve(NAME));
                } catch (IOException stays) {
                    // Without its lock, the file keeps no one waiting.
                }
                HOLDERS.remove(folder);
            });
            held.clear();
        }
    }

    @Override
    public void close() {
        release();
        Scratch.forget(release);
    }
}
