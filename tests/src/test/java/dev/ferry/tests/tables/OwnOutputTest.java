package dev.ferry.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Ferry writes reads back whole. */
class OwnOutputTest extends OnEachEngine {
    private static final List<String> NAMES = List.of(
            "a",
            "A b",
            " pad ",
            "7",
            "2024-01-01",
            "x,y",
            "p;q",
            "r|s",
            "t\tu",
            "two\nlines",
            "\"",
            "é",
            "#",
            "\\N",
            "sep=;",
            "\uFEFFz");
    private static final List<String> TEXTS = List.of(
            "a",
            "",
            " ",
            "\\N",
            "c|d",
            "e;f",
            "g,h",
            "\t",
            "x\ny",
            "\r",
            "\"",
            "\"q\"",
            "w\t1\n2\tz",
            " \"s",
            "#",
            "é😀",
            "NULL");

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv", "jsonl", "json", "parquet", "arrow"})
    void whateverTheNamesTheWidthAndTheNulls(String extension) throws IOException {
        Random random = new Random(4);
        for (int round = 0; round < rounds(30); round++) {
            List<String> names = new ArrayList<>(NAMES);
            Collections.shuffle(names, random);
            int width = 1 + random.nextInt(3);
            Schema schema = Schema.of(names.subList(0, width), Collections.nCopies(width, Type.STRING));
            List<List<@Nullable Object>> rows = new ArrayList<>();
            for (int row = random.nextInt(4); row < 5; row++) {
                boolean onlyNulls = random.nextInt(3) == 0;
                rows.add(Stream.<@Nullable Object>generate(() ->
                                onlyNulls || random.nextInt(4) == 0 ? null : TEXTS.get(random.nextInt(TEXTS.size())))
                        .limit(width)
                        .toList());
            }
            Folder folder = data.sub("round" + round);
            try (Session session = folder.open()) {
                session.write(Frame.values(schema, rows), folder.path().resolve("t." + extension));
            }
            try (Session session = folder.open()) {
                assertThat(session.schema("t")).as("%s", rows).isEqualTo(schema);
                assertThat(Folder.values(session, Frame.table("t", schema).toPlan()))
                        .as("%s", schema)
                        .containsExactlyInAnyOrderElementsOf(rows);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv", "jsonl", "json"})
    void everyTypeUnderItsOwnSchema(String extension) {
        Map<String, Object> samples = new LinkedHashMap<>();
        samples.put("boolean", true);
        samples.put("i8", Byte.MIN_VALUE);
        samples.put("i64", Long.MIN_VALUE);
        samples.put("fp32", Float.MIN_VALUE);
        samples.put("fp64", Double.NEGATIVE_INFINITY);
        samples.put("decimal<4,2>", new BigDecimal("-99.99"));
        samples.put("decimal<38,1>", new BigDecimal("9".repeat(37) + ".9"));
        samples.put("binary", ByteString.EMPTY);
        samples.put("date", LocalDate.of(1066, 10, 14));
        samples.put("precision_time<9>", LocalTime.MAX);
        samples.put("precision_timestamp<9>", LocalDateTime.parse("1969-12-31T23:59:59.999999999"));
        samples.put("precision_timestamp_tz<9>", Instant.parse("2024-03-31T01:30:00.000000001Z"));
        samples.put("interval_year", Period.of(-1, -2, 0));
        samples.put("interval_day<9>", Duration.parse("-P3DT0.000000004S"));
        samples.put("uuid", new UUID(-1, 2));
        samples.put("list<list?<date?>>", Arrays.asList(Arrays.asList(LocalDate.EPOCH, null), null, List.of()));
        samples.put("map<i32,struct?<a:fp64?,b:list<string>>>", Map.of(1, List.of(Double.NaN, List.of("\"\0"))));
        Schema schema = new Schema(samples.keySet().stream()
                        .map(type -> new Field(type, Type.parse(type)))
                        .toList())
                .nullable();
        List<List<@Nullable Object>> rows =
                List.of(List.copyOf(samples.values()), Collections.nCopies(samples.size(), null));
        try (Session session = data.open()) {
            session.held(schema, rows)
                    .writeTo(
                            data.path().resolve("t." + extension),
                            Format.of(Path.of("t." + extension)).orElseThrow());
            assertThat(Folder.values(session, Frame.table("t", schema).toPlan()))
                    .isEqualTo(rows);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl"})
    void namesThatRepeatOrAreEmpty(String extension) {
        Schema schema = Schema.of(List.of("a", "A", "a", ""), Collections.nCopies(4, Type.I64));
        try (Session session = data.open()) {
            session.held(schema, List.of(List.of(1L, 2L, 3L, 4L)))
                    .writeTo(
                            data.path().resolve("t." + extension),
                            Format.of(Path.of("t." + extension)).orElseThrow());
            assertThat(session.schema("t")).isEqualTo(schema);
            assertThat(Folder.values(session, Plan.of(new Rel.Read(new Source.Table(List.of("t")), schema))))
                    .hasToString("[[1, 2, 3, 4]]");
        }
    }

    @Test
    void aRowOfNullsLateInAStream() throws Exception {
        data.parquet(
                "u.parquet",
                "SELECT CASE WHEN range < 60000 THEN repeat('x', 20) END AS a, CASE WHEN range < 60000 THEN range END AS b FROM range(60001)");
        try (Session session = data.open();
                OutputStream out = Files.newOutputStream(data.path().resolve("t.csv"))) {
            session.run(Folder.compile(session, "SELECT * FROM u")).writeTo(out, Format.CSV);
        }
        assertThat(data.sql("SELECT count(*), count(b) FROM t")).isEqualTo("[[60001, 60000]]");
    }
}
