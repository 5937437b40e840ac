package dev.ferry.consumer.calcite.internal.parquet;

import dev.ferry.consumer.api.internal.pages.Leaves;
import dev.ferry.consumer.api.internal.pages.PageFile;
import dev.ferry.consumer.api.internal.pages.RowGroups;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Vector;
import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** A Parquet file as one read sees it. Each row group is a part, unless its statistics show that no row is wanted. */
public final class ParquetScan {
    private final Input.Parquet input;
    private final Input.Parquet.File source;
    private final Schema columns;

    private final Path path;

    public ParquetScan(Input.Parquet input, Input.Parquet.File source, Schema columns) {
        this.input = input;
        this.source = source;
        this.columns = columns;

        path = source.version().path();
        for (int i = 0; i < columns.size(); i++) {
            Conversion unused =
                    new Conversion(input, columns, i, input.columns().get(i).type());
        }
    }

    public long rows() {
        return source.rows();
    }

    /** Rows that fail the condition may be left out. A part opens the file when its first batch is asked for. */
    public List<BatchStream> parts(int[] wanted, Condition condition) {
        try {
            FileMetaData footer = PageFile.footer(path);
            MessageType schema = new ParquetMetadataConverter()
                    .fromParquetMetadata(only(footer, List.of()))
                    .getFileMetaData()
                    .getSchema();
            int[] firstLeaves = new int[schema.getFieldCount() + 1];
            for (int i = 0; i < schema.getFieldCount(); i++) {
                firstLeaves[i + 1] = firstLeaves[i] + leaves(schema.getType(i));
            }
            List<Integer> positions =
                    input.columns().stream().map(Input.Parquet.Column::position).toList();
            return RowGroups.matching(footer, positions, condition).stream()
                    .mapToObj(
                            index -> only(footer, List.of(footer.getRow_groups().get(index))))
                    .map(group -> new GroupScan(group, schema, firstLeaves, wanted).converted())
                    .toList();
        } catch (IOException | RuntimeException e) {
            throw PageFile.failure(path, e);
        }
    }

    private static FileMetaData only(FileMetaData footer, List<RowGroup> groups) {
        return new FileMetaData(footer.getVersion(), footer.getSchema(), footer.getNum_rows(), groups)
                .setCreated_by(footer.getCreated_by());
    }

    private static int leaves(org.apache.parquet.schema.Type field) {
        return field.isPrimitive()
                ? 1
                : field.asGroupType().getFields().stream()
                        .mapToInt(ParquetScan::leaves)
                        .sum();
    }

    /** One row group. A batch lies within one page of each column. */
    private final class GroupScan implements BatchStream {
        private final FileMetaData footer;
        private final MessageType schema;
        private final int[] firstLeaves;
        private final int[] wanted;
        private final List<ChunkReader> readers = new ArrayList<>();
        private final Map<Integer, Conversion> conversions = new HashMap<>();
        private @Nullable SeekableByteChannel file;
        private long left;

        /** A reader that has failed is in no state to be asked again. */
        private @Nullable FerryException failure;

        /** The footer has no other group. */
        GroupScan(FileMetaData footer, MessageType schema, int[] firstLeaves, int[] wanted) {
            this.footer = footer;
            this.schema = schema;
            this.firstLeaves = firstLeaves;
            this.wanted = wanted;
            left = footer.getRow_groups().get(0).getNum_rows();
        }

        /** A conversion that can fail is made for every row, whatever a filter or a join drops. */
        BatchStream converted() {
            return compute(stored -> {
                Batch batch = new Batch(stored.size(), wanted.length, (column, rows) -> {
                    Column values = stored.column(column, rows);
                    Conversion conversion = conversions.get(column);
                    return conversion == null
                            ? values
                            : conversion.apply(values, rows == null ? stored.size() : rows.length);
                });
                for (int i = 0; i < wanted.length; i++) {
                    Conversion conversion = conversions.get(i);
                    if (conversion != null && conversion.canFail()) {
                        batch.column(i);
                    }
                }
                return batch;
            });
        }

        @Override
        public @Nullable Batch next() {
            if (left <= 0) {
                return null;
            }
            try {
                for (int i = readers.size(); i < wanted.length; i++) {
                    readers.add(reader(i));
                }
                int size = (int) Math.min(left, Vector.rowsFor(wanted.length));
                for (ChunkReader reader : readers) {
                    size = Math.min(size, reader.available());
                }
                left -= size;
                List<ChunkReader.Slice> slices = new ArrayList<>();
                for (ChunkReader reader : readers) {
                    slices.add(reader.next(size));
                }
                return new Batch(size, wanted.length, (column, rows) -> load(slices.get(column), rows));
            } catch (IOException | RuntimeException e) {
                throw PageFile.failure(path, e);
            }
        }

        private Column load(ChunkReader.Slice slice, int @Nullable [] rows) {
            if (failure == null) {
                try {
                    return slice.load(rows);

                } catch (IOException | RuntimeException e) {
                    failure = PageFile.failure(path, e);
                }
            }
            throw failure;
        }

        private ChunkReader reader(int slot) throws IOException {
            int column = wanted[slot];
            int position = input.columns().get(column).position();
            if (position == Columns.ABSENT) {
                return size -> rows -> rows == null
                        ? Column.constant(source.constants().get(column), size)
                        : Column.constant(source.constants().get(column), size).take(rows);
            }
            org.apache.parquet.schema.Type field = schema.getType(position);
            ColumnMetaData chunk = footer.getRow_groups()
                    .get(0)
                    .getColumns()
                    .get(firstLeaves[position])
                    .getMeta_data();
            if (FlatChunk.reads(field, chunk)) {
                Type stored = Leaves.of(field.asPrimitiveType()).type();
                conversions.put(slot, new Conversion(input, columns, column, stored));
                file = file == null ? Files.newByteChannel(path) : file;
                return new FlatChunk(file, field.asPrimitiveType(), chunk);
            }
            try (PageFile pages = new PageFile(path, footer)) {
                conversions.put(slot, new Conversion(input, columns, column, pages.type(position)));
                return ChunkReader.of(pages.values(0, position, value -> value));
            }
        }

        @Override
        public void close() {
            readers.clear();
            left = 0;
            try {
                if (file != null) {
                    file.close();
                }
            } catch (IOException e) {
                throw PageFile.failure(path, e);
            }
        }
    }
}
