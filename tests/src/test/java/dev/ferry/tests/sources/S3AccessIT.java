package dev.ferry.tests.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.flight.Limits;
import dev.ferry.consumer.flight.Listener;
import dev.ferry.consumer.flight.PlanServer;
import dev.ferry.consumer.flight.QueryCompiler;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import dev.ferry.tests.flight.SqlClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Which URLs a plan may open, and that keys stay secret. */
final class S3AccessIT extends S3Fixture {
    private static final Schema COLUMNS = Schema.of(new Field("n", Type.I64));

    @BeforeAll
    static void writeTables() throws Exception {
        write("open/t.parquet", "SELECT 1::BIGINT AS n", "FORMAT parquet");
        write("opened/t.parquet", "SELECT 2::BIGINT AS n", "FORMAT parquet");
        write("top.parquet", "SELECT 3::BIGINT AS n", "FORMAT parquet");
    }

    private static List<Frame> reads(String url) {
        return List.of(Frame.parquet(url, COLUMNS), Frame.table(url, COLUMNS), Frame.iceberg(url, COLUMNS));
    }

    @Test
    void aPlanOpensNoUrlByDefault() throws IOException {
        for (Frame read : reads(bucket + "/open/t.parquet")) {
            Path plan = saved(read);
            command("run", plan).fails(ErrorKind.NOT_ALLOWED, "--allow-read");
            command("to-sql", plan).fails(ErrorKind.NOT_ALLOWED, "--allow-read");
            command("check", plan, "--data", folder.toString()).fails(ErrorKind.NOT_ALLOWED, "--allow-read");
        }
        assertThat(proxy.requests()).isEmpty();
    }

    @Test
    void aPrefixPermitsWhatIsUnderIt() throws IOException {
        for (String url : List.of("/open/t.parquet", "/open", "/open/*.parquet", "/op%65n/t.parquet")) {
            assertThat(command(
                                    "run",
                                    saved(Frame.parquet(bucket + url, COLUMNS)),
                                    "--allow-read",
                                    "S3/open",
                                    "--format=csv")
                            .rows())
                    .containsExactly("1");
        }
    }

    @Test
    void aPrefixPermitsNothingBesideIt() throws IOException {
        for (String url : List.of(
                "/opened/t.parquet",
                "/open*/t.parquet",
                "/open/../opened/t.parquet",
                "/open/%2e%2e/opened/t.parquet",
                "/open/..%2Fopened/t.parquet",
                "x/open/t.parquet")) {
            for (Frame read : reads(bucket + url)) {
                command("run", saved(read), "--allow-read", "S3/open").fails(ErrorKind.NOT_ALLOWED);
            }
        }
        command("run", saved(Frame.parquet(proxy.endpoint() + "/t.parquet", COLUMNS)), "--allow-read", "S3/open")
                .fails(ErrorKind.NOT_ALLOWED);
        assertThat(proxy.requests()).isEmpty();
    }

    @Test
    void aLakeTableInS3ReadsOutsideItsFolderOnlyWithLeave() throws IOException {
        Path local = folder.resolve("opened-t.parquet");
        for (String file : List.of(bucket + "/opened/t.parquet", "file:" + local)) {
            put("open/lake/_delta_log/00000000000000000000.json", """
                    {"protocol":{"minReaderVersion":1,"minWriterVersion":2}}
                    {"metaData":{"id":"1","format":{"provider":"parquet","options":{}},"partitionColumns":[],\
                    "configuration":{},"schemaString":"{\\"type\\":\\"struct\\",\\"fields\\":\
                    [{\\"name\\":\\"n\\",\\"type\\":\\"long\\",\\"nullable\\":true,\\"metadata\\":{}}]}"}}
                    {"add":{"path":"%s","partitionValues":{},"size":%d,"modificationTime":1,"dataChange":true}}
                    """.formatted(file, Files.size(local)));
            proxy.reset();
            sql("FROM t", "--table", "t=S3/open/lake").fails(ErrorKind.NOT_ALLOWED, "--allow-read");
            assertThat(proxy.requests()).noneMatch(head -> head.contains("opened"));
            String prefix = file.startsWith("s3") ? "S3/opened" : folder.toString();
            assertThat(sql("FROM t", "--table", "t=S3/open/lake", "--allow-read", prefix)
                            .rows())
                    .containsExactly("2");
        }
    }

