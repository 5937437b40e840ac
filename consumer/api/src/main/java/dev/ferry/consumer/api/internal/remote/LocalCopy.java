package dev.ferry.consumer.api.internal.remote;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.parquet.Footer;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.spi.RemotePath;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/**
 * A sparse file with some columns of some row groups of a remote one, at the offsets that they have there. Its footer has
 * the whole schema, and names only those row groups.
 */
final class LocalCopy {
    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);
    private static final int MAX_RANGE_BYTES = 4 << 20;

    /** Two chunks are one request if the bytes between them add at most this share to the second. */
    private static final int GAP_SHARE = 8;

    private final FileVersion source;
    private final BitSet groups;
    private final Path path;
    private final BitSet leaves = new BitSet();

    /** Bytes to fetch. */
    record Range(LocalCopy copy, long start, long end) {
        Range fetch() {
            byte[] bytes = new byte[(int) (end - start)];
            Path remote = copy.source.path();
            try {
                ((RemotePath) remote).read(start, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw IoErrors.reading(remote, e);
            }
            copy.write(start, bytes);
            return this;
        }
    }

    LocalCopy(FileVersion source, BitSet groups, Path path) {
        this.source = source;
        this.groups = groups;
        this.path = path;
    }

    FileVersion source() {
        return source;
    }

    Path path() {
        return path;
    }

    void want(Footer.Column column) {
        leaves.set(column.firstLeaf(), column.firstLeaf() + column.leaves());
    }

    /** Makes the file with its footer, and tells what it still lacks. */
    List<Range> create() {
        FileMetaData file = Footer.metadata(source);
        file.setRow_groups(groups.stream().mapToObj(file.getRow_groups()::get).toList());
        file.setNum_rows(
                file.getRow_groups().stream().mapToLong(RowGroup::getNum_rows).sum());
        List<Range> chunks = new ArrayList<>();
        for (RowGroup group : file.getRow_groups()) {
            leaves.stream().forEach(leaf -> chunks.add(range(group, leaf)));
            group.getColumns().forEach(LocalCopy::forgetIndexes);
        }
        try {
            Files.write(path, MAGIC, StandardOpenOption.CREATE_NEW, StandardOpenOption.SPARSE);
            write(groups.isEmpty() ? MAGIC.length : source.size(), footer(file));
        } catch (IOException e) {
            throw unwritable(e);
        }
        return requests(chunks);
    }

    private Range range(RowGroup group, int leaf) {
        ColumnMetaData chunk =
                leaf < group.getColumnsSize() ? group.getColumns().get(leaf).getMeta_data() : null;
        if (chunk != null) {
            long start = chunk.getDictionary_page_offset() > 0
                    ? Math.min(chunk.getDictionary_page_offset(), chunk.getData_page_offset())
                    : chunk.getData_page_offset();
            long length = chunk.getTotal_compressed_size();
            if (start >= MAGIC.length && length >= 0 && length <= source.size() - start) {
                return new Range(this, start, start + length);
            }
        }
        throw Footer.damaged(source, null);
    }

    /** They are not fetched, and a Bloom filter of zeros would rule out every value. */
    private static void forgetIndexes(ColumnChunk chunk) {
        chunk.unsetColumn_index_offset();
        chunk.unsetColumn_index_length();
        chunk.unsetOffset_index_offset();
        chunk.unsetOffset_index_length();
        if (chunk.isSetMeta_data()) {
            chunk.getMeta_data().unsetBloom_filter_offset();
            chunk.getMeta_data().unsetBloom_filter_length();
        }
    }

    private static byte[] footer(FileMetaData file) throws IOException {
        // What a newer writer has added to a union is read as nothing, which cannot be written.
        file.getSchema().stream()
                .filter(field ->
                        field.isSetLogicalType() && !field.getLogicalType().isSet())
                .forEach(field -> field.unsetLogicalType());
        if (file.isSetColumn_orders() && file.getColumn_orders().stream().anyMatch(order -> !order.isSet())) {
            file.unsetColumn_orders();
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Util.writeFileMetaData(file, bytes);
        bytes.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(bytes.size())
                .array());
        bytes.write(MAGIC);
        return bytes.toByteArray();
    }

    private List<Range> requests(List<Range> chunks) {
        chunks.sort(Comparator.comparingLong(Range::start));
        List<Range> requests = new ArrayList<>();
        for (int next = 0; next < chunks.size(); ) {
            long start = chunks.get(next).start;
            long end = chunks.get(next++).end;
            while (next < chunks.size()
                    && chunks.get(next).start - end <= (chunks.get(next).end - chunks.get(next).start) / GAP_SHARE) {
                end = Math.max(end, chunks.get(next++).end);
            }
            for (; start < end; start += MAX_RANGE_BYTES) {
                requests.add(new Range(this, start, Math.min(end, start + MAX_RANGE_BYTES)));
            }
        }
        return requests;
    }

    private void write(long position, byte[] bytes) {
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
            ByteBuffer rest = ByteBuffer.wrap(bytes);
            while (rest.hasRemaining()) {
                file.write(rest, position + rest.position());
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private RuntimeException unwritable(IOException e) {
        return IoErrors.writing("a temporary copy of " + source.location(), e);
    }

    /** Of the copy, once it is whole. */
    Footer footer() {
        try {
            return Footer.of(FileVersion.of(path));
        } catch (IOException e) {
            throw IoErrors.reading(path, e);
        }
    }
}
