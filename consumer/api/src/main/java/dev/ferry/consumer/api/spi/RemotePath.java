package dev.ferry.consumer.api.spi;

import java.io.IOException;
import java.nio.file.Path;

/**
 * An object or a folder in a {@link RemoteStore}. {@link java.nio.file.Files} can read and list it. Its text is its URL,
 * and its file key changes with its bytes.
 *
 * <p>Only what is missing is an {@link IOException}. Any other failure is a {@code FerryException}, or {@code Files.exists}
 * would take it for an answer. So is a read of an object that is no longer what the path knows of it.
 */
public interface RemotePath extends Path {
    /** The same path, which stands for the object with this size and file key. */
    RemotePath fixedTo(long size, String identity);

    /** The same path, which knows what is there now and does not ask again. */
    RemotePath lookedUp();

    /** The same folder, whose paths answer from one listing of all that is below it. */
    RemotePath listed();

    /** Fetches just these bytes, all of which the object has. */
    void read(long position, byte[] into, int offset, int length) throws IOException;

    /** Puts a local file here, whole or not at all. */
    void upload(Path file) throws IOException;
}