    @Test
    void wrongKeysAreDenied() {
        assumeTrue(S3Server.checksSignatures());
        System.setProperty("aws.secretAccessKey", S3Server.SECRET + "x");
        sql("FROM 'S3/open/t.parquet'").fails(ErrorKind.NOT_ALLOWED, "check the keys");
        sql("SELECT 1", "--output", "S3/open/u.csv").fails(ErrorKind.NOT_ALLOWED, "check the keys");
    }

    private static List<String> withKeys() {
        return List.of(
                bucket.replace("//", "//" + S3Server.KEY + ":a/" + S3Server.SECRET + "@") + "/open/t.parquet",
                bucket + "/open/t.parquet?s3_secret_access_key=" + S3Server.SECRET);
    }

    @Test
    void keysInAUrlAreRefusedAndNotRepeated() throws IOException {
        for (String url : withKeys()) {
            for (String option :
                    List.of("--table=t=", "--table=", "--data=", "--allow-read=", "--allow-write=", "--output=")) {
                sql("SELECT 1", option + url).fails(ErrorKind.USAGE, "***");
            }
            sql("FROM '" + url + "'").fails(ErrorKind.USAGE, "***");
            sql("COPY (SELECT 1) TO '" + url + "' (FORMAT csv)", "--allow-write", "S3/open")
                    .fails(ErrorKind.NOT_ALLOWED, "***");
            Path query = Files.writeString(folder.resolve("q.sql"), "COPY (SELECT 1) TO '" + url + "' (FORMAT csv)");
            command("compile", query, "--output", folder + "/keys.proto").fails(ErrorKind.INVALID_PLAN, "***");
            for (Frame read : reads(url)) {
                assertThatThrownBy(() -> read.toPlan().toBytes())
                        .hasMessageContaining("***")
                        .hasMessageNotContaining(S3Server.SECRET);
            }
        }
        assertThat(proxy.requests()).isEmpty();
    }

    @Test
    void keysThatAnotherProducerPutInAPlanAreNotShown() throws IOException {
        List<Function<String, Frame>> kinds = List.of(
                url -> Frame.parquet(url, COLUMNS),
                url -> Frame.table(url, COLUMNS),
                url -> Frame.iceberg(url, COLUMNS));
        for (String url : withKeys()) {
            String standIn = "x".repeat(url.length());
            for (Function<String, Frame> kind : kinds) {
                Path plan = saved(kind.apply(standIn));
                Files.writeString(plan, Files.readString(plan, ISO_8859_1).replace(standIn, url), ISO_8859_1);
                for (String command : List.of("run", "to-sql", "check", "explain")) {
                    Ran ran = command(command, plan);
                    assertThat(ran.out() + ran.err())
                            .as(command)
                            .contains("***")
                            .doesNotContain(S3Server.SECRET);
                }
            }
        }
    }

    @Test
    void aServersClientLearnsNeitherKeysNorBuckets() throws Exception {
        List<Throwable> bugs = new ArrayList<>();
        try (Session session =
                        Session.builder().table("t", bucket + "/top.parquet").open();
                PlanServer served =
                        new PlanServer(session, Listener.local(), Limits.DEFAULT, QueryCompiler.NONE, bugs::add);
                SqlClient client = new SqlClient(served.url())) {
            for (Frame read : reads(bucket + "/open/t.parquet")) {
                assertThatThrownBy(() -> client.execute(read.toPlan().toBytes()))
                        .hasMessageContaining("not one of the server's tables");
            }
            assertThat(proxy.requests()).noneMatch(head -> head.contains("/open"));
            // Stores quote the request in their errors.
            proxy.meddle((head, store) -> head.startsWith("GET")
                    ? CountingProxy.error(403, "InvalidAccessKeyId", S3Server.KEY + " " + S3Server.SECRET)
                    : store.get());
            byte[] plan = Frame.table("t", COLUMNS).toPlan().toBytes();
            assertThatThrownBy(() -> client.rows(client.execute(plan)))
                    .hasMessageContainingAll("top.parquet", "denies access")
                    .hasMessageNotContainingAny(S3Server.KEY, S3Server.SECRET, S3Server.bucket(bucket));
        }
        assertThat(bugs).isEmpty();
    }
}
