package dev.ferry.consumer.api.spi;

import java.nio.file.Path;

/**
 * A file system that URLs name. Stores are found by {@link java.util.ServiceLoader}, when the first URL is met.
 *
 * <p>The text of a store's path is its URL. The file key of an object changes with its bytes, and moving a local file to
 * such a path puts it there whole or not at all.
 */
public interface RemoteStore {
    /** Whether it has the URLs of this scheme, which is in lower case. */
    boolean has(String scheme);

    /** Takes every character as itself, and opens no connection. */
    Path path(String url);
}
