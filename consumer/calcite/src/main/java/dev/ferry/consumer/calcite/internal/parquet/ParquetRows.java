package dev.ferry.consumer.calcite.internal.parquet;

import dev.ferry.consumer.api.internal.pages.ColumnValues;
import dev.ferry.consumer.api.internal.pages.PageFile;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.calcite.internal.value.Lossless;
import dev.ferry.consumer.calcite.internal.value.RowSource;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;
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

    @Override
    public double estimatedRows() {
        return (double) source.rows();
    }

    @Override
    public RowStream scan(int[] wanted) {
        return new Scan(new PageFile(path), wanted);
    }

    private final class Scan implements RowStream {
        private final PageFile file;
        private final int[] wanted;
        /** Null for a constant. */
        private final @Nullable ColumnValues[] values;

        private int nextGroup;
        private long left;

        Scan(PageFile file, int[] wanted) {
            this.file = file;
            this.wanted = wanted;
            this.values = new ColumnValues[wanted.length];
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            try {
                while (left == 0) {
                    if (nextGroup == file.groups()) {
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
                throw file.failure(e);
            }
        }

        private void openGroup(int group) throws IOException {
            left = file.rows(group);
            for (int i = 0; i < wanted.length && left > 0; i++) {
                Input.Parquet.Column described = input.columns().get(wanted[i]);
                if (!described.isConstant()) {
                    int position = described.position();
                    values[i] = file.values(group, position, converter(wanted[i], file.type(position)));
                }
            }
        }

        @Override
        public void close() {
            file.close();
        }
    }
}
