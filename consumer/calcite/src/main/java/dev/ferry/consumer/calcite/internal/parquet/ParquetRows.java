package dev.ferry.consumer.calcite.internal.parquet;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.calcite.internal.value.Lossless;
import dev.ferry.consumer.calcite.internal.value.RowSource;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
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
    private final Input.Parquet input;
    private final Input.Parquet.File source;
    private final Schema columns;
    private final Path path;

    public ParquetRows(Input.Parquet input, Input.Parquet.File source, Schema columns) {
        this.input = input;
        this.source = source;
        this.columns = columns;
        path = source.version().path();
        for (int i = 0; i < columns.size(); i++) {
            // Refuses at once a type that no value converts from.
            converter(i, input.columns().get(i).type());
        }
    }

    private Function<Object, @Nullable Object> converter(int column, Type stored) {
        Input.Parquet.Column described = input.columns().get(column);
        if (described.encoding() != Input.Parquet.Encoding.DURATION) {
            return Lossless.converter(input.label(), columns.field(column), stored, input.mayLackFields());
        }
        Duration unit = Duration.ofNanos(Values.nanosPerUnit(described.type().precision()));
        return Lossless.converter(input.label(), columns.field(column), described.type(), false)
                .compose(ticks -> unit.multipliedBy((Long) ticks));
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
                        .usePageChecksumVerification()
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
        return (double) source.rows();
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
        /** Null for a constant. */
        private final @Nullable ColumnValues[] values;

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
                    row[i] = values[i] == null ? source.constants().get(wanted[i]) : values[i].next();
                }
                return row;
            } catch (IOException | RuntimeException e) {
                throw failure(path, e);
            }
        }

        private void openGroup(int group) throws IOException {
            left = file.getRowGroups().get(group).getRowCount();
            MessageType stored = file.getFileMetaData().getSchema();
            String writer = Objects.requireNonNullElse(file.getFileMetaData().getCreatedBy(), "");
            // One column at a time, since a plan may read a stored column twice and pages can be read only once.
            for (int i = 0; i < wanted.length && left > 0; i++) {
                Input.Parquet.Column described = input.columns().get(wanted[i]);
                if (!described.isConstant()) {
                    MessageType column = new MessageType(stored.getName(), stored.getType(described.position()));
                    file.setRequestedSchema(column);
                    PageReadStore pages = file.readRowGroup(group);
                    values[i] = ColumnValues.of(
                            column,
                            pages,
                            writer,
                            converter(
                                    wanted[i], Nesting.shape(column.getType(0)).type()));
                }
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
