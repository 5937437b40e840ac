package dev.ferry.consumer.s3;

import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Set;

/** All buckets, each of which is a root. It is not installed, so it is in no other library's way. */
final class S3FileSystem extends FileSystem {
    static final S3FileSystem INSTANCE = new S3FileSystem();

    private final FileSystemProvider provider = new S3Provider();

    private S3FileSystem() {}

    @Override
    public FileSystemProvider provider() {
        return provider;
    }

    /** A relative path. */
    @Override
    public Path getPath(String first, String... more) {
        return S3Path.of("", more.length == 0 ? first : first + "/" + String.join("/", more));
    }

    /** The JDK's matchers look at a path's text alone. */
    @Override
    public PathMatcher getPathMatcher(String pattern) {
        return FileSystems.getDefault().getPathMatcher(pattern);
    }

    @Override
    public String getSeparator() {
        return "/";
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isReadOnly() {
        return true;
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return Set.of("basic");
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return List.of();
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        return List.of();
    }

    @Override
    public void close() {
        throw new UnsupportedOperationException();
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        throw new UnsupportedOperationException();
    }

    @Override
    public WatchService newWatchService() {
        throw new UnsupportedOperationException();
    }
}
