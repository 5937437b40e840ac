package dev.ferry.consumer.api.internal.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** A private folder with a locked file in it. The lock ends with its process, which tells others that it is litter. */
final class ClaimedFolder {
    private static final String PREFIX = ".ferry-";
    private static final String CLAIM = ".claim";
    private static final int DELETE_ATTEMPTS = 5;
    private static final int PARENTS_REMEMBERED = 1000;
    private static final Set<Path> SWEPT = ConcurrentHashMap.newKeySet();

    /** To look at a claim of this process would end its lock, so every class loader must know them by name. */
    private static final String OWN_PREFIX = (String)
            System.getProperties().computeIfAbsent("ferry.scratch.prefix", unused -> PREFIX + randomName() + "-");

    private final Path path;
    private final FileChannel claim;

    private ClaimedFolder(Path path, FileChannel claim) {
        this.path = path;
        this.claim = claim;
    }

    static ClaimedFolder create(Path parent) throws IOException {
        Path path = parent.resolve(OWN_PREFIX + randomName());
        if (parent.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createDirectory(
                    path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } else {
            Files.createDirectory(path);
        }
        try {
            return new ClaimedFolder(path, claim(path));
        } catch (IOException e) {
            delete(path);
            throw e;
        }
    }

    /** The file gets its name only once it is locked. */
    private static FileChannel claim(Path folder) throws IOException {
        Path unlocked = folder.resolve(CLAIM + "ing");
        FileChannel file = FileChannel.open(unlocked, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try {
            if (file.tryLock() != null) {
                Files.move(unlocked, folder.resolve(CLAIM), StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException noLocks) {
            // On such a file system the folder serves as well, but is never swept.
        }
        return file;
    }

    /** {@code Files.createTempDirectory} would start SecureRandom, which is slow; creation is exclusive anyway. */
    private static String randomName() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    Path path() {
        return path;
    }

    /** Deletes the user's abandoned folders beside this one, unless this process has looked for them there. */
    void sweepAround() {
        Path parent = Objects.requireNonNull(path.getParent());
        if (SWEPT.size() > PARENTS_REMEMBERED) {
            SWEPT.clear();
        }
        if (!SWEPT.add(parent)) {
            return;
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(parent)) {
            for (Path entry : entries) {
                String name = String.valueOf(entry.getFileName());
                if (name.startsWith(PREFIX) && !name.startsWith(OWN_PREFIX) && isAbandoned(entry)) {
                    delete(entry);
                }
            }
        } catch (IOException | DirectoryIteratorException unlisted) {
            // A folder may be written without being readable.
        }
    }

    private boolean isAbandoned(Path other) {
        try {
            if (!Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
                    || !Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(path))) {
                return false;
            }
            try (FileChannel file = FileChannel.open(other.resolve(CLAIM), StandardOpenOption.WRITE)) {
                return file.tryLock() != null;
            }
        } catch (IOException | OverlappingFileLockException unclaimed) {
            return false;
        }
    }

    void delete() {
        try {
            claim.close();
        } catch (IOException nothingWasWritten) {
            // The lock is gone either way.
        }
        delete(path);
    }

    static void delete(Path folder) {
        // An engine that is still running may add a file while the folder is being emptied.
        for (int attempt = 0; attempt < DELETE_ATTEMPTS && Files.exists(folder); attempt++) {
            try (Stream<Path> paths = Files.walk(folder)) {
                // The claim sorts first and so goes last, for the next sweep to finish what a kill cuts short.
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(path);
                }
            } catch (IOException | UncheckedIOException changedMeanwhile) {
                Thread.onSpinWait();
            }
        }
    }
}
