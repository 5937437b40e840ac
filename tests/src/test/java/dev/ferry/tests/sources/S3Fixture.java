package dev.ferry.tests.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.cli.InProcess;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.model.PlanSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A bucket and a folder for each class of tests, and the command line. */
abstract class S3Fixture {
    static S3Server server;
    static CountingProxy proxy;
    static String bucket;

    @TempDir
    static Path folder;

    record Ran(int exit, String out, String err) {
        /** The rows, without their header. */
        List<String> rows() {
            assertThat(exit).as(err).isZero();
            return out.lines().skip(1).toList();
        }

        void fails(ErrorKind kind, String... words) {
            assertThat(exit).as(out + err).isNotZero();
            assertThat(err).contains(kind.label()).doesNotContain(S3Server.SECRET, S3Server.KEY);
            assertThat(words).allSatisfy(word -> assertThat(err).contains(word));
        }
    }

    @BeforeAll
    static void startServer() throws Exception {
        server = S3Server.get();
        proxy = server.proxy();
        // The tests of lake tables share it.
        proxy.reset();
        bucket = server.newBucket();
    }

    @AfterEach
    void restoreSettingsAndFindNoCopies() throws Exception {
        proxy.reset();
        System.clearProperty("aws.maxAttempts");
        S3Server.get();
        assertThat(copies()).isEmpty();
    }

    static Ran ferry(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        InProcess.Ended ended = InProcess.ferry(out, arguments);
        return new Ran(ended.exit(), out.toString(UTF_8), ended.err());
    }

    /** With {@code S3} for the bucket's URL. */
    static Ran sql(String query, String... options) {
        return command(
                "sql",
                query,
                Stream.concat(Stream.of("--format", "csv"), Stream.of(options)).toArray(String[]::new));
    }

    static Ran command(String name, Object subject, String... options) {
        return ferry(Stream.concat(Stream.of(name, subject.toString()), Stream.of(options))
                .map(word -> word.replace("S3/", bucket + "/"))
                .toArray(String[]::new));
    }

    /** Has plain DuckDB write the rows, and puts that file or folder in the bucket. */
    static Path write(String name, String query, String options) throws Exception {
        Path local = folder.resolve(name.replace('/', '-'));
        duckdb("COPY (" + query + ") TO '" + local + "' (" + options + ")");
        server.put(bucket + "/" + name, local);
        return local;
    }

    private static void duckdb(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    static void put(String key, String text) {
        server.put(bucket + "/" + key, text.getBytes(UTF_8));
    }

    static String get(String key) {
        return new String(server.bytes(bucket + "/" + key), UTF_8);
    }

    static List<String> keys(String prefix) {
        return server
                .client()
                .listObjectsV2(
                        request -> request.bucket(S3Server.bucket(bucket)).prefix(prefix))
                .contents()
                .stream()
                .map(S3Object::key)
                .toList();
    }

    /** A plan's file, in a folder that holds no table. */
    static Path saved(PlanSource query) throws IOException {
        Path file = Files.createTempDirectory(folder, "plan").resolve("q.proto");
        query.toPlan().write(file);
        return file;
    }

    /** The folders in which this JVM has local copies of objects. */
    static List<Path> copies() throws IOException {
        try (Scratch own = Scratch.temporary();
                Stream<Path> folders = Files.list(own.folder().getParent())) {
            return folders.filter(other ->
                            other.getFileName().toString().startsWith(System.getProperty("ferry.scratch.prefix")))
                    .filter(other -> Files.exists(other.resolve("0.parquet")))
                    .toList();
        }
    }
}
