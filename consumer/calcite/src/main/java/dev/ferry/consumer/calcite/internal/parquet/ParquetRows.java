package dev.ferry.consumer.calcite.internal.parquet;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.tables.IoErrors;
import dev.ferry.consumer.calcite.internal.value.Lossless;
import dev.ferry.consumer.calcite.internal.value.RowSource;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file. It reads a row group at a time, and only the columns that are asked for. */
public final class ParquetRows implements RowSource {
    private static final int MICROSECONDS = 6;

    private final Path path;
    private final long rowCount;
    private final List<MessageType> columns = new ArrayList<>();
    private final List<Function<Object, @Nullable Object>> converters = new ArrayList<>();

    public ParquetRows(String label, Path path, Schema wanted) {
        this.path = path;
        MessageType stored;
        try (ParquetFileReader file = open(path)) {
            stored = file.getFileMetaData().getSchema();
            rowCount = file.getRecordCount();
        } catch (IOException | RuntimeException e) {
            throw failure(path, e);
        }
        for (int position : Columns.bind(label, wanted.names(), names(stored))) {
            converters.add(Lossless.converter(
                    label,
                    wanted.field(columns.size()),
                    Nesting.shape(stored.getType(position)).type()));
            columns.add(new MessageType(stored.getName(), stored.getType(position)));
        }
    }

    public static Schema schema(Path path) {
        try (ParquetFileReader file = open(path)) {
            MessageType stored = file.getFileMetaData().getSchema();
            return Schema.of(
                    names(stored),
                    stored.getFields().stream()
                            .map(field -> widened(Nesting.shape(field).type()))
                            .toList());
        } catch (IOException | RuntimeException e) {
            throw failure(path, e);
        }
    }

    /** As every engine reports them: times to at least microseconds, and a column of nulls as text. */
    private static Type widened(Type type) {
        if (type.kind().hasSubseconds()) {
            return Type.of(type.kind(), Math.max(type.precision(), MICROSECONDS));
        }
        return type.is(Kind.UNBOUND)
                ? Type.STRING
                : type.withChildren(
                        type.children().stream().map(ParquetRows::widened).toList());
    }

    private static List<String> names(MessageType stored) {
        return stored.getFields().stream()
                .map(org.apache.parquet.schema.Type::getName)
                .toList();
    }

    private static ParquetFileReader open(Path path) throws IOException {
        LocalInputFile file = new LocalInputFile(path) {
            @Override
            public String toString() {
                return "it";
            }
        };
        return ParquetFileReader.open(
                file,
                ParquetReadOptions.builder(new PlainParquetConfiguration())
                        .withCodecFactory(new Codecs())
                        .build());
    }

    /** Parquet reports a damaged file with unchecked exceptions of many kinds. */
    private static FerryException failure(Path path, Exception cause) {
        if (cause instanceof FerryException known) {
            return known;
        }
        return IoErrors.reading(
                path, cause instanceof IOException io ? io : new IOException(cause.getMessage(), cause));
    }

    @Override
    public double estimatedRows() {
        return (double) rowCount;
    }

    @Override
    public RowStream scan(int[] wanted) {
        try {
            return new Scan(open(path), wanted);
        } catch (IOException | RuntimeException e) {
            throw failure(path, e);
        }
    }

    private final class Scan implements RowStream {
        private final ParquetFileReader file;
        private final int[] wanted;
        private final ColumnValues[] values;
        private int nextGroup;
        private long left;

        Scan(ParquetFileReader file, int[] wanted) {
            this.file = file;
            this.wanted = wanted;
            this.values = new ColumnValues[wanted.length];
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            try {
                while (left == 0) {
                    if (nextGroup == file.getRowGroups().size()) {
                        return null;
                    }
                    openGroup(nextGroup++);
                }
                left--;
                @Nullable Object[] row = new Object[values.length];
                for (int i = 0; i < row.length; i++) {
                    row[i] = values[i].next();
                }
                return row;
            } catch (IOException | RuntimeException e) {
                throw failure(path, e);
            }
        }

        private void openGroup(int group) throws IOException {
            left = file.getRowGroups().get(group).getRowCount();
            String writer = Objects.requireNonNullElse(file.getFileMetaData().getCreatedBy(), "");
            // One column at a time, since a plan may read a stored column twice and pages can be read only once.
            for (int i = 0; i < wanted.length && left > 0; i++) {
                MessageType column = columns.get(wanted[i]);
                file.setRequestedSchema(column);
                PageReadStore pages = file.readRowGroup(group);
                values[i] = ColumnValues.of(column, pages, writer, converters.get(wanted[i]));
            }
        }

        @Override
        public void close() {
            try {
                file.close();
            } catch (IOException e) {
                throw failure(path, e);
            }
        }
    }
}
