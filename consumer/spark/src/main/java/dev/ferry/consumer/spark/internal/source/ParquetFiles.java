package dev.ferry.consumer.spark.internal.source;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.spark.internal.dialect.SparkDialect;
import dev.ferry.consumer.spark.internal.dialect.SqlTypes;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Parquet files, which Spark reads itself. Their footers tell which types it gives the columns. */
public final class ParquetFiles {
    private static final ParquetToSparkSchemaConverter CONVERTER = new ParquetToSparkSchemaConverter(new SQLConf());

    private ParquetFiles() {}

    static MessageType footer(Path file) {

        ParquetReadOptions options =
                ParquetReadOptions.builder(new PlainParquetConfiguration()).build();
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file), options)) {
            return reader.getFileMetaData().getSchema();
        } catch (IOException e) {
            throw IoErrors.reading(file, e);
        } catch (RuntimeException e) {
            throw new FerryException(ErrorKind.QUERY_FAILED, file + " is not a Parquet file, or is cut short", e);
        }
    }

    static SourceColumn column(MessageType footer, Input.Parquet.Column column) {
        org.apache.parquet.schema.Type field = footer.getType(column.position());
        String definition = field.toString().replaceAll("\\s+", " ");
        UnaryOperator<String> read = reference -> {
            checkNoVariable(definition, "column " + field.getName());
            return reference;
        };
        if (column.encoding() == Input.Parquet.Encoding.INT96) {
            return new SourceColumn(
                    field.getName(), null, "int96 from another writer, whose nanoseconds it would drop", read);
        }
        if (column.encoding() == Input.Parquet.Encoding.DURATION) {
            Type seconds = Type.intervalDay(9);
            String unit = BigDecimal.valueOf(1, column.type().precision()).toPlainString();
            return new SourceColumn(
                    field.getName(),
                    seconds,
                    column.type().label(),
                    ticks -> "CAST(" + read.apply(ticks) + " * " + unit + "BD AS " + SqlTypes.of(seconds) + ")");
        }
        if (field.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation stamp && isNanos(field)) {
            Type type = Type.of(stamp.isAdjustedToUTC() ? Kind.TIMESTAMP_TZ : Kind.TIMESTAMP, 9);
            return new SourceColumn(
                    field.getName(),
                    type,
                    type.label(),
                    nanos -> "CAST(" + read.apply(nanos) + " * 0.000000001BD AS " + SqlTypes.of(type) + ")");
        }
        Type type = sparkType(field).flatMap(SparkTypes::toFerry).orElse(null);
        return new SourceColumn(field.getName(), type, definition, read);
    }

    /** Spark hands a file's schema and an output's path over as Hadoop settings, whose variables cannot be escaped. */
    public static void checkNoVariable(String text, String what) {
        if (text.contains("${")) {
            throw FerryException.unsupported("Spark would take ${ for the start of a variable in Parquet " + what
                    + "; rename it, or use another format or engine");
        }
    }

    private static boolean isNanos(org.apache.parquet.schema.Type field) {
        return field.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation stamp
                && stamp.getUnit() == LogicalTypeAnnotation.TimeUnit.NANOS;
    }

    private static Optional<DataType> sparkType(org.apache.parquet.schema.Type field) {
        if (isNanos(field)) {
            return Optional.of(org.apache.spark.sql.types.DataTypes.LongType);
        }
        try {
            return Optional.of(CONVERTER
                    .convert(new MessageType("file", field))
                    .fields()[0]
                    .dataType());
        } catch (Exception notSupported) {
            // An AnalysisException, which Scala does not declare.
            return Optional.empty();
        }
    }

    /** The path as Spark takes it, from this machine's file system whatever the default one is. */
    public static String location(Path path) {
        return "file://" + path.toAbsolutePath();
    }

    static Temporary view(String name, MessageType footer, List<FileVersion> files) {
        for (FileVersion file : files) {
            if (file.path().getFileName().toString().matches("(?s)[_.].*|.*:.*|.*\\._COPYING_")) {
                throw FerryException.unsupported(
                        "Spark does not read a file that is named as " + file.location() + " is; rename it");
            }
        }
        // Writers leave NaN out of their statistics, so those cannot rule a float out.
        boolean trustsStatistics = footer.getColumns().stream()
                .noneMatch(leaf -> leaf.getPrimitiveType().getPrimitiveTypeName().javaType == Double.TYPE
                        || leaf.getPrimitiveType().getPrimitiveTypeName().javaType == Float.TYPE);
        String[] globs = files.stream()
                .map(file -> location(file.path()).replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0"))
                .toArray(String[]::new);
        StructType schema = new StructType(footer.getFields().stream()
                .flatMap(field -> sparkType(field)
                        // Spark converts a time, and then refuses every scan whose schema has one.
                        .filter(type -> SparkTypes.toFerry(type).isPresent())
                        .map(type ->
                                org.apache.spark.sql.types.DataTypes.createStructField(field.getName(), type, true))
                        .stream())
                .toArray(org.apache.spark.sql.types.StructField[]::new));
        return Temporary.view(
                name,
                // Or a folder named as key=value would be a column.
                spark -> spark.read()
                        .schema(schema)
                        .option("recursiveFileLookup", true)
                        .option("parquet.page.verify-checksum.enabled", true)
                        .option("parquet.filter.stats.enabled", trustsStatistics)
                        .option("parquet.filter.columnindex.enabled", trustsStatistics)
                        .parquet(globs),
                () -> Arrays.stream(globs)
                        .map(glob -> "SELECT * FROM parquet." + SparkDialect.INSTANCE.identifier(glob))
                        .collect(Collectors.joining(" UNION ALL ", "AS ", "")),
                List.of());
    }
}
