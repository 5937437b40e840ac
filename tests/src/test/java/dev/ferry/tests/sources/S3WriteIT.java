package dev.ferry.tests.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.plans.ErrorKind;
import dev.ferry.producer.Frame;
import dev.ferry.tests.code.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Results that go to S3, whole or not at all. */
final class S3WriteIT extends S3Fixture {
    /** More than one part of an upload. */
    private static final String LARGE = "SELECT i, repeat('x', 1000) AS s FROM range(9000) t(i) ORDER BY i";

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aResultIsOneObject(String engine) throws IOException {
        String key = engine + "/a b.parquet";
        command("run", saved(Frame.range(5)), "--output", "S3/" + key, "--engine", engine)
                .rows();
        assertThat(keys(engine)).containsExactly(key);
        Path local = Files.write(folder.resolve(engine + ".parquet"), server.bytes(bucket + "/" + key));
        assertThat(sql("SELECT sum(id) FROM '" + local + "'").rows()).containsExactly("10");
    }

    @Test
    void everyWayOfWritingTakesAUrl() throws IOException {
        command("run", saved(Frame.range(1)), "--output-dir", "S3/ways", "--format", "csv")
                .rows();
        assertThat(get("ways/q.csv")).isEqualTo("id\n0\n");
        sql("COPY (SELECT 2 AS n) TO 'S3/ways/copy.jsonl'", "--allow-write", "S3/ways")
                .rows();
        assertThat(get("ways/copy.jsonl")).isEqualTo("{\"n\":2}\n");
        try (Session session = Session.open()) {
            session.write(Frame.range(3), Locations.path(bucket + "/ways/java.arrow"));
        }
        assertThat(sql("FROM 'S3/ways/java.arrow'").rows()).containsExactly("0", "1", "2");
    }

    @Test
    void aLargeResultArrivesThoughEachRequestLosesItsFirstAnswer() {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        proxy.meddle((head, store) -> {
            byte[] answer = store.get();
            return head.contains("uploadId=") && seen.add(head.substring(0, head.indexOf('\r'))) ? new byte[0] : answer;
        });
        sql(LARGE, "--output", "S3/large.csv").rows();
        assertThat(seen).hasSize(3);
        assertThat(get("large.csv")
                        .equals(IntStream.range(0, 9000)
                                .mapToObj(i -> i + "," + "x".repeat(1000) + "\n")
                                .collect(Collectors.joining("", "i,s\n", ""))))
                .isTrue();
    }

    @Test
    void aFailureLeavesTheOldObjectAndNoParts() {
        put("old.csv", "n\n1\n");
        sql("SELECT (i * 1000)::SMALLINT FROM range(100) t(i)", "--output", "S3/old.csv")
                .fails(ErrorKind.QUERY_FAILED);
        assertThat(proxy.requests()).allMatch(head -> head.matches("(?s)(GET|HEAD) .*"));

        System.setProperty("aws.maxAttempts", "2");
        proxy.meddle((head, store) ->
                head.contains("partNumber=2") ? CountingProxy.error(500, "InternalError", "") : store.get());
        sql(LARGE, "--output", "S3/old.csv").fails(ErrorKind.QUERY_FAILED, "cannot write " + bucket + "/old.csv");
        assertThat(get("old.csv")).isEqualTo("n\n1\n");
        assertThat(server.client()
                        .listMultipartUploads(request ->
                                request.bucket(S3Server.bucket(bucket)).prefix("old"))
                        .uploads())
                .isEmpty();
    }

    @Test
    void whatCannotBeWrittenSafelyIsRefused() {
        put("kept/t.csv", "n,k\n1,2\n");
        put("kept/lake/_delta_log/00000000000000000000.json", "{}");
        sql("FROM t", "--table", "t=S3/kept/t.csv", "--output", "S3/kept/t.csv")
                .fails(ErrorKind.NOT_ALLOWED, "is an input");
        sql("SELECT 1", "--output", "S3/kept").fails(ErrorKind.USAGE, "it is a folder");
        sql("SELECT 1", "--output", "S3/kept/lake/more.csv").fails(ErrorKind.UNSUPPORTED, "a Delta table");
        sql("SELECT 1", "--output", "s3://no-such-bucket/t.csv")
                .fails(ErrorKind.MISSING_INPUT, "cannot write s3://no-such-bucket/t.csv: there is no such bucket");
        sql("SELECT 1 AS n, 2 AS k", "--output", "S3/kept/parts", "--partition-by", "k")
                .fails(ErrorKind.UNSUPPORTED, "write a local folder");
        sql("COPY (SELECT 1 AS n, 2 AS k) TO 'S3/kept/parts' (FORMAT csv, PARTITION_BY k)", "--allow-write", "S3/kept")
                .fails(ErrorKind.UNSUPPORTED, "write a local folder");
        sql("CREATE TABLE u AS SELECT 1 AS n", "--allow-write", "S3/kept").fails(ErrorKind.UNSUPPORTED, "no locks");
        sql("COPY (SELECT 1) TO 'S3/kept/x.csv'", "--allow-read", "S3/kept")
                .fails(ErrorKind.NOT_ALLOWED, "--allow-write");
        sql("COPY (SELECT 1) TO 'S3/kept2/x.csv'", "--allow-write", "S3/kept")
                .fails(ErrorKind.NOT_ALLOWED, "--allow-write");
        assertThat(proxy.requests()).allMatch(head -> head.matches("(?s)(GET|HEAD) .*"));
    }

    @Test
    void aFolderThatMayBeALakeTableIsNotWritten() {
        put("unsure/_delta_log/00000000000000000000.json", "{}");
        System.setProperty("aws.maxAttempts", "1");
        proxy.meddle(
                (head, store) -> head.contains("_delta_log") ? CountingProxy.error(503, "SlowDown", "") : store.get());
        sql("SELECT 1", "--output", "S3/unsure/t.csv").fails(ErrorKind.QUERY_FAILED, "cannot write", "503");
        assertThat(keys("unsure/t")).isEmpty();
    }

    @Test
    void keysThatMayOnlyWriteAreEnough() {
        proxy.meddle(
                (head, store) -> head.startsWith("PUT") ? store.get() : CountingProxy.error(403, "AccessDenied", ""));
        sql("SELECT 1 AS n", "--output", "S3/drop/box.csv").rows();
        assertThat(get("drop/box.csv")).isEqualTo("n\n1\n");
    }
}
