package dev.ferry.tests.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.consumer.api.Session;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import dev.ferry.tests.code.Runs;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A store that throttles, breaks off, falls silent or changes under a query. */
final class S3FaultsIT extends S3Fixture {
    private static final String ROWS = "SELECT i AS n, md5(i::TEXT) AS s FROM range(8000) t(i)";
    private static final String SUMS = "SELECT sum(n), sum(length(s)) FROM t";
    private static final Frame NUMBERS = Frame.table("t", Schema.of(new Field("n", Type.I64)));

    @BeforeAll
    static void writeTables() throws Exception {
        write("both/a.parquet", ROWS, "FORMAT parquet");
        write("both/b.csv", ROWS, "HEADER");
    }

    @Test
    void eachKindOfRequestIsTriedAgain() {
        Map<String, Integer> attempts = new ConcurrentHashMap<>();
        proxy.meddle((head, store) -> switch (attempts.merge(request(head), 1, Integer::sum)) {
            case 1 -> CountingProxy.error(503, "SlowDown", "");
            case 2 -> head.startsWith("HEAD") ? new byte[0] : CountingProxy.cut(store.get(), 0.5);
            default -> store.get();
        });
        assertThat(sql(SUMS, "--table", "t=S3/both/*").rows()).containsExactly("63992000,512000");
    }

    private static String request(String head) {
        return head.lines()
                .filter(line -> line.matches("(?i)(GET|HEAD|range:) .*"))
                .toList()
                .toString();
    }

    @Test
    void attemptsAreBounded() {
        System.setProperty("aws.maxAttempts", "3");
        proxy.meddle((head, store) -> CountingProxy.error(503, "SlowDown", ""));
        sql(SUMS, "--table", "t=S3/both/a.parquet").fails(ErrorKind.QUERY_FAILED, "503", "after 3 attempts");
        assertThat(proxy.requests()).hasSize(3);

        proxy.meddle((head, store) -> head.contains("list-type") ? CountingProxy.cut(store.get(), 0) : store.get());
        sql(SUMS, "--table", "t=S3/both/").fails(ErrorKind.QUERY_FAILED, "cut short");
        assertThat(proxy.requests())
                .filteredOn(head -> head.contains("list-type"))
                .hasSize(3);
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void anObjectThatChangesInMidQueryIsAnError(String engine) throws Exception {
        for (String file : List.of("a.parquet", "b.csv")) {
            String url = bucket + "/" + engine + "-" + file;
            byte[] bytes = Files.readAllBytes(folder.resolve("both-" + file));
            server.put(url, bytes);
            // Of the same size, so that only its tag tells.
            bytes[bytes.length / 2] ^= 1;
            AtomicBoolean changed = new AtomicBoolean();
            proxy.meddle((head, store) -> {
                if (isForRows(head, bytes.length) && !changed.getAndSet(true)) {
                    server.put(url, bytes);
                }
                return store.get();
            });
            command("run", saved(NUMBERS), "--table", "t=" + url, "--engine", engine)
                    .fails(ErrorKind.QUERY_FAILED, url + " was changed");
        }
    }

    /** The ends of an object are fetched while the query is planned. */
    private static boolean isForRows(String head, int size) {
        return head.contains("bytes=") && !head.contains("bytes=0-") && !head.contains("-" + (size - 1) + "\r");
    }

    @Test
    void aSessionSeesEachNewStateOfAnObject() {
        try (Session session = Session.builder().table("t", bucket + "/new.csv").open()) {
            for (long n : List.of(1L, 2L)) {
                put("new.csv", "n\n" + n + "\n");
                assertThat(session.values(NUMBERS)).containsExactly(n);
            }
        }
    }

    /** The store stays silent from its first request of this kind until the query has ended. */
    @ParameterizedTest
    @ValueSource(strings = {"HEAD", "list-type", "bytes=4-"})
    void aTimeLimitEndsTheWaitForASilentStore(String request) {
        CompletableFuture<Boolean> queryEnded =
                new CompletableFuture<Boolean>().completeOnTimeout(false, 8, TimeUnit.SECONDS);
        proxy.meddle((head, store) -> head.contains(request) && queryEnded.join() ? new byte[0] : store.get());
        try (Session session = Session.builder()
                .table("t", bucket + "/both/*.parquet")
                .timeout(Duration.ofMillis(500))
                .open()) {
            assertThatThrownBy(() -> session.values(NUMBERS)).hasMessageContaining("time limit");
        }
        assertThat(queryEnded.complete(true)).isTrue();
    }
}
