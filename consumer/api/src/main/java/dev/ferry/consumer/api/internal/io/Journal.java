package dev.ferry.consumer.api.internal.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What it takes to undo a change of several files, or of a whole folder. Each of their parents keeps its own old files and a list, so undoing
 * touches no other folder. One mark, in the first folder, says that the whole change was made. The folders are locked.
 */
final class Journal {
    private static final String NAME = ".ferry-undo";
    private static final String LIST = "files";
    private static final String DONE = "done";
    private static final String FOLDER = "folder ";

    private final List<Path> entries;

    /** Where each folder that is replaced waits for the end of the change. */
    private final Map<Path, Path> oldFolders = new HashMap<>();

    private Journal(List<Path> entries) {
        this.entries = entries;
    }

    /** Starts a change that puts each staged file at its target, and deletes the targets that have none. */
    static Journal begin(Map<Path, Optional<Path>> stagedByTarget) throws IOException {
        String id = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Map<Path, List<Path>> targets = stagedByTarget.keySet().stream()
                .collect(Collectors.groupingBy(
                        target -> target.resolveSibling(NAME).resolve(id), TreeMap::new, Collectors.toList()));
        Journal journal = new Journal(List.copyOf(targets.keySet()));
        try {
            for (Map.Entry<Path, List<Path>> entry : targets.entrySet()) {
                journal.keep(Files.createDirectories(entry.getKey()), entry.getValue(), stagedByTarget);
            }
            return journal;
        } catch (IOException e) {
            journal.end();
            throw e;
        }
    }

    private void keep(Path entry, List<Path> targets, Map<Path, Optional<Path>> stagedByTarget) throws IOException {
        Properties list = new Properties();
        for (int i = 0; i < entries.size(); i++) {
            list.setProperty("entry." + i, entries.get(i).toString());
        }
        for (int i = 0; i < targets.size(); i++) {
            Path target = targets.get(i);
            list.setProperty("name." + i, target.getFileName().toString());
            Optional<Path> staged = stagedByTarget.getOrDefault(target, Optional.empty());
            list.setProperty("new." + i, stamp(staged));
            if (Files.exists(target)) {
                list.setProperty("existed." + i, "yes");
                if (staged.filter(Files::isDirectory).isPresent()) {
                    oldFolders.put(target, entry.resolve("old." + i));
                } else {
                    OutputFile.link(entry.resolve("old." + i), target);
                }
            }
        }
        try (OutputStream out = Files.newOutputStream(entry.resolve("unfinished"))) {
            list.store(out, null);
        }
        Files.move(entry.resolve("unfinished"), entry.resolve(LIST), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Tells a file from any other that may be at its path later. A rename keeps it. */
    private static String stamp(Optional<Path> file) throws IOException {
        if (file.filter(Files::isDirectory).isPresent()) {
            try (Stream<Path> tree = Files.walk(file.get())) {
                LongSummaryStatistics sizes = tree.filter(Files::isRegularFile)
                        .mapToLong(part -> part.toFile().length())
                        .summaryStatistics();
                return FOLDER + sizes.getCount() + " " + sizes.getSum();
            } catch (UncheckedIOException e) {
                throw Objects.requireNonNull(e.getCause());
            }
        }
        return file.isPresent() && Files.exists(file.get())
                ? Files.size(file.get()) + " " + Files.getLastModifiedTime(file.get())
                : "none";
    }

    /** No rename replaces a folder that has files, so the old one must go first. */
    void makeRoom(Path target) throws IOException {
        Path old = oldFolders.get(target);
        if (old != null) {
            Files.move(target, old, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    void markDone() throws IOException {
        Files.createFile(entries.get(0).resolve(DONE));
    }

    /** Undoes the change unless it is marked as done, and deletes the journal. */
    void end() throws IOException {
        for (int i = entries.size() - 1; i >= 0; i--) {
            end(entries.get(i));
        }
    }

    static boolean isIn(Path folder) {
        Path journal = folder.resolve(NAME);
        // With NOFOLLOW_LINKS, the usual answer would cost an exception.
        return Files.isDirectory(journal) && !Files.isSymbolicLink(journal);
    }

    /** Ends the changes that killed processes have left in the folder. */
    static void recover(Path folder) {
        if (!isIn(folder)) {
            return;
        }
        try (Stream<Path> left = Files.list(folder.resolve(NAME))) {
            for (Path entry : left.toList()) {
                end(entry);
            }
            deleteIfEmpty(folder.resolve(NAME));
        } catch (IOException e) {
            throw IoErrors.writing("the files that an interrupted change has left in " + folder, e);
        }
    }

    private static void end(Path entry) throws IOException {
        if (!Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        Properties list = new Properties();
        if (Files.exists(entry.resolve(LIST))) {
            try (InputStream in = Files.newInputStream(entry.resolve(LIST))) {
                list.load(in);
            }
        }
        if (Files.exists(entry.resolve(DONE))) {
            for (int i = 1; list.containsKey("entry." + i); i++) {
                if (Files.exists(Path.of(list.getProperty("entry." + i), LIST))) {
                    // That folder has yet to see the mark.
                    return;
                }
            }
        } else if (!list.isEmpty() && !Files.exists(Path.of(list.getProperty("entry.0", ""), DONE))) {
            restore(entry, list);
        }
        Files.deleteIfExists(entry.resolve(LIST));
        ClaimedFolder.delete(entry);
        deleteIfEmpty(Objects.requireNonNull(entry.getParent()));
    }

    /** A file that someone else has put in a target's place since is left there. */
    private static void restore(Path entry, Properties list) throws IOException {
        Path journal = Objects.requireNonNull(entry.getParent());
        for (int i = 0; list.containsKey("name." + i); i++) {
            Path target = journal.resolveSibling(list.getProperty("name." + i));
            Path old = entry.resolve("old." + i);
            if (!Objects.equals(target.getParent(), journal.getParent())) {
                continue;
            }
            String stamp = list.getProperty("new." + i, "");
            boolean isNew = stamp(Optional.of(target)).equals(stamp);
            boolean hasOld = Files.exists(old, LinkOption.NOFOLLOW_LINKS);
            if (!hasOld && list.containsKey("existed." + i)) {
                continue;
            }
            if (stamp.startsWith(FOLDER)) {
                if (isNew) {
                    Files.move(target, entry.resolve("undone." + i), StandardCopyOption.ATOMIC_MOVE);
                }
                if (hasOld) {
                    // What has taken its place since may hold only some of the rows.
                    Path beside = target.resolveSibling(target.getFileName() + "-before-" + entry.getFileName());
                    Files.move(old, Files.exists(target) ? beside : target, StandardCopyOption.ATOMIC_MOVE);
                }
            } else if (isNew && hasOld) {
                Files.move(old, target, StandardCopyOption.ATOMIC_MOVE);
            } else if (isNew) {
                Files.deleteIfExists(target);
            }
        }
    }

    private static void deleteIfEmpty(Path folder) throws IOException {
        try {
            Files.deleteIfExists(folder);
        } catch (DirectoryNotEmptyException holdsAnotherChange) {
            // That one's end deletes it.
        }
    }
}
