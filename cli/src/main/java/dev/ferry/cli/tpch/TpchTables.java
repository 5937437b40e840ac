package dev.ferry.cli.tpch;

import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.io.OutputFile;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Generates the TPC-H tables as Parquet, with decimals for money and quantities. */
public final class TpchTables {
    /** Below this there is no supplier, and above it TPC-H defines no scale. */
    private static final double LEAST_SCALE = 0.0001;

    private static final double GREATEST_SCALE = 100_000;
    /** Wider than the generator's own type, as in DuckDB's TPC-H schema. */
    private static final Set<String> WIDE_INTEGERS = Set.of("l_linenumber", "ps_availqty");

    private TpchTables() {}

    public static Schema schema(String table) {
        return new Schema(TpchTable.getTable(table).getColumns().stream()
                .map(column -> new Field(column.getColumnName(), type(column)))
                .toList());
    }

    /** Writes {@code NAME.parquet} for each table, once all are whole. It replaces no file. */
    public static void generate(double scale, Path folder) {
        if (!(scale >= LEAST_SCALE && scale <= GREATEST_SCALE)) {
            throw FerryException.usage("the scale must be from 0.0001 to 100000, not " + scale);
        }
        for (TpchTable<?> table : TpchTable.getTables()) {
            if (Files.exists(file(folder, table))) {
                throw FerryException.usage(
                        file(folder, table) + " exists already; remove it, or choose another folder");
            }
        }
        List<OutputFile> staged = new ArrayList<>();
        try {
            Files.createDirectories(folder);
            for (TpchTable<?> table : TpchTable.getTables()) {
                staged.add(stage(table, scale, file(folder, table)));
            }
            OutputFile.commit(staged, List.of());
        } catch (IOException e) {
            throw IoErrors.writing(folder, e);
        } finally {
            staged.forEach(OutputFile::close);
        }
    }

    private static Path file(Path folder, TpchTable<?> table) {
        return folder.resolve(table.getTableName() + ".parquet");
    }

    /** The rows pass through a text file beside the target, so that no scale has to fit in memory. */
    private static OutputFile stage(TpchTable<?> table, double scale, Path target) throws IOException {
        String name = table.getTableName();
        try (OutputFile scratch = new OutputFile(target)) {
            Path text = scratch.staged().resolveSibling(name + ".tsv");
            writeText(table, scale, text);
            try (Session session = Session.builder().table(name, text).open();
                    Result rows = session.run(Plan.of(new Rel.Read(new Source.Table(List.of(name)), schema(name))))) {
                return rows.stage(target, Format.PARQUET);
            }
        }
    }

    private static <E extends TpchEntity> void writeText(TpchTable<E> table, double scale, Path file)
            throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(String.join("\t", schema(table.getTableName()).names()));
            for (E row : table.createGenerator(scale, 1, 1)) {
                char separator = '\n';
                for (TpchColumn<E> column : table.getColumns()) {
                    out.write(separator);
                    out.write(text(column, row));
                    separator = '\t';
                }
            }
        }
    }

    private static <E extends TpchEntity> String text(TpchColumn<E> column, E row) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> Long.toString(column.getIdentifier(row));
            case INTEGER -> Integer.toString(column.getInteger(row));
            case DOUBLE ->
                BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2).toString();
            case DATE -> LocalDate.ofEpochDay(column.getDate(row)).toString();
            case VARCHAR -> column.getString(row);
        };
    }

    private static Type type(TpchColumn<?> column) {
        String name = column.getColumnName();
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> name.endsWith("nationkey") || name.endsWith("regionkey") ? Type.I32 : Type.I64;
            case INTEGER -> WIDE_INTEGERS.contains(name) ? Type.I64 : Type.I32;
            case DOUBLE -> Type.decimal(15, 2);
            case DATE -> Type.DATE;
            case VARCHAR -> Type.STRING;
        };
    }
}
