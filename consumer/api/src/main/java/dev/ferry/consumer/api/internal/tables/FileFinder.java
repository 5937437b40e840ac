package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.internal.io.FolderLocks;
import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.consumer.api.spi.RemotePath;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the files behind a path, in the order of their names. */
final class FileFinder {

    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    private FileFinder() {}

    /**
     * A file, the data files of a folder or, where nothing has that very name, the matches of a glob. A lake
     * table is not gone through: the folder of its log stands for its files.
     *
     * @param real gives a file's real path, or refuses it
     */
    static List<DataFile> find(Path path, UnaryOperator<Path> real, Deadline deadline) {
        Path absolute = path.toAbsolutePath();
        Path base = base(absolute);
        if (settle(Stream.of(base, Access.real(base).getParent()), deadline)) {
            return find(path, real, deadline);
        }
        String identity = identity(base);
        boolean folder = Files.isDirectory(absolute);
        Optional<LakeFolders.Format> lake = folder ? LakeFolders.formatOf(absolute) : Optional.empty();
        if (lake.isPresent()) {
            return List.of(new DataFile(real.apply(lake.get().log(absolute))));
        }
        List<Path> files = folder
                ? walk(absolute, Integer.MAX_VALUE, file -> !FileFormats.isNoData(file))
                : Files.exists(absolute) ? List.of(absolute) : glob(absolute);
        if (settle(files.stream().map(Path::getParent), deadline) || !identity.equals(identity(base))) {
            return find(path, real, deadline);
        }
        return files.stream()
                .map(file -> DataFile.below(base, file, folder).at(real.apply(file)))
                .toList();
    }

    /** Whether a change was half done in any of them. */
    private static boolean settle(Stream<@Nullable Path> folders, Deadline deadline) {
        return folders.distinct().anyMatch(folder -> folder != null && FolderLocks.settle(folder, deadline));
    }

    /** Partitioned output puts another folder in the place of one, which may happen while that is listed. */
    private static String identity(Path base) {
        try {
            return !Locations.isRemote(base) && Files.isDirectory(base)
                    ? FileVersion.of(base).identity()
                    : "";
        } catch (IOException gone) {
            return "";
        }
    }

    /** The longest start of a glob that exists, and so is no pattern. */
    static Path base(Path glob) {
        Path base = glob.toAbsolutePath();
        // In a store, that could leave what the user may look at.
        while ((!Locations.isRemote(base) || WILDCARD.matcher(base.toString()).find())
                && !Files.exists(base)
                && base.getParent() != null) {
            base = base.getParent();
        }
        return base;
    }

    private static List<Path> glob(Path absolute) {
        Path base = base(absolute);
        Path pattern = absolute.subpath(base.getNameCount(), absolute.getNameCount());
        if (!WILDCARD.matcher(pattern.toString()).find()) {
            return List.of();
        }
        try {
            // As in shells, "**/" stands for no folder too.
            String text = pattern.toString().contains("{")
                    ? pattern.toString()
                    : pattern.toString().replace("**/", "{**/,}");
            PathMatcher matcher = absolute.getFileSystem().getPathMatcher("glob:" + text);
            int depth = text.contains("**") ? Integer.MAX_VALUE : pattern.getNameCount();
            return walk(base, depth, file -> matcher.matches(base.relativize(file)));
        } catch (PatternSyntaxException e) {
            throw FerryException.missingInput(absolute + " is neither a file nor a glob: " + e.getDescription());
        }
    }

    static List<Path> entries(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw IoErrors.reading(folder, e);
        }
    }

    private static List<Path> walk(Path folder, int depth, Predicate<Path> wanted) {
        Path top = depth > 1 && folder instanceof RemotePath remote ? remote.listed() : folder;
        try (Stream<Path> files = Files.walk(top, depth, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> !Files.isDirectory(file) && !isHidden(folder.relativize(file)))
                    .filter(wanted)
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw IoErrors.reading(folder, e);
        } catch (UncheckedIOException e) {
            throw IoErrors.reading(folder, Objects.requireNonNull(e.getCause()));
        }
    }

    /** Writers keep their unfinished files and their markers under such names. */
    private static boolean isHidden(Path relative) {
        for (Path part : relative) {
            if (part.toString().startsWith(".")
                    || (part.toString().startsWith("_") && !part.toString().contains("="))) {
                return true;
            }
        }
        return false;
    }
}
