package dev.ferry.tests.sql;

import dev.ferry.cli.tpch.TpchTables;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.model.Plan;
import dev.ferry.tests.Project;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;

/** The 22 TPC-H queries as {@code io.trino.tpch} has them, and the plans that are shipped for them. */
public final class TpchQueries {
    private TpchQueries() {}

    /** Writes the shipped plans again. */
    public static void main(String[] arguments) {
        numbers().forEach(number -> compile(number).write(planFile(number)));
    }

    public static IntStream numbers() {
        return IntStream.rangeClosed(1, 22);
    }

    public static Path planFile(int number) {
        return Project.root().resolve(String.format(Locale.ROOT, "plans/examples/tpch/q%02d.proto", number));
    }

    /** Query 15 comes as a view and a query, which are joined into one. */
    public static String sql(int number) {
        try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8)
                    .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For engines that lack literals such as {@code decimal '0.06'}. */
    public static String withPlainDecimals(int number) {
        return sql(number).replaceAll("(?i)decimal '([\\d.]+)'", "$1");
    }

    static Plan compile(int number) {
        return SqlCompiler.of(table -> TpchTables.schema(table.name())).compile(sql(number));
    }
}
