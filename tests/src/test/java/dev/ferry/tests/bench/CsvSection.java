package dev.ferry.tests.bench;

import dev.ferry.consumer.api.Session;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.tests.Project;
import dev.ferry.tests.sql.Answer;
import dev.ferry.tests.sql.PlainDuckDb;
import dev.ferry.tests.sql.TpchQueries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

/** TPC-H's line items as CSV, against DuckDB's own reader with every column's type spelled out. */
final class CsvSection {
    private static final String GROUPING =
            "SELECT l_returnflag, count(*), sum(l_linenumber) FROM lineitem GROUP BY 1 ORDER BY 1";

    private CsvSection() {}

    /** Prints the ratios, and tells whether every answer agreed. */
    static boolean run(Path tpch, double scale, int repeats) throws Exception {
        try (PlainDuckDb duckDb = new PlainDuckDb()) {
            Path file = lineItems(duckDb, tpch, scale);
            Race.printHeader("SQL");
            try (Session session = Session.builder().table("lineitem", file).open()) {
                boolean agreed = true;
                for (int number : List.of(1, 6)) {
                    agreed &= race(
                            "q" + number + ", declared",
                            duckDb,
                            TpchQueries.sql(number),
                            repeats,
                            () -> Answer.rows(session, PlanReader.read(TpchQueries.planFile(number))));
                }
                agreed &= race("grouping, inferred", duckDb, GROUPING, repeats, () -> {
                    // Or the session would remember the types.
                    Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
                    return Answer.rows(session, SqlCompiler.of(session::schema).compile(GROUPING));
                });
                // The first run may build Ferry.
                command(file);
                Race.of(repeats, () -> command(file), () -> duckDb.rows(GROUPING))
                        .print("the same, ferry sql");
                return agreed;
            }
        }
    }

    /** Gives the file, which DuckDB now has as the view {@code lineitem}. */
    static Path lineItems(PlainDuckDb duckDb, Path tpch, double scale) throws Exception {
        String parquet = "'" + tpch.resolve("lineitem.parquet") + "'";
        Path file = Cached.of(
                "lineitem-" + scale + ".csv",
                target -> duckDb.execute("COPY (FROM " + parquet + ") TO '" + target + "' (FORMAT csv)"));
        duckDb.execute(duckDb.rows("DESCRIBE FROM " + parquet).stream()
                .map(column -> column.get(0) + ": '" + column.get(1) + "'")
                .collect(Collectors.joining(
                        ", ",
                        "CREATE VIEW lineitem AS FROM read_csv('" + file
                                + "', auto_detect = false, header = true, columns = {",
                        "})")));
        return file;
    }

    private static boolean race(
            String name, PlainDuckDb duckDb, String sql, int repeats, Callable<List<List<Object>>> ferry)
            throws Exception {
        if (new Answer(duckDb, sql).difference(ferry.call()).isPresent()) {
            System.out.println("| " + name + " | the answers differ | | |");
            return false;
        }
        Race.of(repeats, ferry, () -> duckDb.rows(sql)).print(name);
        return true;
    }

    private static int command(Path file) throws IOException, InterruptedException {
        int exitCode = new ProcessBuilder(
                        Project.root().resolve("bin/ferry").toString(), "sql", GROUPING, "--table", "lineitem=" + file)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start()
                .waitFor();
        if (exitCode != 0) {
            throw new IOException("ferry sql exited with " + exitCode);
        }
        return exitCode;
    }
}
