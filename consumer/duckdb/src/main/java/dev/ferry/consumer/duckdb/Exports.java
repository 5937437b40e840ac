package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.ExportFormat;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The COPY statements that write a result. */
final class Exports {
    /** The error of a value that DuckDB would spell in its own way. Ferry's writer then starts again. */
    static final String NOT_THE_SAME_TEXT = "DuckDB spells this value in its own way";

    private static final String GIVE_UP = "error('" + NOT_THE_SAME_TEXT + "')";
    private static final String IN_PLACE = ", USE_TMP_FILE false";
    private static final int PARQUET_INTERVAL_DIGITS = 3;

    private Exports() {}

    static Optional<String> copy(String query, Schema schema, Path file, ExportFormat format) {
        if (format != ExportFormat.CSV) {
            checkFitsParquet(schema);
            String parts = format == ExportFormat.PARQUET
                    ? IN_PLACE
                    : ", PARTITION_BY (" + Sql.name(schema.name(schema.size() - 1)) + ")";
            return Optional.of(
                    copy(query, schema, i -> forParquet(column(i), schema.type(i)), file, "FORMAT parquet" + parts));
        }
        // In a file of one column, Ferry quotes more than DuckDB does.
        if (schema.size()
                        > (schema.types().stream().anyMatch(type -> type.kind().isText()) ? 1 : 0)
                && Sql.keepsNames(schema.names())
                && schema.types().stream().allMatch(Exports::isSpelledAlike)) {
            return Optional.of(copy(
                    query,
                    schema,
                    i -> forCsv(schema, i),
                    file,
                    "FORMAT csv, HEADER true, COMPRESSION 'none'" + IN_PLACE));
        }
        return Optional.empty();
    }

    private static String copy(String query, Schema schema, IntFunction<String> value, Path file, String options) {
        return "COPY (SELECT "
                + Sql.join(schema.size(), i -> value.apply(i) + " AS " + Sql.name(schema.name(i)))
                + " FROM " + Sql.byPosition(query, "result", schema.size()) + ") TO " + Sql.text(file.toString()) + " ("
                + options
                + ")";
    }

    /** DuckDB gives some fp32 values a digit more than they need. */
    private static boolean isSpelledAlike(Type type) {
        return !type.kind().isNested() && !type.kind().isInterval() && !type.is(Kind.FP32);
    }

    private static String column(int position) {
        return "result.c" + position;
    }

    /** A row of only nulls starts with a mark, or it would be an empty row. */
    private static String forCsv(Schema schema, int position) {
        String text = forCsv(column(position), schema.type(position));
        return position > 0 || schema.size() == 1
                ? text
                : IntStream.range(0, schema.size())
                        .mapToObj(i -> column(i) + " IS NULL")
                        .collect(Collectors.joining(
                                " AND ", "CASE WHEN ", " THEN " + Sql.text("\\N") + " ELSE " + text + " END"));
    }

    private static String forCsv(String value, Type type) {
        String text = AsText.value(value, type, GIVE_UP);
        if (type.kind().isText()) {
            // Ferry's writer quotes this text, which would otherwise be read as null.
            return "CASE WHEN " + value + " = " + Sql.text("\\N") + " THEN " + GIVE_UP + " ELSE " + text + " END";
        }
        if (!type.is(Kind.FP64)) {
            return text;
        }
        // Where doubles are further apart than 1, DuckDB does not always find the shortest digits.
        long limit = 1L << 53;
        return "CASE WHEN abs(" + value + ") < " + limit + " THEN " + Sql.cast(value, Type.STRING) + " WHEN isfinite("
                + value + ") THEN " + GIVE_UP + " ELSE " + text + " END";
    }

    private static String forParquet(String value, Type type) {
        return Nesting.replace(
                value,
                type,
                part -> part.kind().isInterval(),
                (interval, from) -> Intervals.convert(
                        interval,
                        from,
                        Type.intervalCompound(PARQUET_INTERVAL_DIGITS),
                        "error('Parquet holds intervals in whole milliseconds, and the result has a finer one')"));
    }

    private static void checkFitsParquet(Schema schema) {
        if (schema.size() == 0) {
            throw FerryException.unsupported("a Parquet file needs at least one column, and the result has none");
        }
        if (Type.struct(schema).contains(type -> !Sql.keepsNames(type.fieldNames()))) {
            throw FerryException.unsupported(
                    "DuckDB writes Parquet only where names are not empty and differ in more than case, but the result has "
                            + Columns.list(schema.depthFirstNames()) + "; rename them, or choose another format");
        }
    }
}
