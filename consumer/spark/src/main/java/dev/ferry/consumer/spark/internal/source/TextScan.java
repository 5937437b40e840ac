package dev.ferry.consumer.spark.internal.source;

import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.tables.TextRows;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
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

/** One scan of a {@link TextSource}. */
final class TextScan implements SupportsPushDownRequiredColumns, SupportsReportStatistics, Batch {
    private static final int GZIP_RATIO = 4;
    private static final long PART_BYTES = 32L << 20;

    private record Part(String spec, long start, long end) implements InputPartition {}

    private final TextSource.Spec spec;
    private final StructType all;
    private StructType read;

    TextScan(TextSource.Spec spec, StructType all) {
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
        long bytes = spec.files().stream()
                .mapToLong(file -> Path.of(file.path()).toFile().length() * (file.gzip() ? GZIP_RATIO : 1))
                .sum();
        return new Size(OptionalLong.of(bytes), OptionalLong.empty());
    }

    private record Size(OptionalLong sizeInBytes, OptionalLong numRows) implements Statistics {}

    @Override
    public InputPartition[] planInputPartitions() {
        List<InputPartition> parts = new ArrayList<>();
        for (TextSource.TextFile file : spec.files()) {
            String one = new TextSource.Spec(List.of(file), spec.columns()).json();
            List<Long> cuts = CarriedFailure.carrying(() -> RowStarts.of(file.file(), PART_BYTES));
            for (int i = 0; i < cuts.size(); i++) {
                parts.add(new Part(one, cuts.get(i), i + 1 < cuts.size() ? cuts.get(i + 1) : Long.MAX_VALUE));
            }
        }
        return parts.toArray(InputPartition[]::new);
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return new Readers(
                read, Arrays.stream(read.fieldNames()).map(all::fieldIndex).toList());
    }

    private record Readers(StructType schema, List<Integer> columns) implements PartitionReaderFactory {
        @Override
        public PartitionReader<InternalRow> createReader(InputPartition partition) {
            Part part = (Part) partition;
            TextSource.Spec spec = TextSource.Spec.parse(part.spec());
            TextSource.TextFile file = spec.files().get(0);
            List<Type> types = columns.stream()
                    .map(column -> spec.columns().get(column).type())
                    .toList();
            var toCatalyst = CatalystTypeConverters.createToCatalystConverter(schema);
            Cursor rows =
                    CarriedFailure.carrying(() -> TextRows.of(file.label(), file.file(), new Schema(spec.columns()))
                            .scan(columns.stream().mapToInt(Integer::intValue).toArray(), part.start(), part.end()));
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
