package dev.ferry.consumer.api.spi;

import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A file as it was at one moment. The path is absolute, and no character in it is a wildcard. */
public record FileVersion(String location, long size, Instant modified, String identity) implements Serializable {
    public static FileVersion of(Path file) throws IOException {
        BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
        // An object's key tells its bytes, and a store gives its time with more digits in one answer than in another.
        Instant modified = Locations.isRemote(file)
                ? Instant.EPOCH
                : now.lastModifiedTime().toInstant();
        return new FileVersion(file.toString(), now.size(), modified, String.valueOf(now.fileKey()));
    }

    /** Reading an object through it fails if that has changed. */
    public Path path() {
        Path path = Locations.path(location);
        return path instanceof RemotePath object ? object.fixedTo(size, identity) : path;
    }

    /** Throws {@code query failed} if the file has been written, replaced or deleted since. */
    public void checkUnchanged() {
        try {
            if (equals(of(Locations.path(location)))) {
                return;
            }
        } catch (IOException gone) {
            // That is a change too.
        }
        throw changed();
    }

    /** Written out, since a new JVM takes milliseconds to link a record's own. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileVersion file
                && location.equals(file.location)
                && size == file.size
                && modified.equals(file.modified)
                && identity.equals(file.identity);
    }

    @Override
    public int hashCode() {
        return 31 * location.hashCode() + modified.hashCode();
    }

    public FerryException changed() {
        return FerryException.queryFailed(location + " was changed while the query read it; run the query again");
    }
}
