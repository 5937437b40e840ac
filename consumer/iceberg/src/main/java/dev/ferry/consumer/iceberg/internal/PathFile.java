package dev.ferry.consumer.iceberg.internal;

import dev.ferry.consumer.api.internal.io.IoErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.SeekableInputStream;

/** A file on any file system, as the library reads it. */
record PathFile(Path path) implements InputFile {
    @Override
    public long getLength() {
        try {
            return Files.size(path);
        } catch (IOException e) {
            throw IoErrors.reading(path, e);
        }
    }

    @Override
    public SeekableInputStream newStream() {
        try {
            return new ChannelStream(Files.newByteChannel(path));
        } catch (IOException e) {
            throw IoErrors.reading(path, e);
        }
    }

    @Override
    public String location() {
        return path.toString();
    }

    @Override
    public boolean exists() {
        return Files.exists(path);
    }

    private static final class ChannelStream extends SeekableInputStream {
        private final SeekableByteChannel channel;
        private final InputStream bytes;

        ChannelStream(SeekableByteChannel channel) {
            this.channel = channel;
            this.bytes = Channels.newInputStream(channel);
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
        public void close() throws IOException {
            channel.close();
        }
    }
}
