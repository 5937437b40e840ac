package dev.ferry.tests.bench;

import static dev.ferry.producer.Functions.col;
import static dev.ferry.producer.Functions.count;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import dev.ferry.tests.Project;
import dev.ferry.tests.flight.FerryProcess;
import dev.ferry.tests.flight.SqlClient;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;

/** {@code bin/ferry serve} under many clients, and streaming a large result. */
final class ServingSection {
    private static final int CLIENTS = 16;
    private static final int PLANS = 2_000;
    private static final int ROUNDS = 3;
    private static final int WARM_UP_ROUNDS = 10;
    private static final int SMALL_ROWS = 50_000;
    private static final int LARGE_ROWS = 10_000_000;
    private static final int SHOPS = 10;
    private static final int BATCH_ROWS = 1 << 15;
    private static final Schema COLUMNS = Schema.of(
            new Field("id", Type.I64),
            new Field("shop", Type.I64),
            new Field("amount", Type.FP64),
            new Field("note", Type.STRING));

    /** A plan, and its rows or the start of its error. No two have the same answer, so a mix-up would show. */
    private record Job(
            ByteString plan, List<String> rows, @Nullable String error) {
        Job(Frame query, Stream<String> rows) {
            this(bytes(query), rows.toList(), null);
        }

        boolean isAnsweredRightly(SqlClient client) throws Exception {
            try {
                return client.rows(client.execute(plan.toByteArray())).equals(rows) && error == null;
            } catch (FlightRuntimeException e) {
                return error != null && e.getMessage().startsWith(error);
            }
        }
    }

    private ServingSection() {}

