package dev.ferry.tests.tables;

import static dev.ferry.producer.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.plans.model.Partitioning;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Partitioned folders hold the rows that were written, and no write loses others by surprise. */
class PartitionedOutputTest extends OnEachEngine {
    private static final String OLD = "(VALUES (1, 'a'), (2, 'b'), (3, NULL)) r(n, k)";
    private static final String NEW = "(VALUES (4, 'b'), (5, 'c'), (6, NULL)) r(n, k)";
    private static final String OLD_ROWS = "[[1, a], [2, b], [3, null]]";

    private void copy(String rows, String options) {
        assertThat(attempt(rows, options)).isEqualTo("[]");
    }

    private String attempt(String rows, String options) {
        return data.sql("COPY (FROM " + rows + ") TO 't' (" + options + ")");
    }

    private String rows() {
        return data.sql("FROM t ORDER BY n");
    }

    private List<String> entries() throws IOException {
        try (Stream<Path> tree = Files.walk(data.path())) {
            return tree.skip(1)
                    .map(path -> data.path().relativize(path).toString())
                    .sorted()
                    .toList();
        }
    }

    private void assertRefused(String rows, String options, String reason) throws IOException {
        List<String> before = entries();
        assertThat(attempt(rows, options)).startsWith(Folder.REFUSED).contains(reason);
        assertThat(entries()).isEqualTo(before);
    }

    private void notOnSpark() {
        assumeFalse(engine.equals("spark"), "it does not depend on the engine");
    }

