package dev.ferry.tests.sources;

import static dev.ferry.plans.ErrorKind.MISSING_INPUT;
import static dev.ferry.plans.ErrorKind.NOT_ALLOWED;
import static dev.ferry.plans.ErrorKind.QUERY_FAILED;
import static dev.ferry.plans.ErrorKind.UNSUPPORTED;
import static dev.ferry.plans.ErrorKind.USAGE;
import static dev.ferry.tests.sources.LakeFolder.rows;
import static dev.ferry.tests.sources.SparkDeltas.commit;
import static dev.ferry.tests.sources.SparkDeltas.edit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ferry.cli.InProcess;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark's Delta tables, moved, edited or damaged: what is still read, and what is refused. */
class DeltaLogTest {
    private static final String SUM = "SELECT count(*), sum(id) FROM t";

    private LakeFolder folder;

    @BeforeEach
    void unpack(@TempDir Path path) throws IOException {
        folder = SparkDeltas.unpacked(path);
    }

    private SessionBuilder table(String name) {
        return Session.builder().table("t", folder.table(name));
    }

    private void hasRowsOf(SessionBuilder builder, String version) {
        assertThat(rows(builder, SUM)).isEqualTo(rows(Session.builder().table("t", folder.expected(version)), SUM));
    }

    private static FerryException fails(SessionBuilder builder, ErrorKind kind, String... words) {
        return LakeFolder.fails(builder, "SELECT * FROM t", kind, words);
    }

    @Test
    void aTimeChoosesTheLastVersionThatIsNotLater() throws IOException {
        Instant start = Instant.parse("2024-01-01T00:00:00Z");
        for (int version = 0; version < 3; version++) {
            Files.setLastModifiedTime(commit(folder, "vectors", version), FileTime.from(start.plusSeconds(version)));
        }
        hasRowsOf(table("vectors").asOf("t", start.plusMillis(999)), "vectors@0");
        hasRowsOf(table("vectors").asOf("t", start.plusSeconds(1)), "vectors@1");
        hasRowsOf(table("vectors").asOf("t", Instant.MAX), "vectors@2");
        fails(table("vectors").asOf("t", start.minusNanos(1)), MISSING_INPUT, "no version as of", "from " + start);
        fails(table("vectors").asOf("t", Instant.MIN), MISSING_INPUT, "no version as of");
    }

    @Test
    void aCommitsOwnTimeGoesBeforeThatOfItsFile() throws IOException {
        Matcher time = Pattern.compile("\"inCommitTimestamp\":(\\d+)")
                .matcher(Files.readString(commit(folder, "for_writers", 2)));
        assertThat(time.find()).isTrue();
        Instant update = Instant.ofEpochMilli(Long.parseLong(time.group(1)));
        String query = "SELECT twice FROM t WHERE id = 1";
        assertThat(rows(table("for_writers").asOf("t", update), query)).containsExactly(List.of(2));
        assertThat(rows(table("for_writers").asOf("t", update.minusMillis(1)), query))
                .containsExactly(List.of(4));
    }

    @Test
    void aVersionThatTheLogLacksIsNamedWithThoseThatItHas() throws IOException {
        folder.delete("multi_part", "_delta_log/0+[01]\\..*");
        for (long version : new long[] {-1, 1, 4, Long.MAX_VALUE}) {
            fails(table("multi_part").asOf("t", version), MISSING_INPUT, "no version " + version, "from 2 to 3");
        }
    }

    @Test
    void anOlderStateOfWhatHasNoneIsRefused() {
        fails(table("expected/vectors@0").asOf("t", 0), USAGE, "only Delta and Iceberg");
        fails(table("vectors").asOf("misspelled", 0), USAGE, "misspelled");
        for (String state : List.of("3", "t=", "t= ", "t=yesterday", "t=99999999999999999999")) {
            InProcess.Ended ended = InProcess.ferry(OutputStream.nullOutputStream(), "sql", SUM, "--as-of", state);
            assertThat(ended.err()).contains("--as-of takes");
        }
    }

    @Test
    void aSessionSeesEachNewCommit() throws IOException {
        Path second = commit(folder, "vectors", 1);
        byte[] deletion = Files.readAllBytes(second);
        folder.delete("vectors", "_delta_log/0+[12]\\..*");
        Files.setLastModifiedTime(commit(folder, "vectors", 0), FileTime.from(Instant.EPOCH));
        try (Session session = table("vectors").open()) {
            assertThat(rows(session, SUM)).isEqualTo(rows(table("expected/vectors@0"), SUM));
            Files.write(second, deletion);
            assertThat(rows(session, SUM)).isEqualTo(rows(table("expected/vectors@1"), SUM));
        }
    }

