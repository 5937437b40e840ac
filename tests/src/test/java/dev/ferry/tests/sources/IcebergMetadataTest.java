package dev.ferry.tests.sources;

import static dev.ferry.plans.ErrorKind.MISSING_INPUT;
import static dev.ferry.plans.ErrorKind.NOT_ALLOWED;
import static dev.ferry.plans.ErrorKind.QUERY_FAILED;
import static dev.ferry.plans.ErrorKind.UNSUPPORTED;
import static dev.ferry.producer.Functions.col;
import static dev.ferry.tests.sources.LakeFolder.fails;
import static dev.ferry.tests.sources.LakeFolder.ferry;
import static dev.ferry.tests.sources.LakeFolder.refusal;
import static dev.ferry.tests.sources.LakeFolder.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.write.PlanWriter;
import dev.ferry.plans.write.Target;
import dev.ferry.producer.Frame;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark's Iceberg tables, named in plans, moved, edited or damaged: what is read, and what is refused. */
class IcebergMetadataTest {
    private static final Schema IDS = Schema.of(new Field("id", Type.I64));
    private static final String ALL = "SELECT * FROM t";
    private static final String COUNT = "SELECT count(*) FROM t";

    private LakeFolder folder;
    private Path scratch;

    @BeforeEach
    void unpack(@TempDir Path tables, @TempDir Path other) throws IOException {
        folder = LakeFolder.unpacked("iceberg-by-spark.tar.gz", tables);
        scratch = other.toRealPath();
    }

    private SessionBuilder table(String name) {
        return Session.builder().table("t", folder.table(name));
    }

    private Path metadata(String table, int version) {
        return folder.table(table).resolve("metadata/v" + version + ".metadata.json");
    }

    private Path latest(String table) throws IOException {
        return metadata(table, folder.files(table, ".*\\.metadata\\.json").size());
    }

    private void edit(String table, String pattern, String replacement) throws IOException {
        String text = Files.readString(latest(table));
        assertThat(text).containsPattern(pattern);
        Files.writeString(latest(table), text.replaceFirst(pattern, replacement));
    }

    private Path plan(Frame frame) throws IOException {
        return Files.write(scratch.resolve("plan.proto"), frame.toPlan().toBytes());
    }

    private String count(Frame table) throws IOException {
        Path plan = plan(table.aggregate(col("id").count().as("n")));
        return ferry("run", plan, "--data", folder.path(), "--format", "csv");
    }

    @Test
    void aPlanReadsTheSnapshotOfAnIdOrATime() throws IOException {
        String uri = latest("deleted").toUri().toString();
        MatchResult log = Pattern.compile("\\{\"timestamp-ms\":(\\d+),\"snapshot-id\":(\\d+)}")
                .matcher(Files.readString(latest("deleted")))
                .results()
                .toList()
                .get(1);
        Instant insert = Instant.ofEpochMilli(Long.parseLong(log.group(1)));
        long id = Long.parseLong(log.group(2));

        assertThat(count(Frame.iceberg(uri, id, IDS))).isEqualTo("n\n1260\n");
        assertThat(count(Frame.iceberg(uri, insert, IDS))).isEqualTo("n\n1260\n");
        assertThat(count(Frame.iceberg(uri, insert.minusNanos(1), IDS))).isEqualTo("n\n1200\n");
        assertThat(count(Frame.iceberg("deleted/metadata/v1.metadata.json", IDS)))
                .isEqualTo("n\n1200\n");
        assertThat(count(Frame.iceberg("deleted", IDS))).isEqualTo(count(Frame.parquet("expected/deleted@now", IDS)));
        assertThat(ferry("sql", COUNT, "--table", "t=" + latest("deleted"), "--as-of", "t=" + id))
                .contains("1260");

        fails(table("deleted").asOf("t", 5), ALL, MISSING_INPUT, "no snapshot 5", Long.toString(id));
        fails(table("deleted").asOf("t", Instant.MIN), ALL, MISSING_INPUT, "its history starts at");
    }

