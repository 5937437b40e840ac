package dev.ferry.consumer.s3;

import dev.ferry.consumer.api.spi.RemotePath;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** A bucket and a key, cut at its slashes. What a path knows of the store does not bear on its equality. */
final class S3Path implements RemotePath {
    /** S3 takes these as letters, but some stores and proxies follow them, even after decoding once more. */
    private static final Pattern DOTS = Pattern.compile("(?i)(^|[/\\\\]|%2f|%5c)(\\.|%2e){1,2}($|[/\\\\]|%2f|%5c)");

    /** Empty in a relative path. */
    private final String bucket;

    private final List<String> names;
    private final @Nullable Entry known;

    /** Soft, as a session keeps the paths of all that it has read. */
    private final @Nullable SoftReference<Listing> listing;

    private S3Path(String bucket, List<String> names, @Nullable Entry known, @Nullable SoftReference<Listing> listing) {
        this.bucket = bucket;
        this.names = List.copyOf(names);
        this.known = known;
        this.listing = listing;
    }

    static S3Path of(String bucket, String key) {
        return new S3Path(bucket, key.isEmpty() ? List.of() : List.of(key.split("/")), null, null);
    }

    String bucket() {
        return bucket;
    }

    /** The key for a request, which cannot lead out of the path's folders. */
    String key() {
        String key = String.join("/", names);
        if (DOTS.matcher(key).find()) {
            throw FerryException.notAllowed(
                    this + " has . or .. among its folders, which stores take in different ways; name it without them");
        }
        return key;
    }

    /** What the keys in this folder start with. */
    String prefix() {
        return names.isEmpty() ? "" : key() + "/";
    }

    S3Path knownAs(Entry entry) {
        return new S3Path(bucket, names, entry, listing);
    }

    private S3Path with(List<String> other) {
        return new S3Path(bucket, other, null, listing);
    }

    private S3Path below(Stream<String> more) {
        return with(Stream.concat(names.stream(), more).toList());
    }

    private @Nullable Listing covering() {
        Listing all = listing == null ? null : listing.get();
        return all != null && (String.join("/", names) + "/").startsWith(all.prefix()) ? all : null;
    }

    private Entry entry() {
        if (known != null) {
            return known;
        }
        if (names.isEmpty()) {
            return Entry.FOLDER;
        }
        Listing all = covering();
        return all != null ? all.at(String.join("/", names)) : Lookups.entry(this);
    }

    Entry attributes() throws NoSuchFileException {
        Entry entry = entry();
        if (entry.kind() == Entry.Kind.MISSING) {
            throw new NoSuchFileException(toString());
        }
        return entry;
    }

    Entry object() throws IOException {
        Entry entry = attributes();
        if (entry.isDirectory()) {
            throw new FileSystemException(toString(), null, "it is a folder");
        }
        return entry;
    }

    List<Path> children() throws IOException {
        Listing all = Objects.requireNonNullElseGet(covering(), () -> Lookups.list(this, false));
        if (all.objects().isEmpty()) {
            attributes();
        }
        return all.children(names.isEmpty() ? "" : String.join("/", names) + "/").stream()
                .<Path>map(child -> below(Stream.of(child.getKey())).knownAs(child.getValue()))
                .toList();
    }

    @Override
    public RemotePath fixedTo(long size, String identity) {
        return knownAs(Entry.object(size, null, identity));
    }

    @Override
    public RemotePath lookedUp() {
        return knownAs(entry());
    }

    @Override
    public RemotePath listed() {
        return new S3Path(bucket, names, Entry.FOLDER, new SoftReference<>(Lookups.list(this, true)));
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) throws IOException {
        new ObjectBytes(this, object()).read(position, into, offset, length);
    }

    @Override
    public void upload(Path file) throws IOException {
        Uploads.put(file, this);
    }

    @Override
    public FileSystem getFileSystem() {
        return S3FileSystem.INSTANCE;
    }

    @Override
    public boolean isAbsolute() {
        return !bucket.isEmpty();
    }

    @Override
    public @Nullable Path getRoot() {
        return isAbsolute() ? with(List.of()) : null;
    }

    @Override
    public Path getFileName() {
        return names.isEmpty() ? of("", bucket) : getName(names.size() - 1);
    }

    @Override
    public @Nullable Path getParent() {
        return names.size() > (isAbsolute() ? 0 : 1) ? with(names.subList(0, names.size() - 1)) : null;
    }

    @Override
    public int getNameCount() {
        return names.size();
    }

    @Override
    public Path getName(int index) {
        return subpath(index, index + 1);
    }

    @Override
    public Path subpath(int start, int end) {
        return new S3Path("", names.subList(start, end), null, null);
    }

    @Override
    public boolean startsWith(Path other) {
        return other instanceof S3Path start
                && start.bucket.equals(bucket)
                && start.names.size() <= names.size()
                && start.names.equals(names.subList(0, start.names.size()));
    }

    @Override
    public boolean endsWith(Path other) {
        return equals(other)
                || (other instanceof S3Path end
                        && end.names.size() <= names.size()
                        && end.equals(subpath(names.size() - end.names.size(), names.size())));
    }

    /** A dot is a letter of a key. */
    @Override
    public Path normalize() {
        return this;
    }

    /** A relative path may be a local one. */
    @Override
    public Path resolve(Path other) {
        if (other.isAbsolute()) {
            return other;
        }
        List<String> more = new ArrayList<>();
        other.forEach(name -> more.add(name.toString()));
        return below(more.stream().filter(name -> !name.equals(".")));
    }

    @Override
    public Path relativize(Path other) {
        if (!other.startsWith(this)) {
            throw new IllegalArgumentException(other + " is not under " + this);
        }
        return other.subpath(names.size(), other.getNameCount());
    }

    @Override
    public URI toUri() {
        return URI.create("s3://" + bucket + "/" + SdkHttpUtils.urlEncodeIgnoreSlashes(key()));
    }

    @Override
    public Path toAbsolutePath() {
        return this;
    }

    /** There are no links, so access is checked without a request. */
    @Override
    public Path toRealPath(LinkOption... options) {
        key();
        return this;
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int compareTo(Path other) {
        return toString().compareTo(other.toString());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof S3Path path && path.bucket.equals(bucket) && path.names.equals(names);
    }

    @Override
    public int hashCode() {
        return Objects.hash(bucket, names);
    }

    @Override
    public String toString() {
        return (isAbsolute() ? "s3://" + bucket + (names.isEmpty() ? "" : "/") : "") + String.join("/", names);
    }
}