    /** Prints the figures, and tells whether every answer was right. */
    static boolean run(int repeats) throws Exception {
        Path data = Files.createDirectories(Project.root().resolve("tests/target/serving"));
        try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:", streaming())) {
            write(duckdb, data.resolve("small.parquet"), SMALL_ROWS);
            write(duckdb, data.resolve("large.parquet"), LARGE_ROWS);
            List<String> command =
                    List.of(Project.root().resolve("bin/ferry").toString(), "serve", "--data", data.toString());
            try (FerryProcess server = new FerryProcess(command, Map.of())) {
                boolean right = load(server);
                return stream(server, duckdb, data.resolve("large.parquet"), repeats) && right;
            }
        }
    }

    private static Properties streaming() {
        Properties options = new Properties();
        options.setProperty("jdbc_stream_results", "true");
        return options;
    }

    private static void write(Connection duckdb, Path file, int rows) throws SQLException {
        try (Statement statement = duckdb.createStatement()) {
            statement.execute(
                    "COPY (SELECT i AS id, i % " + SHOPS + " AS shop, i / 4 AS amount, 'note ' || i AS note FROM range("
                            + rows + ") t(i)) TO " + quoted(file));
        }
    }

    private static String quoted(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }

    private static boolean load(FerryProcess server) throws Exception {
        List<Job> jobs = IntStream.range(0, PLANS).mapToObj(ServingSection::job).toList();
        String url = server.url();
        System.out.printf(
                "| %d clients, %d plans | Wrong | Plans a second | Server's resident MB |%n|---|--:|--:|--:|%n",
                CLIENTS, PLANS);
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
        int allWrong = 0;
        for (int round = 1; round <= ROUNDS; round++) {
            AtomicInteger next = new AtomicInteger();
            long start = System.nanoTime();
            int wrong = 0;
            for (Future<Integer> client : clients.invokeAll(
                    Collections.<Callable<Integer>>nCopies(CLIENTS, () -> wrongAnswers(url, jobs, next)))) {
                wrong += client.get();
            }
            System.out.printf(
                    Locale.ROOT,
                    "| round %d | %d | %.0f | %d |%n",
                    round,
                    wrong,
                    PLANS * 1e9 / (System.nanoTime() - start),
                    residentMegabytes(server));
            allWrong += wrong;
        }
        clients.shutdown();
        return allWrong == 0;
    }

    private static int wrongAnswers(String url, List<Job> jobs, AtomicInteger next) throws Exception {
        int wrong = 0;
        try (SqlClient client = new SqlClient(url)) {
            for (int i = next.getAndIncrement(); i < jobs.size(); i = next.getAndIncrement()) {
                wrong += jobs.get(i).isAnsweredRightly(client) ? 0 : 1;
            }
        }
        return wrong;
    }

    /** The answers are worked out from the formulas that made the table. */
    private static Job job(int number) {
        Frame table = Frame.table("small", COLUMNS);
        long n = SHOPS + number * 20L;
        Frame below = table.filter(col("id").lt(n));
        if (number % 10 == 9) {
            ByteString whole = bytes(below);
            return switch (number / 10 % 3) {
                case 0 -> new Job(whole.substring(0, whole.size() / 2), List.of(), "invalid plan");
                case 1 ->
                    new Job(
                            bytes(Frame.table("absent" + number, COLUMNS)),
                            List.of(),
                            "missing input: there is no table absent" + number);
                default ->
                    new Job(bytes(below.select(col("id").intDiv(col("shop")).as("ratio"))), List.of(), "query failed");
            };
        }
        return switch (number % 3) {
            case 0 ->
                new Job(
                        below.groupBy("shop")
                                .aggregate(col("id").sum().as("total"))
                                .orderBy("shop"),
                        LongStream.range(0, SHOPS)
                                .mapToObj(shop -> shop + "|"
                                        + LongStream.iterate(shop, id -> id < n, id -> id + SHOPS)
                                                .sum()));
            case 1 ->
                new Job(
                        below.join(table.select("id"), "id")
                                .aggregate(
                                        count().as("rows"), col("amount").max().as("most")),
                        Stream.of(n + "|" + (n - 1) / 4.0));
            default ->
                new Job(
                        table.filter(col("id").ge(n)).orderBy("id").limit(500).select("id", "note"),
                        LongStream.range(n, n + 500).mapToObj(id -> id + "|note " + id));
        };
    }

    private static ByteString bytes(Frame query) {
        return ByteString.copyFrom(query.toPlan().toBytes());
    }

    private static long residentMegabytes(FerryProcess server) throws IOException {
        Process ps = new ProcessBuilder(
                        "ps", "-o", "rss=", "-p", Long.toString(server.handle().pid()))
                .start();
        return Long.parseLong(new String(ps.getInputStream().readAllBytes(), StandardCharsets.US_ASCII).strip()) >> 10;
    }

    private static boolean stream(FerryProcess server, Connection duckdb, Path file, int repeats) throws Exception {
        Frame table = Frame.table("large", COLUMNS);
        byte[] plan = table.toPlan().toBytes();
        try (SqlClient client = new SqlClient(server.url());
                Session local =
                        Session.builder().engine("duckdb").table("large", file).open();
                Scratch output = Scratch.temporary();
                BufferAllocator allocator = new RootAllocator()) {
            Callable<Long> served = () -> {
                long rows = 0;
                try (FlightStream batches = client.stream(client.execute(plan))) {
                    while (batches.next()) {
                        rows += batches.getRoot().getRowCount();
                    }
                }
                return rows;
            };
            Callable<Long> exported = () -> {
                long rows = 0;
                try (Statement statement = duckdb.createStatement();
                        ArrowReader batches = (ArrowReader) statement
                                .executeQuery("FROM read_parquet(" + quoted(file) + ")")
                                .unwrap(DuckDBResultSet.class)
                                .arrowExportStream(allocator, BATCH_ROWS)) {
                    while (batches.loadNextBatch()) {
                        rows += batches.getVectorSchemaRoot().getRowCount();
                    }
                }
                return rows;
            };
            Callable<Boolean> written = () -> {
                Path arrow = output.folder().resolve("large.arrow");
                local.write(table, arrow);
                return Files.deleteIfExists(arrow);
            };
            boolean whole = written.call() && served.call() == LARGE_ROWS && exported.call() == LARGE_ROWS;
            Race.of(WARM_UP_ROUNDS, served, exported);
            System.out.println();
            Race.printHeader("Export");
            Race.of(repeats, served, written).print("Ferry, to a file");
            Race.of(repeats, served, exported).print("DuckDB, in memory");
            System.out.printf("%nThe server's resident memory is then %d MB.%n", residentMegabytes(server));
            return whole;
        }
    }
}