    @Test
    void aDeletionVectorMayStandInTheLog() throws IOException {
        Pattern inFile =
                Pattern.compile("\"u\",\"pathOrInlineDv\":\"([^\"]{20})\",\"offset\":(\\d+),\"sizeInBytes\":(\\d+)");
        Matcher first = inFile.matcher(Files.readString(commit(folder, "vectors", 1)));
        assertThat(first.find()).isTrue();
        byte[] vectors = Files.readAllBytes(
                folder.table("vectors").resolve("deletion_vector_" + Base85Codec.decodeUUID(first.group(1)) + ".bin"));
        edit(
                folder,
                "vectors",
                1,
                text -> inFile.matcher(text).replaceAll(found -> {
                    int start = Integer.parseInt(found.group(2)) + Integer.BYTES;
                    byte[] bitmap = Arrays.copyOfRange(vectors, start, start + Integer.parseInt(found.group(3)));
                    return Matcher.quoteReplacement("\"i\",\"pathOrInlineDv\":\"%s\",\"sizeInBytes\":%d"
                            .formatted(Base85Codec.encodeBytes(bitmap), bitmap.length));
                }));
        folder.delete("vectors", "deletion_vector.*");
        hasRowsOf(table("vectors").asOf("t", 1), "vectors@1");
    }

    @Test
    void aFolderMayHaveAnyName() throws IOException {
        String name = "a b%20+c:d#é?e=[f]";
        Files.move(folder.table("v2_json"), folder.table(name));
        hasRowsOf(table(name), "v2_json@3");
    }

    @Test
    void aCloneNeedsLeaveToReadItsSource() {
        fails(table("clone"), NOT_ALLOWED, folder.table("vectors").toString(), "--allow-read");
        hasRowsOf(table("clone").allowRead(folder.table("vectors")), "clone@1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../vectors/", "p=0/../../vectors/", "%2E%2E/vectors/", "link/"})
    void aRelativePathDoesNotLeadOut(String start) throws IOException {
        Files.createSymbolicLink(folder.table("clone").resolve("link"), folder.table("vectors"));
        edit(folder, "clone", 0, text -> text.replaceAll("\"path\":\"file:[^\"]*/vectors/", "\"path\":\"" + start));
        LakeFolder.fails(table("clone"), "SELECT * FROM t WHERE p = 2", NOT_ALLOWED, "--allow-read");
    }

