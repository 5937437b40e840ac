package dev.ferry.consumer.api.spi;

import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;

/** A file as it was at one moment. The path is absolute, and no character in it is a wildcard. */
public record FileVersion(String location, long size, Instant modified, String identity) implements Serializable {
    public static FileVersion of(Path file) throws IOException {
        BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
        return new FileVersion(
                file.toString(), now.size(), now.lastModifiedTime().toInstant(), String.valueOf(now.fileKey()));
    }

    public Path path() {
        return Locations.path(location);
    }

    /** Throws {@code query failed} if the file has been written, replaced or deleted since. */
    public void checkUnchanged() {
        try {
            if (equals(of(path()))) {
                return;
            }
        } catch (IOException gone) {
            // That is a change too.
        }
        throw FerryException.queryFailed(location + " was changed while the query read it; run the query again");
    }
}
