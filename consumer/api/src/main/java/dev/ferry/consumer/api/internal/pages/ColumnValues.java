package dev.ferry.consumer.api.internal.pages;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.parquet.VersionParser;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** The values of one column in one row group. A flat column is read straight from its pages. */
public abstract class ColumnValues {
    public abstract @Nullable Object next();

    /** {@code column} is a schema of just this column. */
    static ColumnValues of(
            MessageType column, PageReadStore pages, String writer, Function<Object, @Nullable Object> convert) {
        ColumnDescriptor first = column.getColumns().get(0);
        return column.getType(0).isPrimitive() && first.getMaxRepetitionLevel() == 0
                ? new Flat(first, pages, writer, convert)
                : new Nested(column, pages, writer, convert);
    }

    private static final class Flat extends ColumnValues {
        private final ColumnReader reader;
        private final int present;
        private @Nullable Object value;

        Flat(ColumnDescriptor column, PageReadStore pages, String writer, Function<Object, @Nullable Object> convert) {
            UnaryOperator<Object> decode = Leaves.of(column.getPrimitiveType()).decode();
            LeafConverter converter = new LeafConverter(
                    column.getPrimitiveType().getPrimitiveTypeName(),
                    stored -> convert.apply(decode.apply(stored)),
                    decoded -> value = decoded);
            reader = new ColumnReaderImpl(column, pages.getPageReader(column), converter, version(writer));
            present = column.getMaxDefinitionLevel();
        }

        /** Parquet works around faults of some writers, and takes null for one that it does not know. */
        private static VersionParser.@Nullable ParsedVersion version(String writer) {
            try {
                return VersionParser.parse(writer);
            } catch (VersionParser.VersionParseException unknown) {
                return null;
            }
        }

        @Override
        public @Nullable Object next() {
            value = null;
            if (reader.getCurrentDefinitionLevel() == present) {
                reader.writeCurrentValueToConverter();
            }
            reader.consume();
            return value;
        }
    }

    private static final class Nested extends ColumnValues {
        private final RecordReader<List<?>> reader;
        private final Nesting.Shape shape;
        private final Function<Object, @Nullable Object> convert;
        private List<?> record = List.of();

        Nested(MessageType column, PageReadStore pages, String writer, Function<Object, @Nullable Object> convert) {
            this.shape = Nesting.shape(column.getType(0));
            this.convert = convert;
            GroupConverter root =
                    new Nesting.Assembler(column, fields -> record = (List<?>) Objects.requireNonNull(fields));
            reader = new ColumnIOFactory(writer).getColumnIO(column).getRecordReader(pages, new RecordMaterializer<>() {
                @Override
                public List<?> getCurrentRecord() {
                    return record;
                }

                @Override
                public GroupConverter getRootConverter() {
                    return root;
                }
            });
        }

        @Override
        public @Nullable Object next() {
            Object value = shape.of(reader.read().get(0));
            return value == null ? null : convert.apply(value);
        }
    }
}
