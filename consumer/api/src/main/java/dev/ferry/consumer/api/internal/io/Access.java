package dev.ferry.consumer.api.internal.io;

import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folders that a plan may read and write. Paths are compared with their symbolic links resolved, and by whole names. */
public record Access(@Nullable Path data, List<Path> readable, List<Path> writable) {
    public Access {
        readable = List.copyOf(readable);
        writable = List.copyOf(writable);
    }

    /** The folders in which a table is looked up by its name. */
    public List<Path> tableFolders() {
        return Stream.concat(Stream.ofNullable(data), writable.stream().filter(folder -> !Locations.isRemote(folder)))
                .distinct()
                .toList();
    }

    /** The real path, which need not exist: what is outside is refused alike whether it exists or not. */
    public Path checkRead(Path path) {
        Path real = real(path);
        if (!isUnder(real, tableFolders()) && !isUnder(real, readable) && !isUnder(real, writable)) {
            throw FerryException.notAllowed("the plan reads " + path
                    + (Locations.isRemote(path)
                            ? ", but a plan opens no network address unless --allow-read gives a prefix of it"
                            : ", which leads outside the data folder; permit its folder with --allow-read DIR"));
        }
        return real;
    }

    public boolean hasRemoteFolders() {
        return Locations.anyIsRemote(readable)
                || Locations.anyIsRemote(writable)
                || (data != null && Locations.isRemote(data));
    }

    public boolean canWrite(Path path) {
        return isUnder(real(path), writable);
    }

    /** The path with the links resolved in as much of it as exists. */
    public static Path real(Path path) {
        Path absolute = path.toAbsolutePath();
        try {
            return absolute.toRealPath();
        } catch (IOException missing) {
            Path parent = absolute.getParent();
            if (parent == null) {
                return absolute;
            }
            Path shorter = real(parent).resolve(absolute.getFileName()).normalize();
            // Dropping "missing/.." can uncover a link.
            return Files.exists(shorter) && !shorter.equals(absolute) ? real(shorter) : shorter;
        }
    }

    private static boolean isUnder(Path real, List<Path> folders) {
        return folders.stream().anyMatch(real::startsWith);
    }
}