    @Test
    void theReadIsWrittenAsTheSpecHasItAndRefusedWhereItIsUnknown() throws IOException {
        Instant time = Instant.parse("1969-12-31T23:59:59.999999Z");
        Map<Frame, String> reads = Map.of(
                Frame.iceberg("s3://b/t/metadata/v1.metadata.json", -7, IDS), "\"snapshotId\": \"-7\"",
                Frame.iceberg("t/v1.metadata.json", time, IDS), "\"snapshotTimestamp\": \"-1\"",
                Frame.iceberg("t/v1.metadata.json", Instant.EPOCH, IDS), "\"snapshotTimestamp\": \"0\"");
        reads.forEach((frame, field) -> {
            String json = PlanWriter.toJson(PlanReader.read(frame.toPlan().toBytes()), Target.DEFAULT);
            assertThat(json).contains("icebergTable", "direct", "metadataUri", field);
            assertThat(PlanReader.read(json.getBytes(StandardCharsets.UTF_8)).relations())
                    .containsAll(frame.toPlan().relations());
        });

        Path plan = plan(Frame.iceberg("t/v1.metadata.json", 7, IDS));
        assertThat(ferry("explain", plan)).contains("iceberg t/v1.metadata.json at snapshot 7");
        assertThat(ferry("check", plan)).contains("t/v1.metadata.json");
        for (String target : List.of("datafusion", "acero", "isthmus", "0.63")) {
            assertThat(refusal("convert", plan, "--target", target)).containsIgnoringCase("iceberg");
        }
    }

    @Test
    void aPlanReadsOnlyWhatItIsAllowedAndShowsNoSecret() throws IOException {
        Path plan = plan(Frame.iceberg(latest("deleted").toString(), IDS));
        assertThat(refusal("run", plan)).contains("not allowed", "--allow-read");
        assertThat(ferry("run", plan, "--allow-read", folder.table("deleted"))).contains("id");

        plan = plan(Frame.iceberg("s3://bucket/t/metadata/v1.metadata.json", IDS));
        assertThat(refusal("run", plan)).contains("not allowed");

        plan = plan(Frame.iceberg("gs://key:hush@bucket/v1.metadata.json?token=hush", IDS));
        assertThat(ferry("explain", plan) + ferry("check", plan) + refusal("run", plan))
                .doesNotContain("hush");
    }

    @Test
    void aCopyReadsItsOwnFilesAndNeverTheOriginals() throws IOException {
        Path copy = scratch.resolve("the copy");
        PathUtils.copyDirectory(folder.table("deleted"), copy);
        PathUtils.deleteDirectory(folder.table("deleted"));
        assertThat(rows(Session.builder().table("t", copy), COUNT))
                .isEqualTo(rows(table("expected/deleted@now"), COUNT));

        PathUtils.deleteDirectory(copy.resolve("data"));
        fails(
                Session.builder().table("t", copy),
                ALL,
                MISSING_INPUT,
                copy.resolve("data").toString());

        Path alone = Files.copy(latest("keyed"), scratch.resolve("v1.metadata.json"));
        fails(Session.builder().table("t", alone), ALL, NOT_ALLOWED, "outside its own place");
    }

