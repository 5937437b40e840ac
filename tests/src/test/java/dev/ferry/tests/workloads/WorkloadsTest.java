package dev.ferry.tests.workloads;

import static dev.ferry.plans.types.Type.I64;
import static dev.ferry.plans.types.Type.STRING;
import static dev.ferry.producer.Functions.col;
import static dev.ferry.producer.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.producer.Frame;
import dev.ferry.tests.code.Runs;
import dev.ferry.tests.sql.PlainDuckDb;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WorkloadsTest {
    private static final Path BRC = Example.folder("1brc");
    private static final Path CENSUS = Example.folder("census");

    @TempDir
    Path work;

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void summarisesEachStation(String engine) throws IOException {
        Path large = Files.writeString(
                work.resolve("large.txt"),
                Files.readString(BRC.resolve("measurements.txt")).repeat(300));
        for (Path file : List.of(BRC.resolve("measurements.txt"), large)) {
            Map<String, DoubleSummaryStatistics> expected = new TreeMap<>(Comparator.<String>reverseOrder());
            for (String line : Files.readAllLines(file)) {
                String[] fields = line.split(";", 2);
                expected.computeIfAbsent(fields[0], station -> new DoubleSummaryStatistics())
                        .accept(Double.parseDouble(fields[1]));
            }
            try (Session session =
                    Session.builder().engine(engine).table("measurements", file).open()) {
                List<Row> rows = session.run(BRC.resolve("1brc.proto")).toList();
                assertThat(rows).map(row -> row.getString("station")).containsExactlyElementsOf(expected.keySet());
                for (Row row : rows) {
                    DoubleSummaryStatistics station = expected.get(row.getString("station"));
                    assertThat(row.getDouble("min_temp")).isEqualTo(station.getMin());
                    assertThat(row.getDouble("mean_temp")).isCloseTo(station.getAverage(), within(1e-9));
                    assertThat(row.getDouble("max_temp")).isEqualTo(station.getMax());
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void writesRandomColumns(String engine) throws Exception {
        try (Session session = Session.builder().engine(engine).allowWrite(work).open()) {
            session.run(PlanReader.read(BRC.resolve("randomcolumns.proto")), Map.of(1, 1000L))
                    .toList();
        }
        try (PlainDuckDb duckDb = new PlainDuckDb(work)) {
            assertThat(
                            duckDb.rows(
                                    "SELECT count(DISTINCT name), count(DISTINCT value), min(value) >= 0 AND max(value) < 1 FROM (UNPIVOT random ON COLUMNS(*))"))
                    .containsExactly(List.of(26L, 26_000L, true));
        }
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void joinsTheCensusAndReadsOnlyTwoColumnsBack(String engine) throws Exception {
        Path parquet = work.resolve("census.parquet");
        try (Session session =
                Session.builder().engine(engine).data(CENSUS.resolve("data")).open()) {
            session.run(CENSUS.resolve("census.proto")).writeTo(parquet, Format.PARQUET);
        }
        List<List<Object>> twoColumns;
        try (PlainDuckDb duckDb = new PlainDuckDb(work)) {
            Map<String, Map<String, String>> written = new HashMap<>();
            List<List<Object>> names = duckDb.rows("SELECT column_name FROM (DESCRIBE census)");
            for (List<Object> row : duckDb.rows("FROM census")) {
                Map<String, String> values = new HashMap<>();
                IntStream.range(0, row.size())
                        .filter(i -> row.get(i) != null)
                        .forEach(i -> values.put(
                                (String) names.get(i).get(0), row.get(i).toString()));
                assertThat(written.put(values.get("geography_code"), values)).isNull();
            }
            assertThat(names).hasSize(2189);
            assertThat(written).hasSize(3).isEqualTo(censusByRegion());
            twoColumns = duckDb.rows("SELECT geography, passports_held_total_measures_value FROM census");
        }
        assertThat(Damage.chunks(parquet, "path_in_schema NOT IN ('geography', 'passports_held_total_measures_value')"))
                .isEqualTo(2187);
        try (Session session = Session.builder().engine(engine).data(work).open()) {
            assertThat(session.run(CENSUS.resolve("twocolumns.proto")).toList())
                    .map(Row::values)
                    .isEqualTo(twoColumns);
            assertThatThrownBy(() -> session.run(Frame.table("census", Schema.of(new Field("geography_code", STRING))))
                            .toList())
                    .isInstanceOf(FerryException.class);
        }
    }

    /** Each region's values in all the files, by the names of their columns. */
    private static Map<String, Map<String, String>> censusByRegion() throws IOException {
        Map<String, Map<String, String>> regions = new HashMap<>();
        try (Stream<Path> files = Files.list(CENSUS.resolve("data"))) {
            for (Path file : files.toList()) {
                List<String[]> rows = Files.readAllLines(file).stream()
                        .map(line -> line.replace("\"", "").split(",(?! )", -1))
                        .toList();
                for (String[] row : rows.subList(1, rows.size())) {
                    for (int i = 0; i < row.length; i++) {
                        regions.computeIfAbsent(row[2], code -> new HashMap<>())
                                .put(rows.get(0)[i].toLowerCase(Locale.ROOT).replaceAll("\\W+", "_"), row[i]);
                    }
                }
            }
        }
        return regions;
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void showsTheFirstRowsWithoutReadingTheRest(String engine) throws Exception {
        Path file = work.resolve("big.parquet");
        try (PlainDuckDb duckDb = new PlainDuckDb()) {
            duckDb.execute(
                    "COPY (SELECT range + 7000 AS n FROM range(2048 * 20)) TO '" + file + "' (ROW_GROUP_SIZE 2048)");
        }

        assertThat(Damage.chunks(file, "row_group_id > 0")).isPositive();
        Frame big = Frame.table("big", Schema.of(new Field("n", I64)));
        try (Session session = Session.builder().engine(engine).data(work).open()) {
            ByteArrayOutputStream shown = new ByteArrayOutputStream();
            session.show(big, 10, shown);
            assertThat(shown.toString(StandardCharsets.UTF_8))
                    .contains("7000", "7009")
                    .doesNotContain("7010");
            assertThat(session.run(big.limit(2000)).toList()).hasSize(2000);
            assertThatThrownBy(() -> session.run(big).toList()).isInstanceOf(FerryException.class);
        }
    }

    @Test
    void takesTheRightPageOfSeveralParquetFiles() throws Exception {
        Files.createDirectory(work.resolve("t"));
        try (PlainDuckDb duckDb = new PlainDuckDb()) {
            for (int part = 0; part < 2; part++) {
                duckDb.execute("COPY (SELECT range + " + 5000 * part + " AS n, 'x' AS s FROM range(5000)) TO '"
                        + work.resolve("t/" + part + ".parquet") + "' (ROW_GROUP_SIZE 2048)");
            }
        }
        Frame all = Frame.table("t", Schema.of(new Field("n", I64), new Field("s", STRING)));
        for (Path files : List.of(work.resolve("t"), work.resolve("t/0.parquet"))) {
            long size = Files.isDirectory(files) ? 10_000 : 5000;
            try (Session session = Session.builder().table("t", files).open()) {
                for (long offset : List.of(0L, 13L, 4990L)) {
                    for (long limit : List.of(0L, 1L, 50L, 51L, 6000L, 20_000L)) {
                        Frame page = (offset == 0 ? all : all.offset(offset)).limit(limit);
                        List<Long> expected = LongStream.range(offset, Math.min(size, offset + limit))
                                .boxed()
                                .toList();
                        for (Frame query : List.of(
                                page,
                                page.select(col("n").plus(0)),
                                page.select("n").limit(30_000))) {
                            assertThat(session.run(query).toList())
                                    .map(row -> row.getLong(0))
                                    .isEqualTo(expected);
                        }
                        assertThat(session.run(page.select(lit(1).as("one"))).toList())
                                .hasSameSizeAs(expected);
                    }
                }
            }
        }
    }

    @Test
    void theSmallDataIsWhatTheGeneratorsMake() throws Exception {
        new Example("1brc").call("MakeMeasurements", "write", work.resolve("m.txt"), 200L);
        assertThat(work.resolve("m.txt")).hasSameBinaryContentAs(BRC.resolve("measurements.txt"));
        new Example("census").call("MakeCensus", "write", work, 3, 73);
        try (Stream<Path> files = Files.list(CENSUS.resolve("data"))) {
            assertThat(files)
                    .hasSize(73)
                    .allSatisfy(file -> assertThat(file).hasSameBinaryContentAs(work.resolve(file.getFileName())));
        }
    }
}
