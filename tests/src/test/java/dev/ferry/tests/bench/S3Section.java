package dev.ferry.tests.bench;

import dev.ferry.consumer.api.Session;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.tests.sources.CountingProxy;
import dev.ferry.tests.sources.S3Server;
import dev.ferry.tests.sql.Answer;
import dev.ferry.tests.sql.PlainDuckDb;
import dev.ferry.tests.sql.TpchQueries;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;

/** What TPC-H q6 fetches from a real S3 server, against the size of the columns that it uses. */
final class S3Section {
    private static final int QUERY = 6;

    private S3Section() {}

    /** Prints the ratio, and tells whether the answer was right. */
    static boolean run(Path tpch) throws Exception {
        Path file = tpch.resolve("lineitem.parquet");
        S3Server server = S3Server.get();
        String bucket = server.newBucket();
        server.put(bucket + "/lineitem.parquet", file);
        CountingProxy proxy = server.proxy();
        Plan plan = PlanReader.read(TpchQueries.planFile(QUERY));
        try (Session session = Session.builder().data(bucket).open();
                PlainDuckDb duckDb = new PlainDuckDb(tpch)) {
            proxy.reset();
            boolean right = new Answer(duckDb, TpchQueries.sql(QUERY))
                    .difference(Answer.rows(session, plan))
                    .isEmpty();
            long columns = columnBytes(duckDb, file);
            System.out.printf(
                    Locale.ROOT,
                    "q6 fetched %,d bytes in %d requests. Its columns have %,d of the file's %,d. Ratio: %.3f%s%n",
                    proxy.bytes(),
                    proxy.requests().size(),
                    columns,
                    Files.size(file),
                    (double) proxy.bytes() / columns,
                    right ? "" : ". The answers differ");
            return right;
        }
    }

    /** As plain DuckDB reads it from the footer. */
    private static long columnBytes(PlainDuckDb duckDb, Path file) throws SQLException {
        String sql = """
                SELECT sum(total_compressed_size)::BIGINT FROM parquet_metadata('%s')
                WHERE path_in_schema IN ('l_shipdate', 'l_discount', 'l_quantity', 'l_extendedprice')
                """.formatted(file.toString().replace("'", "''"));
        return ((Number) duckDb.rows(sql).get(0).get(0)).longValue();
    }
}
