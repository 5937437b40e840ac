package dev.ferry.consumer.s3;

import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What is at a key.
 *
 * @param tag an object's ETag without its quotes, which is empty if the store gives none
 */
record Entry(Kind kind, long size, Instant modified, String tag) implements BasicFileAttributes {
    static final Entry FOLDER = new Entry(Kind.FOLDER, 0, Instant.EPOCH, "");
    static final Entry MISSING = new Entry(Kind.MISSING, 0, Instant.EPOCH, "");

    enum Kind {
        OBJECT,
        FOLDER,
        MISSING
    }

    static Entry object(long size, @Nullable Instant modified, @Nullable String eTag) {
        return new Entry(Kind.OBJECT, size, modified == null ? Instant.EPOCH : modified, tag(eTag));
    }

    static String tag(@Nullable String eTag) {
        return eTag == null ? "" : eTag.replace("\"", "");
    }

    @Override
    public FileTime lastModifiedTime() {
        return FileTime.from(modified);
    }

    @Override
    public FileTime lastAccessTime() {
        return lastModifiedTime();
    }

    @Override
    public FileTime creationTime() {
        return lastModifiedTime();
    }

    @Override
    public boolean isRegularFile() {
        return kind == Kind.OBJECT;
    }

    @Override
    public boolean isDirectory() {
        return kind == Kind.FOLDER;
    }

    @Override
    public boolean isSymbolicLink() {
        return false;
    }

    @Override
    public boolean isOther() {
        return false;
    }

    @Override
    public @Nullable Object fileKey() {
        return isRegularFile() ? tag : null;
    }
}
