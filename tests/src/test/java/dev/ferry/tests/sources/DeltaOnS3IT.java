package dev.ferry.tests.sources;

import static dev.ferry.tests.sources.LakeFolder.rows;
import static dev.ferry.tests.sources.SparkDeltas.edit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.consumer.api.Session;
import dev.ferry.tests.code.Runs;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Delta tables that Spark wrote, in a real S3 server. */
class DeltaOnS3IT {
    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aTableIsReadFromS3(String engine, @TempDir Path path) throws Exception {
        S3Server server = S3Server.get();
        LakeFolder spark = SparkDeltas.unpacked(path);
        for (String version : engine.equals("spark") ? List.of("v2_json@3") : List.of("v2_json@3", "partitions@1")) {
            // One has a checkpoint and a deletion vector, at a bucket's top. The other has keys that need escapes.
            String url = server.newBucket() + (version.startsWith("v2") ? "" : "/a lake/t");
            server.put(url, spark.table(version.substring(0, version.indexOf('@'))));
            assertThat(rows(Session.builder().engine(engine).table("t", url), "FROM t"))
                    .containsExactlyInAnyOrderElementsOf(
                            rows(Session.builder().table("t", spark.expected(version)), "FROM t"));
        }
    }

    @Test
    void aLocalTableOpensNoUrlWithoutLeave(@TempDir Path path) throws Exception {
        S3Server server = S3Server.get();
        LakeFolder spark = SparkDeltas.unpacked(path);
        String url = server.newBucket() + "/source";
        server.put(url, spark.table("vectors"));
        edit(spark, "clone", 0, text -> text.replace("file:" + spark.table("vectors"), url));
        server.proxy().reset();
        assertThatThrownBy(() -> rows(spark.on("duckdb"), "FROM clone")).hasMessageContainingAll(url, "--allow-read");
        assertThat(server.proxy().requests()).isEmpty();
        assertThat(rows(spark.on("duckdb").allowRead(url), "FROM clone"))
                .containsExactlyInAnyOrderElementsOf(
                        rows(Session.builder().table("t", spark.expected("clone@1")), "FROM t"));
    }
}
