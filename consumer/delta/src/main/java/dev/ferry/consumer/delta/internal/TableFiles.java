package dev.ferry.consumer.delta.internal;

import dev.ferry.consumer.api.table.Location;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The only way by which Delta Kernel reaches a file. Each must be one that a plan may read, and none is written. */
final class TableFiles implements FileIO {
    /** A writer's temporary files come and go under other names. */
    private static final Pattern OF_A_VERSION = Pattern.compile("\\d+\\.(.*\\.)?(json|parquet|crc)");

    private final Location location;
    private final Set<String> opened = ConcurrentHashMap.newKeySet();
    private volatile Path lastOpened;

    TableFiles(Location location) {
        this.location = location;
        lastOpened = location.path();
    }

    Path open(String path) {
        location.deadline().check();
        Path file = location.file(path);
        opened.add(path);
        lastOpened = file;
        return file;
    }

    Set<String> opened() {
        return Set.copyOf(opened);
    }

    /** Kernel reads one file at a time, and often fails without naming it. */
    Path lastOpened() {
        return lastOpened;
    }

    @Override
    public CloseableIterator<FileStatus> listFrom(String first) throws IOException {
        String folder = first.substring(0, first.lastIndexOf('/') + 1);
        List<FileStatus> found = new ArrayList<>();
        try (Stream<Path> entries = Files.list(open(folder))) {
            for (Path entry : entries.sorted().toList()) {
                String name = entry.getFileName().toString();
                if ((folder + name).compareTo(first) >= 0
                        && OF_A_VERSION.matcher(name).matches()) {
                    found.add(status(folder + name, entry));
                }
            }
        }
        return Utils.toCloseableIterator(found.iterator());
    }

    @Override
    public FileStatus getFileStatus(String path) throws IOException {
        return status(path, open(path));
    }

    private static FileStatus status(String path, Path file) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        return FileStatus.of(
                path, attributes.size(), attributes.lastModifiedTime().toMillis());
    }

    @Override
    public String resolvePath(String path) {
        return path;
    }

    @Override
    public InputFile newInputFile(String path, long size) {
        return new InputFile() {
            @Override
            public long length() throws IOException {
                return Files.size(open(path));
            }

            @Override
            public String path() {
                return path;
            }

            @Override
            public SeekableInputStream newStream() throws IOException {
                try {
                    return new OfChannel(Files.newByteChannel(open(path)));
                } catch (NoSuchFileException e) {
                    // Kernel tries again after any other kind, and most tables have no _last_checkpoint.
                    throw (IOException) new FileNotFoundException(path).initCause(e);
                }
            }
        };
    }

    @Override
    public Optional<String> getConf(String key) {
        return Optional.empty();
    }

    @Override
    public boolean mkdirs(String path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public OutputFile newOutputFile(String path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean delete(String path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void copyFileAtomically(String from, String to, boolean overwrite) {
        throw new UnsupportedOperationException();
    }

    private static final class OfChannel extends SeekableInputStream {
        private final SeekableByteChannel channel;
        private final InputStream bytes;

        OfChannel(SeekableByteChannel channel) {
            this.channel = channel;
            bytes = Channels.newInputStream(channel);
        }

        @Override
        public long getPos() throws IOException {
            return channel.position();
        }

        @Override
        public void seek(long position) throws IOException {
            channel.position(position);
        }

        @Override
        public int read() throws IOException {
            return bytes.read();
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            return bytes.read(into, offset, length);
        }

        @Override
        public void readFully(byte[] into, int offset, int length) throws IOException {
            if (readNBytes(into, offset, length) < length) {
                throw new EOFException("it ends too soon");
            }
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
