package dev.ferry.consumer.api.spi;

/** A file system that URLs name. Stores are found by {@link java.util.ServiceLoader}, when the first URL is met. */
public interface RemoteStore {
    /** Whether it has the URLs of this scheme, which is in lower case. */
    boolean has(String scheme);

    /** Takes every character as itself, and opens no connection. */
    RemotePath path(String url);
}
