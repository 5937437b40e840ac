package dev.ferry.consumer.api.table;

import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.Locations;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/**
 * Where a named table was found.
 *
 * @param label what messages call the table
 * @param path a file, a folder or a glob, which need not be on this machine
 * @param readable gives the real path of any further file, or throws {@code not allowed} if a plan may not read it
 * @param deadline for work that takes long
 */
public record Location(String label, Path path, UnaryOperator<Path> readable, Deadline deadline) {
    /**
     * The real path of a file that the table's metadata names: by a URL, an absolute path, or one that starts at {@link
     * #path}. A percent sign is no escape. Throws {@code not allowed} if a plan may not read it.
     */
    public Path file(String pathOrUrl) {
        Path named = Locations.path(pathOrUrl);
        return readable.apply(named.isAbsolute() ? named : path.resolve(pathOrUrl));
    }
}
