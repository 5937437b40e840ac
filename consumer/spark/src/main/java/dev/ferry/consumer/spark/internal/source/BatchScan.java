package dev.ferry.consumer.spark.internal.source;

import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.plans.types.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One scan of a {@link BatchSource}. */
final class BatchScan implements SupportsPushDownRequiredColumns, SupportsReportStatistics, Batch {
    private static final int BYTES_PER_VALUE = 8;

    private record Part(int index) implements InputPartition {}

    private final BatchSource.Spec spec;
    private final String text;
    private final StructType all;
    private StructType read;

    BatchScan(BatchSource.Spec spec, String text, StructType all) {
        this.text = text;
        this.spec = spec;
        this.all = all;
        this.read = all;
    }

    /** Spark may ask for a part of a struct, and gets the whole. */
    @Override
    public void pruneColumns(StructType required) {
        read = new StructType(Arrays.stream(required.fieldNames())
                .map(all::apply)
                .toArray(org.apache.spark.sql.types.StructField[]::new));
    }

    @Override
    public Scan build() {
        return this;
    }

    @Override
    public StructType readSchema() {
        return read;
    }

    @Override
    public Batch toBatch() {
        return this;
    }

    @Override
    public Statistics estimateStatistics() {
        double rows = spec.parts().stream().mapToDouble(Batches::estimatedRows).sum();
        return new Size(OptionalLong.of((long) (rows * BYTES_PER_VALUE * (all.size() + 1))), OptionalLong.empty());
    }

    private record Size(OptionalLong sizeInBytes, OptionalLong numRows) implements Statistics {}

    @Override
    public InputPartition[] planInputPartitions() {
        return IntStream.range(0, spec.parts().size()).mapToObj(Part::new).toArray(InputPartition[]::new);
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return new Readers(
                text,
                read,
                Arrays.stream(read.fieldNames()).map(all::fieldIndex).toList());
    }

    private record Readers(String text, StructType schema, List<Integer> columns) implements PartitionReaderFactory {
        @Override
        public PartitionReader<InternalRow> createReader(InputPartition partition) {
            BatchSource.Spec spec = BatchSource.Spec.parse(text);
            List<Type> types =
                    columns.stream().map(column -> spec.columns().type(column)).toList();
            var toCatalyst = CatalystTypeConverters.createToCatalystConverter(schema);
            Cursor rows = CarriedFailure.carrying(() -> spec.parts()
                    .get(((Part) partition).index())
                    .rows(
                            spec.columns(),
                            columns.stream().mapToInt(Integer::intValue).toArray()));
            return new PartitionReader<>() {
                private @Nullable Object @Nullable [] row;

                @Override
                public boolean next() {
                    return CarriedFailure.carrying(() -> {
                        row = rows.next();
                        return row != null;
                    });
                }

                @Override
                public InternalRow get() {
                    return (InternalRow)
                            toCatalyst.apply(SparkValues.toRow(Arrays.asList(Objects.requireNonNull(row)), types));
                }

                @Override
                public void close() {
                    rows.close();
                }
            };
        }
    }
}
