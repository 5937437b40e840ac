package dev.ferry.consumer.delta.internal;

import dev.ferry.consumer.api.internal.pages.PageFile;
import io.delta.kernel.defaults.engine.DefaultParquetHandler;
import io.delta.kernel.defaults.internal.parquet.ParquetFileReader.BatchReadSupport;
import io.delta.kernel.defaults.internal.parquet.ParquetFileReader.RowRecordCollector;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.api.InitContext;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Feeds Kernel's converters from Ferry's reader of Parquet pages. Kernel's own reader would need Hadoop's runtime. */
final class Checkpoints extends DefaultParquetHandler {
    private static final int BATCH_ROWS = 1024;

    private final TableFiles files;

    Checkpoints(TableFiles files) {
        super(files);
        this.files = files;
    }

    @Override
    public CloseableIterator<FileReadResult> readParquetFiles(
            CloseableIterator<FileStatus> parts, StructType columns, Optional<Predicate> mayBeIgnored) {
        return parts.flatMap(part -> new Batches(part.getPath(), new PageFile(files.open(part.getPath())), columns));
    }

    private static final class Batches implements CloseableIterator<FileReadResult> {
        private final String path;
        private final PageFile file;
        private final MessageType wanted;
        private final RowRecordCollector rows;
        private @Nullable RecordReader<Object> group;
        private int nextGroup;
        private long left;

        Batches(String path, PageFile file, StructType columns) {
            this.path = path;
            this.file = file;
            wanted = new BatchReadSupport(BATCH_ROWS, columns)
                    .init(new InitContext(new PlainParquetConfiguration(), Map.of(), file.schema()))
                    .getRequestedSchema();
            rows = new RowRecordCollector(BATCH_ROWS, columns, file.schema());
        }

        @Override
        public boolean hasNext() {
            while (left == 0 && nextGroup < file.groups()) {
                left = file.rows(nextGroup++);
                group = null;
            }
            return left > 0;
        }

        @Override
        public FileReadResult next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            try {
                group = group != null ? group : file.records(nextGroup - 1, wanted, rows);
                int size = (int) Math.min(left, BATCH_ROWS);
                for (int i = 0; i < size; i++) {
                    group.read();
                    rows.finalizeCurrentRow(-1);
                }
                left -= size;
                return new FileReadResult(rows.getDataAsColumnarBatch(size), path);
            } catch (IOException | RuntimeException e) {
                throw file.failure(e);
            }
        }

        @Override
        public void close() {
            file.close();
        }
    }
}
