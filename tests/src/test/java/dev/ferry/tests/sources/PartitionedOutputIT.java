package dev.ferry.tests.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Session;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.model.Partitioning;
import dev.ferry.tests.code.Runs;
import dev.ferry.tests.spark.PlainSpark;
import dev.ferry.tests.tables.OddKeys;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** pyarrow and Spark find in a partitioned folder the rows that each engine wrote there. */
class PartitionedOutputIT {
    @TempDir
    static Path root;

    private static final List<Path> FOLDERS = new ArrayList<>();

    @BeforeAll
    static void write() {
        Runs.engines().forEach(engine -> write(engine, Format.PARQUET, "parquet"));
        write("duckdb", Format.CSV, "csv");
        write("duckdb", Format.JSONL, "json");
    }

    /** In two steps, so that the folder has links to old files too. */
    private static void write(String engine, Format format, String readersFormat) {
        Path folder = root.resolve(engine + "." + readersFormat);
        try (Session session = Session.builder().engine(engine).open()) {
            for (String half : List.of("n < 5", "n >= 5")) {
                session.run(SqlCompiler.ofDdl("").compile(OddKeys.QUERY + " WHERE " + half))
                        .writeTo(folder, format, new Partitioning(OddKeys.KEYS, Partitioning.Mode.REPLACE_PARTITIONS));
            }
        }
        FOLDERS.add(folder);
    }

    @Test
    void pyarrowReadsThem() throws Exception {
        List<List<Object>> expected = OddKeys.ROWS.stream()
                .map(row -> row.stream().map(PartitionedOutputIT::asInJson).toList())
                .toList();
        List<String> printed =
                Python.run("read_partitions.py", FOLDERS.toArray()).lines().toList();
        assertThat(printed).hasSameSizeAs(FOLDERS);
        for (String rows : printed) {
            assertThat(new ObjectMapper().readValue(rows, Object.class)).isEqualTo(expected);
        }
    }

    private static Object asInJson(Object value) {
        if (value instanceof Instant instant) {
            return asInJson(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)) + "+00:00";
        }
        if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
        }
        return value instanceof Long number
                ? (Object) number.intValue()
                : value instanceof LocalDate ? value.toString() : value;
    }

    @Test
    void sparkReadsThem() throws Exception {
        assumeTrue(Runs.engines().contains("spark"));
        try (Session session = Session.builder().engine("spark").open()) {
            PlainSpark spark = new PlainSpark(session);
            spark.rows("SET spark.sql.datetime.java8API.enabled = true");
            for (Path folder : FOLDERS) {
                spark.rows("CREATE OR REPLACE TEMP VIEW t USING "
                        + folder.getFileName().toString().split("\\.", -1)[1] + " OPTIONS (path '" + folder
                        + "', header true)");
                assertThat(
                                spark.rows(
                                        "SELECT bigint(n), part, _text, day, `local time`::timestamp_ntz, instant::timestamp FROM t ORDER BY 1"))
                        .as(folder.toString())
                        .isEqualTo(OddKeys.ROWS);
            }
        }
    }
}
