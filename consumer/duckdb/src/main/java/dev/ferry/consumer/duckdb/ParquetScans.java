package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.internal.io.Remembered;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.EarlyValues;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Input.Parquet.Encoding;
import dev.ferry.consumer.sql.Scan;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** Scans Parquet files that have one schema. */
final class ParquetScans {
    private static final String ROW_NUMBER = "file_row_number";
    private static final String FILE_NUMBER = "file_index";

    /** Below this, products that stay in 64 bits save nothing, and the SQL had better not depend on the data. */
    private static final long BOUNDED_BYTES = 8 << 20;

    private final Database database;
    private final Remembered<List<?>, Described> described = new Remembered<>();

    ParquetScans(Database database) {
        this.database = database;
    }

    /** Of at least the first so many rows. */
    Scan scan(Input.Parquet input, Schema wanted, long rows) {
        List<Input.Parquet.File> files = input.files();
        boolean int96 = input.columns().stream().anyMatch(column -> column.encoding() == Encoding.INT96);
        FileVersion first = files.get(0).version();
        Described stored = described.get(
                first, List.of(first, int96), () -> Described.of(database, from(files.subList(0, 1), int96)));
        boolean constantsVary = files.stream()
                .anyMatch(file -> !file.constants().equals(files.get(0).constants()));
        if (constantsVary && hides(stored, FILE_NUMBER)) {
            List<Scan> each = files.stream()
                    .map(file -> scan(
                            new Input.Parquet(
                                    input.label(),
                                    List.of(file),
                                    input.columns(),
                                    input.mayLackFields(),
                                    input.checksums()),
                            wanted,
                            rows))
                    .toList();
            return InputScans.concatenate(each, wanted);
        }
        boolean bounded =
                files.stream().mapToLong(file -> file.version().size()).sum() >= BOUNDED_BYTES;
        List<Scan.Column> columns = new ArrayList<>();
        for (Input.Parquet.Column column : input.columns()) {
            Field field = wanted.field(columns.size());
            columns.add(
                    column.isConstant()
                            ? constant(files, columns.size(), field.type(), constantsVary)
                            : new Scan.Column(
                                    stored.names().get(column.position()),
                                    conversion(input, column, stored.types().get(column.position()), field),
                                    bounded
                                                    && field.type().is(Kind.DECIMAL)
                                                    && !column.range().isEmpty()
                                            ? () -> wholeDigits(column.range())
                                            : null));
        }
        String from = from(files, int96);
        if (rows != FirstRows.ALL && !hides(stored, ROW_NUMBER)) {
            // Under a limit alone, DuckDB still reads several row groups ahead for each thread.
            from = "(SELECT *" + (constantsVary ? ", " + FILE_NUMBER : "") + " FROM " + from + " WHERE " + ROW_NUMBER
                    + " < " + rows + ")";
        }
        return new Scan(from, columns);
    }

    private static boolean hides(Described stored, String virtualColumn) {
        return stored.names().stream().anyMatch(virtualColumn::equalsIgnoreCase);
    }

    private static Scan.Column constant(List<Input.Parquet.File> files, int column, Type type, boolean vary) {
        IntFunction<String> value =
                file -> Sql.literal(files.get(file).constants().get(column), type);
        return new Scan.Column(
                FILE_NUMBER,
                number -> vary
                        ? "[" + Sql.join(files.size(), value) + "][CAST(" + number + " AS BIGINT) + 1]"
                        : value.apply(0));
    }

    private static UnaryOperator<String> conversion(
            Input.Parquet input, Input.Parquet.Column column, SourceType source, Field field) {
        Type to = field.type();
        if (column.encoding() == Encoding.WIDE_DECIMAL) {
            throw FerryException.unsupported("column " + field.name() + " of " + input.label()
                    + " has decimals of more than" + " 38 digits, which DuckDB would round; use --engine calcite");
        }
        if (source.holdsAsItIs(to)) {
            return UnaryOperator.identity();
        }
        if (statisticsProve(column, to)) {
            return value -> Sql.cast(value, to);
        }
        boolean plain = column.encoding() == Encoding.PLAIN;
        Conversion conversion = Conversion.reading(
                        input.label(),
                        field,
                        column.encoding() == Encoding.INT96
                                ? "int96"
                                : column.type().label())
                .lackingFields(input.mayLackFields());
        if (column.inOldCalendar()) {
            conversion.refuseEarlyValues(EarlyValues.message(field.name(), input.label()));
        }
        if (column.encoding() == Encoding.DURATION) {
            Type seconds = Type.intervalDay(9);
            String unit = BigDecimal.valueOf(1, column.type().precision()).toPlainString();
            return ticks -> conversion.apply(
                    Sql.cast("CAST(" + ticks + " AS DECIMAL(19,0)) * " + unit, seconds), SourceType.of(seconds), to);
        }
        return value -> conversion.apply(value, plain ? source : source.withInt96(), to);
    }

    /** Whether every stored number is one of the plan's type. Should the statistics be false, the cast fails. */
    private static boolean statisticsProve(Input.Parquet.Column column, Type to) {
        if (column.range().isEmpty()
                || (!to.kind().isInteger() && !to.is(Kind.DECIMAL))
                || column.type().scale() > to.scale()) {
            return false;
        }
        return column.range().stream().allMatch(end -> Conversions.exactly(end, to) != null);
    }

    private static int wholeDigits(List<BigDecimal> range) {
        return range.stream()
                .mapToInt(end -> end.toBigInteger().abs().toString().length())
                .max()
                .orElseThrow();
    }

    /** Writers leave NaN out of their statistics, so DuckDB must not take those to cover all floats. */
    private static String from(List<Input.Parquet.File> files, boolean int96) {
        return "read_parquet("
                + Sql.files(files.stream().map(file -> file.version().path()).toList())
                + ", hive_partitioning = false, can_have_nan = true" + (int96 ? ", int96_as = 'struct')" : ")");
    }
}