    @Test
    void aFolderIsReadOnlyIfOneMetadataFileFollowsAllOthers() throws IOException {
        Path last = latest("floats");
        Files.writeString(last.resolveSibling("version-hint.text"), "1");
        Files.copy(metadata("floats", 1), last.resolveSibling("v1.lost.metadata.json"));
        assertThat(rows(table("floats"), COUNT)).containsExactly(List.of(9L));

        for (String rival : List.of("v2.rival.metadata.json", "00000-registered.metadata.json")) {
            Path file = Files.copy(last, last.resolveSibling(rival));
            fails(table("floats"), ALL, MISSING_INPUT, "could be any of", rival, "v2.metadata.json");
            assertThat(rows(Session.builder().table("t", file), COUNT)).containsExactly(List.of(9L));
            Files.delete(file);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    floats   | "format-version":2 | "format-version":4 | UNSUPPORTED | format version 4
                    floats   | "format-version":2 | "format-version":9 | UNSUPPORTED | format version 9
                    floats   | "manifest-list" | "key-id":"k","manifest-list" | UNSUPPORTED | encryption
                    migrated | schema.name-mapping.default | other | UNSUPPORTED | no name mapping
                    floats   | "manifest-list":"[^"]*" | "manifest-list":"/etc/hostname" | NOT_ALLOWED | outside its own place
                    floats   | /metadata/snap- | /metadata/../../snap- | NOT_ALLOWED | --allow-read
                    floats   | "manifest-list":"[^"]*" | "manifest-list":"s3://bucket/snap.avro" | NOT_ALLOWED | s3://bucket
                    floats   | "properties":\\{ | "properties":[{"key":"hush"}],"x":{ | QUERY_FAILED | v2.metadata.json
                    floats   | "properties":\\{ | "properties":{"key":hush, | QUERY_FAILED | not JSON
                    floats   | "name":"f","required":false,"type":"float" | "name":"f","required":false,"type":"date" | QUERY_FAILED | does not fit
                    """)
    void metadataThatCannotBeHonouredSaysWhy(String name, String old, String now, ErrorKind kind, String words)
            throws IOException {
        edit(name, old, now);
        assertThat(fails(table(name), ALL, kind, words)).hasMessageNotContaining("hush");
    }

    @Test
    void otherFormatsAreRefusedByNameAndAVariantOnlyWhenItIsUsed() {
        fails(table("orc"), ALL, UNSUPPORTED, "ORC file");
        fails(table("avro_deletes"), ALL, UNSUPPORTED, "AVRO file");
        fails(table("variants"), ALL, UNSUPPORTED, "column v", "variant");
        assertThat(rows(table("variants"), "SELECT id FROM t")).containsExactly(List.of(1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"data/.*\\.puffin", "data/.*-deletes\\.parquet", "metadata/snap-.*", "metadata/.*-m\\d\\.avro"})
    void aFileThatIsCutShortOrMissingGivesNoRows(String pattern) throws IOException {
        for (Path file : folder.files("deleted", pattern)) {
            byte[] bytes = Files.readAllBytes(file);
            Files.write(file, Arrays.copyOf(bytes, pattern.contains("puffin") ? 30 : bytes.length - 20));
        }
        fails(table("deleted"), COUNT, QUERY_FAILED, folder.table("deleted").toString());
        folder.delete("deleted", pattern);
        fails(table("deleted"), COUNT, MISSING_INPUT, "no such file");
    }

    @Test
    void aManifestThatEndsAfterItsHeaderIsNotTakenForAnEmptyOne() throws IOException {
        Path manifest = folder.files("floats", "metadata/.*-m0\\.avro").get(0);
        String bytes = Files.readString(manifest, StandardCharsets.ISO_8859_1);
        String marker = bytes.substring(bytes.length() - 16);
        Files.writeString(manifest, bytes.substring(0, bytes.indexOf(marker)) + marker, StandardCharsets.ISO_8859_1);
        fails(table("floats"), COUNT, QUERY_FAILED, "cut short");
    }

    @Test
    void theDeletesOfSkippedPartitionsAreNotOpened() throws IOException {
        folder.delete("deleted", "data/p=[12].*");
        String query = COUNT + " WHERE p = 0";
        assertThat(rows(table("deleted"), query)).isEqualTo(rows(table("expected/deleted@now"), query));
    }

    @Test
    void itsFilesAreNotReadAsAFolderAndNothingIsWrittenInItsPlace() throws IOException {
        fails(table("deleted/data"), ALL, UNSUPPORTED, "an Iceberg table");
        List<Path> before = folder.files("floats", ".*");
        Path place = folder.table("floats");
        for (Path given : List.of(place, latest("floats"))) {
            for (String change : List.of(
                    "INSERT INTO t VALUES (1, 1, 1)",
                    "UPDATE t SET id = 2",
                    "DELETE FROM t",
                    "DROP TABLE t",
                    "COPY (SELECT 1 AS id) TO '" + place.resolve("data/new.parquet") + "'")) {
                assertThat(refusal("sql", change, "--table", "t=" + given, "--allow-write", place))
                        .contains("an Iceberg table");
            }
        }
        assertThat(refusal("sql", "SELECT 1", "--output", place.resolve("metadata/v3.metadata.json")))
                .contains("an Iceberg table");
        assertThat(folder.files("floats", ".*")).isEqualTo(before);
    }
}
