package dev.ferry.consumer.api.internal.pages;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.Reasons;
import dev.ferry.plans.types.Type;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Function;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** An open Parquet file, on any file system. It gives the values of one column in one row group at a time. */
public final class PageFile implements AutoCloseable {
    private final Path path;
    private final ParquetFileReader reader;
    private final MessageType schema;

    public PageFile(Path path) {
        this(path, footer(path));
    }

    /** With a footer that has been read, which may list only some of the row groups. */
    public PageFile(Path path, FileMetaData footer) {
        this.path = path;
        try {
            InputFile file = new OfPath(path);
            reader = ParquetFileReader.open(
                    file,
                    new ParquetMetadataConverter().fromParquetMetadata(footer),
                    ParquetReadOptions.builder(new PlainParquetConfiguration())
                            .withCodecFactory(new Codecs())
                            .usePageChecksumVerification()
                            .build(),
                    file.newStream());
        } catch (IOException | RuntimeException e) {
            throw failure(e);
        }
        schema = reader.getFileMetaData().getSchema();
    }

    /** Of a file that is known to be Parquet. */
    public static FileMetaData footer(Path path) {
        try (SeekableByteChannel file = Files.newByteChannel(path)) {
            InputStream bytes = Channels.newInputStream(file);
            long end = file.size() - 2 * Integer.BYTES;
            file.position(end);
            file.position(end - Integer.reverseBytes(new DataInputStream(bytes).readInt()));
            return Util.readFileMetaData(new BufferedInputStream(bytes));
        } catch (IOException | RuntimeException e) {
            throw failure(path, e);
        }
    }

    public int groups() {
        return reader.getRowGroups().size();
    }

    public long rows(int group) {
        return reader.getRowGroups().get(group).getRowCount();
    }

    /** What the values of a top field are decoded as. */
    public Type type(int position) {
        return Nesting.shape(schema.getType(position)).type();
    }

    /** Of a group that has rows. Each call reads the pages anew, since they can be gone through only once. */
    public ColumnValues values(int group, int position, Function<Object, @Nullable Object> convert) throws IOException {
        MessageType column = new MessageType(schema.getName(), schema.getType(position));
        reader.setRequestedSchema(column);
        String writer = Objects.requireNonNullElse(reader.getFileMetaData().getCreatedBy(), "");
        return ColumnValues.of(column, reader.readRowGroup(group), writer, convert);
    }

    public MessageType schema() {
        return schema;
    }

    /** Whole rows of a group that has some, for converters of the caller's own. */
    public <T> RecordReader<T> records(int group, MessageType wanted, RecordMaterializer<T> rows) throws IOException {
        reader.setRequestedSchema(wanted);
        return new ColumnIOFactory(reader.getFileMetaData().getCreatedBy())
                .getColumnIO(wanted, schema)
                .getRecordReader(reader.readRowGroup(group), rows);
    }

    public FerryException failure(Exception cause) {
        return failure(path, cause);
    }

    /** Parquet reports a damaged file with unchecked exceptions of many kinds. */
    public static FerryException failure(Path path, Exception cause) {
        if (cause instanceof FerryException known) {
            return known;
        }
        return IoErrors.reading(
                path,
                cause instanceof IOException io ? io : new IOException(Reasons.of(cause, "it is damaged"), cause));
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private record OfPath(Path path) implements InputFile {
        @Override
        public long getLength() throws IOException {
            return Files.size(path);
        }

        @Override
        public SeekableInputStream newStream() throws IOException {
            SeekableByteChannel channel = Files.newByteChannel(path);
            return new DelegatingSeekableInputStream(Channels.newInputStream(channel)) {
                @Override
                public long getPos() throws IOException {
                    return channel.position();
                }

                @Override
                public void seek(long position) throws IOException {
                    channel.position(position);
                }
            };
        }

        @Override
        public String toString() {
            return "it";
        }
    }
}
