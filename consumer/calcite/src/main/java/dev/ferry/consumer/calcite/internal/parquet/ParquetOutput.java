package dev.ferry.consumer.calcite.internal.parquet;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.pages.Codecs;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes rows as a Parquet file, a row group at a time. */
public final class ParquetOutput {
    private static final long ROW_GROUP_BYTES = 32L << 20;

    private ParquetOutput() {}

    public static void write(Schema schema, RowStream rows, Path file) {
        try {
            writeRows(schema, rows, file);
            if (Type.struct(schema).contains(type -> type.kind().isInterval())) {
                correctIntervals(file);
            }
        } catch (IOException e) {
            throw IoErrors.writing("the result", e);
        }
    }

    /** The library gives an interval column the logical type "always null", and other readers believe it. */
    private static void correctIntervals(Path path) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            long footerEnd = file.length() - Integer.BYTES - ParquetFileWriter.MAGIC.length;
            file.seek(footerEnd);
            byte[] stored = new byte[Integer.reverseBytes(file.readInt())];
            file.seek(footerEnd - stored.length);
            file.readFully(stored);
            FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(stored));
            footer.getSchema().stream()
                    .filter(column -> column.getConverted_type() == ConvertedType.INTERVAL)
                    .forEach(SchemaElement::unsetLogicalType);
            ByteArrayOutputStream corrected = new ByteArrayOutputStream();
            Util.writeFileMetaData(footer, corrected);
            file.setLength(footerEnd - stored.length);
            file.write(corrected.toByteArray());
            file.writeInt(Integer.reverseBytes(corrected.size()));
            file.write(ParquetFileWriter.MAGIC);
        }
    }

    private static void writeRows(Schema schema, RowStream rows, Path file) throws IOException {
        try (ParquetWriter<List<?>> writer = new Builder(file, new Records(Encoding.fields(Type.struct(schema))))
                .withConf(new PlainParquetConfiguration())
                .withCodecFactory(new Codecs())
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withRowGroupSize(ROW_GROUP_BYTES)
                .build()) {
            for (var row = rows.next(); row != null; row = rows.next()) {
                writer.write(Arrays.asList(row));
            }
        }
    }

    private static final class Records extends WriteSupport<List<?>> {
        private final List<Encoding> columns;
        private @Nullable RecordConsumer consumer;

        Records(List<Encoding> columns) {
            this.columns = columns;
        }

        @Override
        public WriteContext init(ParquetConfiguration settings) {
            return context();
        }

        private WriteContext context() {
            return new WriteContext(
                    new MessageType(
                            "schema", columns.stream().map(Encoding::stored).toList()),
                    Map.of());
        }

        @Override
        @Deprecated
        public WriteContext init(Configuration settings) {
            return context();
        }

        @Override
        public void prepareForWrite(RecordConsumer records) {
            consumer = records;
        }

        @Override
        public void write(List<?> row) {
            RecordConsumer records = Objects.requireNonNull(consumer);
            records.startMessage();
            Encoding.writeFields(columns, row, records);
            records.endMessage();
        }
    }

    private static final class Builder extends ParquetWriter.Builder<List<?>, Builder> {
        private final Records records;

        Builder(Path file, Records records) {
            super(new LocalOutputFile(file));
            this.records = records;
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Override
        protected WriteSupport<List<?>> getWriteSupport(ParquetConfiguration settings) {
            return records;
        }

        @Override
        @Deprecated
        protected WriteSupport<List<?>> getWriteSupport(Configuration settings) {
            return records;
        }
    }
}