    @ParameterizedTest
    @CsvSource({"vectors, deletion_vector.*", "v2_json, _delta_log/_sidecars/.*", "vectors, _delta_log/0+\\.json"})
    void nothingOfTheLogIsReadFromOutsideWithoutLeave(String name, String pattern) throws IOException {
        Path outside = Files.createDirectory(folder.table("outside"));
        for (Path file : folder.files(name, "_delta_log/.*")) {
            Files.setLastModifiedTime(file, FileTime.from(Instant.EPOCH)); // Only a settled log is remembered.
        }
        List<List<Object>> before = rows(table(name), SUM);
        for (Path file : folder.files(name, pattern)) {
            Files.createSymbolicLink(file, Files.move(file, outside.resolve(file.getFileName())));
        }
        assertThat(rows(table(name).allowRead(outside), SUM)).isEqualTo(before);
        fails(table(name), NOT_ALLOWED, "--allow-read");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "s3://key:hunter2@bucket/",
                "s3://key:hunter2@bucket/no uri/",
                "https://localhost/file?signature=hunter2&",
                "s3://key:hunter2@bucket/\"no json"
            })
    void noMessageHasAPasswordOfTheLog(String start) throws IOException {
        edit(folder, "mapped_later", 0, text -> text.replace("\"path\":\"", "\"path\":\"" + start));
        Throwable error = catchThrowableOfType(FerryException.class, () -> rows(table("mapped_later"), "FROM t"));
        assertThat(error).isNotNull();
        for (; error != null; error = error.getCause()) {
            assertThat(error).hasMessageNotContaining("hunter2");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"catalogManaged", "notYetInvented"})
    void aFeatureForReadersIsRefusedByName(String feature) throws IOException {
        edit(folder, "vectors", 0, text -> text.replaceAll("erFeatures\":\\[", "$0\"" + feature + "\","));
        fails(table("vectors"), UNSUPPORTED, feature);
        fails(table("vectors").asOf("t", Instant.MAX), UNSUPPORTED, feature);
    }

    @Test
    void aFeatureForWritersDoesNotMatter() throws IOException {
        edit(folder, "vectors", 0, text -> text.replaceAll("writerFeatures\":\\[", "$0\"notYetInvented\","));
        hasRowsOf(table("vectors"), "vectors@2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    vectors      | 0  | "minReaderVersion":3 | "minReaderVersion":4 | UNSUPPORTED  | version 4
                    vectors      | 0  | "provider":"parquet" | "provider":"orc"     | UNSUPPORTED  | orc
                    mapped_later | 1  | "minReaderVersion":2 | "minReaderVersion":1 | UNSUPPORTED  | columnMapping
                    widened      | 13 | fromType\\":\\"byte | fromType\\":\\"date | UNSUPPORTED | typeWidening
                    vectors      | 0  | "p":"2"              | "p":"two"            | QUERY_FAILED | p=two
                    vectors      | 2  | "cardinality":       | "cardinality":1      | QUERY_FAILED | the log counts
                    vectors      | 2  | "remove":            | "lost":              | QUERY_FAILED | twice
                    vectors      | 0  | "metaData":          | "lost":              | QUERY_FAILED | No metadata
                    """)
    void aLogThatCannotBeHonouredSaysWhy(String name, int version, String old, String now, ErrorKind kind, String words)
            throws IOException {
        edit(folder, name, version, text -> text.replace(old, now));
        fails(table(name), kind, words);
    }

    @Test
    void aPartitionWithoutAnOffsetNeedsItsWritersZone() {
        ZoneId pacific = ZoneId.of("America/Los_Angeles");
        String instants = "SELECT id, \"at\" FROM t WHERE \"at\" >= TIMESTAMPTZ '2021-01-01 03:00:00Z' ORDER BY id";
        assertThat(rows(table("wall_clocks"), SUM)).hasToString("[[4, 10]]");
        fails(table("wall_clocks"), UNSUPPORTED, "partition at=", "--writer-zone");
        LakeFolder.fails(
                table("wall_clocks"), "SELECT id FROM t WHERE \"at\" < DATE '2000-01-01'", UNSUPPORTED, "zone");
        assertThat(rows(table("wall_clocks").writerZone("t", pacific).asOf("t", 0), instants))
                .hasToString("[[1, 2021-01-01T03:00:00Z], [2, 2021-07-01T03:00:00.500Z]]");
        fails(table("wall_clocks").writerZone("t", pacific), UNSUPPORTED, "2021-11-07T01:30", "showed twice");
        // A partition that has an offset keeps it.
        assertThat(rows(table("partitions").writerZone("t", pacific), "SELECT \"at\" FROM t WHERE id = 1"))
                .hasToString("[[2021-11-07T08:30:00.123456Z]]");
        fails(table("expected/vectors@0").writerZone("t", pacific), USAGE, "only Delta");
        String given = "t=" + folder.table("wall_clocks");
        assertThat(LakeFolder.ferry("sql", instants, "--table", given, "--writer-zone", "t=-08:00"))
                .contains("2021-01-01T03:00:00");
        assertThat(LakeFolder.refusal("sql", SUM, "--table", given, "--writer-zone", "t=Mars"))
                .contains("--writer-zone takes");
    }

    @Test
    void anEarlyValueInSparksLegacyCalendarIsRefused() throws IOException {
        assertThat(rows(table("julian"), "FROM t WHERE id = 1"))
                .hasToString("[[1, 1582-10-15, 1900-01-01T00:00:00Z, [2020-01-01]]]");
        for (String column : List.of("day", "at", "days")) {
            LakeFolder.fails(
                    table("julian"),
                    "SELECT \"" + column + "\" FROM t",
                    UNSUPPORTED,
                    "column " + column,
                    "legacy calendar");
        }
        SessionBuilder alone =
                Session.builder().table("t", folder.files("julian", "id=2/.*").get(0));
        LakeFolder.fails(alone, "SELECT day FROM t", UNSUPPORTED, "column day", "legacy calendar");
        LakeFolder.fails(alone, "SELECT days FROM t", UNSUPPORTED, "column days", "legacy calendar");
    }

    /** Timestamps of twelve bytes have no statistics, so only their values tell. */
    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "calcite"})
    void anEarlyTimestampInAPlainFileOfTheLegacyCalendarIsRefused(String engine) throws IOException {
        SessionBuilder files = Session.builder()
                .engine(engine)
                .table("late", folder.files("julian", "id=1/.*").get(0))
                .table("early", folder.files("julian", "id=2/.*").get(0));
        assertThat(rows(files, "SELECT year(\"at\"), hour(\"at\") FROM late")).hasToString("[[1900, 0]]");
        assertThatThrownBy(() -> rows(files, "SELECT \"at\" FROM early"))
                .hasMessageContainingAll("column at", "legacy calendar");
    }

    @Test
    void onlyAQueryThatUsesAVariantIsRefused() {
        assertThat(rows(table("variant"), "SELECT id FROM t")).containsExactly(List.of(1));
        fails(table("variant"), UNSUPPORTED, "column v", "variant");
    }

    @ParameterizedTest
    @CsvSource({
        "vectors, _delta_log/0+1\\.json",
        "vectors, deletion_vector.*",
        "vectors, p=2/.*",
        "v2_json, _delta_log/_sidecars/.*",
        "v2_parquet, _delta_log/.*checkpoint.*parquet",
        "multi_part, _delta_log/.*checkpoint\\.0+2\\..*"
    })
    void aFileThatIsCutShortOrLostIsAnError(String name, String pattern) throws IOException {
        if (!name.equals("vectors")) {
            folder.delete(name, "_delta_log/0+[01]\\.json");
        }
        List<Path> files = folder.files(name, pattern);
        for (Path file : files) {
            Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 12));
        }
        assertThat(fails(table(name), QUERY_FAILED, name).getMessage())
                .containsAnyOf(files.stream().map(Path::toString).toArray(String[]::new));
        folder.delete(name, pattern);
        assertThat(catchThrowableOfType(FerryException.class, () -> rows(table(name), SUM)))
                .hasMessageMatching("(?s).*(is damaged|no such file).*");
    }

    @Test
    void aCommitThatLostWholeLinesIsAnError() throws IOException {
        Path commit = commit(folder, "statistics", 1);
        Files.write(commit, Files.readAllLines(commit).subList(0, 2));
        fails(table("statistics"), QUERY_FAILED, "damaged", "checksum counts 3");
        edit(folder, "statistics", 1, text -> "");
        fails(table("statistics"), QUERY_FAILED, "damaged", commit + " is empty");
        folder.delete("statistics", "_delta_log/.*");
        fails(table("statistics"), QUERY_FAILED, "damaged", "no commit");
        fails(table("statistics").asOf("t", 0), QUERY_FAILED, "damaged", "no commit");
    }

    @Test
    void statisticsThatCannotBeReadSkipNothing() throws IOException {
        edit(folder, "statistics", 1, text -> text.replace("\"stats\":\"{", "\"stats\":\"{]"));
        assertThat(rows(table("statistics"), "SELECT p FROM t WHERE id = 3")).containsExactly(List.of(2));
    }

    @Test
    void nothingIsWrittenInATablesPlace() throws IOException {
        Path table = folder.table("mapped_later");
        List<Path> before = folder.files("mapped_later", ".*");
        Path part = folder.files("mapped_later", ".*\\.parquet").get(0);
        List<List<String>> attempts = List.of(
                List.of("INSERT INTO t VALUES (1)"),
                List.of("UPDATE t SET b = 2"),
                List.of("DELETE FROM t"),
                List.of("DROP TABLE t"),
                List.of("CREATE OR REPLACE TABLE t AS SELECT 1 AS b"),
                List.of("DROP TABLE part", "--table", "part=" + part),
                List.of("CREATE TABLE other AS SELECT 1 AS b"),
                List.of("COPY (SELECT 1 AS b) TO '" + table.resolve("new.parquet") + "'"),
                List.of("SELECT 1", "--output", part.toString()),
                List.of(
                        "SELECT 1",
                        "--output",
                        commit(folder, "mapped_later", 4).toString()));
        for (List<String> attempt : attempts) {
            String[] command = Stream.concat(
                            Stream.of("sql", "--table", "t=" + table, "--allow-write=" + table), attempt.stream())
                    .toArray(String[]::new);
            assertThat(InProcess.ferry(OutputStream.nullOutputStream(), command).err())
                    .as(attempt.toString())
                    .contains("unsupported", "a Delta table");
        }
        assertThat(folder.files("mapped_later", ".*")).isEqualTo(before);
    }
}
