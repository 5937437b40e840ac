package dev.ferry.consumer.api.internal.parquet;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.io.Remembered;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.FileVersion;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** Verifies the checksums that a Parquet file's pages may have. */
public final class PageChecksums {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final Remembered<List<?>, Boolean> VERIFIED = new Remembered<>();

    private PageChecksums() {}

    /** Goes through the columns in the row groups that hold so many first rows. A writer gives all pages one, or none. */
    public static void verify(Footer footer, List<Footer.Column> columns, long rows, Deadline deadline) {
        FileVersion version = footer.version();
        if (columns.isEmpty()) {
            return;
        }
        List<List<Integer>> places = columns.stream()
                .map(column -> List.of(column.firstLeaf(), column.leaves()))
                .toList();
        VERIFIED.get(version, List.of(version, places, rows), () -> {
            try (FileChannel file = FileChannel.open(version.path())) {
                long passed = 0;
                for (RowGroup group : Footer.metadata(version).getRow_groups()) {
                    if (passed >= rows || !verify(file, group, columns, deadline)) {
                        break;
                    }
                    passed += group.getNum_rows();
                }
                return true;
            } catch (IOException e) {
                throw IoErrors.reading(version.path(), e);
            }
        });
    }

    /** False if the pages have none. */
    private static boolean verify(FileChannel file, RowGroup group, List<Footer.Column> columns, Deadline deadline)
            throws IOException {
        for (Footer.Column column : columns) {
            for (int leaf = column.firstLeaf();
                    leaf < column.firstLeaf() + column.leaves() && group.getNum_rows() > 0;
                    leaf++) {
                deadline.check();
                if (!verify(file, group.getColumns().get(leaf).getMeta_data(), column.name())) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean verify(FileChannel file, ColumnMetaData chunk, String column) throws IOException {
        long start =
                chunk.getDictionary_page_offset() > 0 ? chunk.getDictionary_page_offset() : chunk.getData_page_offset();
        BoundedInputStream pages = BoundedInputStream.builder()
                .setInputStream(new BufferedInputStream(Channels.newInputStream(file.position(start))))
                .get();
        byte[] buffer = new byte[BUFFER_BYTES];
        while (pages.getCount() < chunk.getTotal_compressed_size()) {
            boolean first = pages.getCount() == 0;
            PageHeader header;
            try {
                header = Util.readPageHeader(pages);
            } catch (IOException damaged) {
                // The engine meets that too, if it reads this far.
                return true;
            }
            if (first && !header.isSetCrc()) {
                return false;
            }
            CRC32 sum = new CRC32();
            for (int left = header.getCompressed_page_size(); left > 0; left -= buffer.length) {
                sum.update(buffer, 0, pages.readNBytes(buffer, 0, Math.min(left, buffer.length)));
            }
            if (header.isSetCrc() && (int) sum.getValue() != header.getCrc()) {
                throw new IOException(
                        "a page of column " + column + " does not match its checksum, so the file is damaged");
            }
        }
        return true;
    }
}