    @ParameterizedTest
    @EnumSource(
            value = Format.class,
            names = {"PARQUET", "CSV", "TSV", "JSON", "JSONL", "ARROW"})
    void oddKeysAreReadBack(Format format) {
        assumeFalse(engine.equals("spark") && format != Format.PARQUET);
        try (Session session = data.open()) {
            session.run(Folder.compile(session, OddKeys.QUERY))
                    .writeTo(
                            data.path().resolve("t"), format, new Partitioning(OddKeys.KEYS, Partitioning.Mode.CREATE));
            assertThat(Folder.values(session, Folder.compile(session, "FROM t ORDER BY n")))
                    .isEqualTo(OddKeys.ROWS);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'10001'",
                "'1.50'",
                "'true'",
                "' '",
                "'2024-01-01'",
                "1.50",
                "0.1::float",
                "1e20",
                "'nan'::double",
                "true",
                "NULL::date",
                "TIME '10:00:01'",
                "'123e4567-e89b-12d3-a456-426614174000'::uuid",
                "'2024-02-29 10:00:00.123456789'::timestamp_ns"
            })
    void aKeyKeepsItsTypeWhereItsNameWouldNotTell(String value) {
        notOnSpark();
        copy("(SELECT " + value + " AS k, 1 AS n)", "FORMAT parquet, PARTITION_BY k");
        try (Session session = data.open()) {
            Plan given = Folder.compile(session, "SELECT " + value);
            assertThat(session.values(Folder.compile(session, "SELECT k FROM t")))
                    .isEqualTo(session.values(given));
            assertThat(session.schema("t").type(1).kind())
                    .isEqualTo(given.roots().get(0).schema().type(0).kind());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            parquet | OVERWRITE           | [[4, b], [5, c], [6, null]]
            parquet | OVERWRITE_OR_IGNORE | [[1, a], [4, b], [5, c], [6, null]]
            csv     | APPEND              | [[1, a], [2, b], [3, null], [4, b], [5, c], [6, null]]
            json    | OVERWRITE_OR_IGNORE | [[1, a], [4, b], [5, c], [6, null]]
            """)
    void eachModeKeepsItsRowsAndAllOtherFiles(String format, String mode, String expected) throws IOException {
        String options = "FORMAT " + format + ", PARTITION_BY (k)";
        copy(OLD, options);
        List<Path> others = List.of(
                data.write("t/README.md", "x"), data.write("t/.git/HEAD", "x"), data.write("t/k=b/notes.pdf", "x"));
        Files.setPosixFilePermissions(data.path().resolve("t"), PosixFilePermissions.fromString("rwxr-x---"));
        assertRefused(NEW, options, "it has rows already");
        copy(NEW, options + ", " + mode);
        assertThat(rows()).isEqualTo(expected);
        others.forEach(file -> assertThat(file).hasContent("x"));
        assertThat(PosixFilePermissions.toString(
                        Files.getPosixFilePermissions(data.path().resolve("t"))))
                .isEqualTo("rwxr-x---");
        assertThat(entries()).noneMatch(name -> name.contains(".ferry"));
    }

    @Test
    void aPartitionIsReplacedHoweverItsWriterSpelledIt() throws Exception {
        data.parquet("t/m=01/k=a b/x.parquet", "SELECT 1 AS n");
        data.parquet("t/m=01/k=%C3%A9/x.parquet", "SELECT 2 AS n");
        data.parquet("t/m=02/k=a b/x.parquet", "SELECT 3 AS n");
        copy(
                "(VALUES (4, 1, 'a b'), (5, 1, 'é')) r(n, m, k)",
                "FORMAT parquet, PARTITION_BY (m, k), OVERWRITE_OR_IGNORE");
        assertThat(data.sql("SELECT n, k FROM t ORDER BY n")).isEqualTo("[[3, a b], [4, a b], [5, é]]");
    }

    @Test
    void aNotedTypeHoldsForOnePartitionAndYieldsToAValueThatItCannotHold() throws Exception {
        notOnSpark();
        copy("(SELECT 1 AS n, 1.50 AS price, '10001' AS zip)", "FORMAT parquet, PARTITION_BY (price, zip)");
        assertThat(data.sql("SELECT zip LIKE '1%' FROM 't/price=1.50/*/*.parquet'"))
                .isEqualTo("[[true]]");
        data.parquet("t/price=free/zip=2/x.parquet", "SELECT 2 AS n");
        assertThat(data.schema("t")).isEqualTo("n i32, price string, zip string");
    }

    @Test
    void aTableIsRewrittenFromItself() {
        copy(OLD, "FORMAT parquet, PARTITION_BY k");
        copy("(SELECT k, n % 2 AS n FROM t)", "FORMAT parquet, PARTITION_BY n, OVERWRITE");
        assertThat(data.sql("FROM t ORDER BY k")).isEqualTo("[[a, 1], [b, 0], [null, 1]]");
    }

    @Test
    void noRowsMakeATableWithColumnsAndReplaceNoPartition() throws IOException {
        String options = "FORMAT parquet, PARTITION_BY k, ";
        copy(OLD, options + "APPEND");
        copy(NEW + " WHERE n < 0", options + "OVERWRITE_OR_IGNORE");
        assertThat(rows()).isEqualTo(OLD_ROWS);
        copy(NEW + " WHERE n < 0", options + "OVERWRITE");
        assertThat(data.sql("SELECT n, k FROM t")).isEqualTo("[]");
        copy(OLD, options + "APPEND");
        assertThat(entries()).noneMatch(name -> name.contains("no-rows"));
    }

    @Test
    void aFailureLeavesTheOldRows() throws IOException {
        copy(OLD, "FORMAT parquet, PARTITION_BY k");
        String options = "FORMAT parquet, PARTITION_BY k, OVERWRITE";
        assertRefused("(SELECT ('oops' || k)::int AS n, k FROM t)", options, "oops");
        assertRefused("(SELECT n, CASE n WHEN 2 THEN '' ELSE k END AS k FROM t)", options, "empty text");
        assertRefused("(SELECT 1 AS n, '__HIVE_DEFAULT_PARTITION__' AS k)", options, "means null");
        assertRefused("(SELECT 1 AS n, repeat('é', 127) AS k)", options, "256 bytes, and the limit is 255");
        assertRefused("(SELECT range AS n, range AS k FROM range(100001))", options, "limit of 100000 partitions");
        assertThat(rows()).isEqualTo(OLD_ROWS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            parquet | 1 AS n, 'a' AS k, 2 AS more | parquet | k      | has the columns (n i32)
            parquet | 'x' AS n, 'a' AS k          | parquet | k      | (n string)
            csv     | 1 AS other, 'a' AS k        | csv     | k      | has the columns (n)
            parquet | 1 AS n, 'a' AS k            | parquet | n      | is partitioned by k, not by n
            parquet | 1 AS n, 'a' AS k            | csv     | k      | the new files would be csv
            parquet | 1 AS n, 2 AS k              | parquet | k      | has k=a
            parquet | 1 AS n, [1] AS k            | parquet | k      | cannot hold a value of list
            parquet | 1 AS n, 'a' AS k            | parquet | (k, n) | all the columns
            parquet | 1 AS n, 'a' AS k            | parquet | x      | no column x
            """)
    void rowsOfAnotherKindAreNotAdded(String old, String columns, String format, String keys, String reason)
            throws IOException {
        notOnSpark();
        copy(OLD, "FORMAT " + old + ", PARTITION_BY k");
        for (String mode : List.of("APPEND", "OVERWRITE_OR_IGNORE")) {
            assertRefused(
                    "(SELECT " + columns + ")", "FORMAT " + format + ", PARTITION_BY " + keys + ", " + mode, reason);
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            t, it is a file
            t/thesis.docx, not one partitioned table
            t/sales.csv, not one partitioned table
            t/2023/sales.csv, not one partitioned table
            t/k=a/thesis.docx, not one partitioned table
            t/_delta_log/0.json, a Delta table
            t/k=a/_delta_log/0.json, a Delta table
            t/metadata/v1.metadata.json, an Iceberg table
            .hoodie/hoodie.properties, a Hudi table
            t/_spark_metadata/0, a Spark stream's table
            """)
    void onlyAPartitionedTableIsReplaced(String file, String reason) throws IOException {
        notOnSpark();
        data.write(file, "x");
        assertRefused(NEW, "PARTITION_BY k, OVERWRITE", reason);
    }

    @Test
    void aFileThatArrivesDuringTheQueryIsNotReplaced() throws IOException {
        notOnSpark();
        copy(OLD, "PARTITION_BY k");
        Schema columns = Schema.of(new Field("n", Type.I32), new Field("k", Type.STRING));
        try (Session session = data.open()) {
            Result slow = session.held(columns, 0, () -> {
                copy("(SELECT 4 AS n, 'a' AS k)", "PARTITION_BY k, APPEND");
                return Cursor.of(Collections.emptyIterator());
            });
            assertThatThrownBy(() -> slow.writeTo(
                            data.path().resolve("t"),
                            Format.CSV,
                            Partitioning.by("k").withMode(Partitioning.Mode.REPLACE)))
                    .hasMessageContaining("was written while the query ran");
        }
        assertThat(rows()).isEqualTo("[[1, a], [2, b], [3, null], [4, a]]");
    }

    @Test
    void aLinkedPartitionIsNotFollowed() throws IOException {
        Path elsewhere = data.write("elsewhere/x.csv", "n\n1\n").getParent();
        Files.createSymbolicLink(data.sub("t").path().resolve("k=a"), elsewhere);
        assertRefused(NEW, "PARTITION_BY k, OVERWRITE", "symbolic link");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT k::int FROM (VALUES ('abc')) v(k)              | abc
            FROM t                                                | after writing partitions
            COPY (SELECT 1 AS n) TO 't/k=a/more.csv'              | twice
            """)
    void aScriptChangesTheFolderOnlyIfAllOfItIsSound(String second, String reason) {
        notOnSpark();
        copy(OLD, "PARTITION_BY k");
        String script = "COPY (FROM " + NEW + ") TO 't' (PARTITION_BY k, OVERWRITE); " + second;
        assertThat(data.outcome(session -> session.runAll(Folder.compile(session, script), Map.of())))
                .startsWith(Folder.REFUSED)
                .contains(reason);
        assertThat(rows()).isEqualTo(OLD_ROWS);
    }

    @Test
    void appendsAtTheSameTimeAllArrive() {
        notOnSpark();
        try (Session session = data.open()) {
            Partitioning append = Partitioning.by("k").withMode(Partitioning.Mode.APPEND);
            IntStream.range(0, 4)
                    .mapToObj(i -> CompletableFuture.runAsync(
                            () -> session.write(
                                    Frame.range(4).withColumn("k", col("id").mod(2)),
                                    data.path().resolve("t"),
                                    append),
                            task -> new Thread(task).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        assertThat(data.sql("SELECT count(*), sum(id) FROM t")).isEqualTo("[[16, 24]]");
    }

    @Test
    void theBuildersPlanWritesSortedPartitions() {
        Frame rows = Frame.range(6).select(col("id").as("n"), col("id").mod(2).as("k"));
        Plan plan = rows.partitionBy("k").orderBy(col("n").desc()).toParquet("t");
        assertThat(data.outcome(session -> Folder.values(session, PlanReader.read(plan.toBytes()))))
                .isEqualTo("[]");
        assertThat(data.sql("SELECT n FROM t WHERE k = 1")).isEqualTo("[[5], [3], [1]]");
    }
}
