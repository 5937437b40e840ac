package dev.ferry.tests.tables;

import static dev.ferry.producer.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What holds for all text files, tried on seeded random ones. */
class TextRulesTest extends OnEachEngine {
    /** Each column draws on one or two of these. */
    private static final List<List<String>> FAMILIES = List.of(
            List.of("0", "7", "-12", "2147483648"),
            List.of("1.5", "-0.25", "1e-7", "0.1234567890123456", "NaN"),
            List.of("12345678901234567890", "9007199254740993", "12345678901234567.89"),
            List.of("007", "042.0", "+4912345", "12E3", "1_000", "0x1F", "1e999"),
            List.of("NO", "F", "yes", "T", "NA", "null", "é ü", "a|b"),
            List.of("true", "false"),
            List.of("2024-02-29", "0001-01-01", "9999-12-31"),
            List.of("2024-01-01T10:00:00", "2024-01-01T10:00:00.123456789", "1969-12-31T23:59:59.5"),
            List.of("10:00:00", "23:59:59.000000001"));

    /** Those whose meaning depends on the other rows. */
    private static final List<List<String>> SPELLINGS = List.of(
            List.of("01/02/2024", "13/01/2024", "02/13/2024", "05/05/2024"),
            List.of("1.200", "3,5", "1,200", "2.5", "7"),
            List.of("\\N", "\"q\"", "\"open", "shut\"", "5"),
            List.of("2024-03-01T01:00:00+09:00", "2024-03-01"));

    private record Sample(String extension, int width, List<List<String>> rows) {
        static Sample random(Random random, List<List<String>> families) {
            int width = 1 + random.nextInt(3);
            List<List<String>> pools = new ArrayList<>();
            for (int column = 0; column < width; column++) {
                List<String> pool = new ArrayList<>(pick(families, random));
                pool.addAll(random.nextInt(3) == 0 ? pick(families, random) : List.of());
                pools.add(pool);
            }
            List<List<String>> rows = new ArrayList<>();
            for (int row = random.nextInt(3); row < 5; row++) {
                // The number keeps a row from being empty, and gives the rows an order.
                List<String> fields = new ArrayList<>(List.of(String.valueOf(row)));
                pools.forEach(pool -> fields.add(random.nextInt(6) == 0 ? "" : pick(pool, random)));
                rows.add(fields);
            }
            return new Sample(pick(List.of("csv", "tsv", "jsonl"), random), width, rows);
        }

        String text(List<List<String>> some) {
            List<String> names = List.of("id", "a", "b", "c").subList(0, width + 1);
            if (extension.equals("jsonl")) {
                return some.stream()
                        .map(row -> IntStream.range(0, row.size())
                                .filter(i -> !row.get(i).isEmpty())
                                .mapToObj(i -> '"' + names.get(i) + "\":" + json(row.get(i)))
                                .collect(Collectors.joining(",", "{", "}\n")))
                        .collect(Collectors.joining());
            }
            return Stream.concat(Stream.of(names), some.stream())
                    .map(row -> String.join(extension.equals("csv") ? ";" : "\t", row) + "\n")
                    .collect(Collectors.joining());
        }

        private static String json(String value) {
            return value.matches("true|false|-?(0|[1-9]\\d*)(\\.\\d+)?(e-7)?")
                    ? value
                    : '"' + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
        }
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String read(Folder folder) {
        String schema = folder.schema("t");
        return schema.startsWith(Folder.REFUSED)
                ? Folder.REFUSED
                : schema + ": " + folder.sql("SELECT * FROM t ORDER BY id");
    }

    @Test
    void positionNeverMattersAndAllEnginesAgree() throws IOException {
        Random random = new Random(1);
        int answered = 0;
        for (int round = 0; round < rounds(60); round++) {
            Sample sample = Sample.random(random, round % 2 == 0 ? FAMILIES : SPELLINGS);
            // Between semicolons, two stray quotes are one quoted value, as RFC 4180 has it.
            if (sample.extension().equals("csv") && sample.text(sample.rows()).contains("\"open")) {
                continue;
            }
            Folder whole = data.sub("whole" + round);
            whole.write("t." + sample.extension(), sample.text(sample.rows()));
            String expected = read(new Folder(engine.equals("calcite") ? "duckdb" : "calcite", whole.path()));
            assertThat(read(whole)).as(sample.toString()).isEqualTo(expected).doesNotContain(": " + Folder.REFUSED);
            answered += expected.equals(Folder.REFUSED) ? 0 : 1;

            List<List<String>> moved = new ArrayList<>(sample.rows());
            Collections.shuffle(moved, random);
            int cut = random.nextInt(moved.size() + 1);
            whole.write("t." + sample.extension(), sample.text(moved));
            assertThat(read(whole)).as("%s as %s", sample, moved).isEqualTo(expected);

            Folder split = data.sub("split" + round);
            split.write("t/" + random.nextInt(9) + "a." + sample.extension(), sample.text(moved.subList(0, cut)));
            split.write(
                    "t/" + random.nextInt(9) + "b." + sample.extension(),
                    sample.text(moved.subList(cut, moved.size())));
            assertThat(read(split))
                    .as("%s as %s, cut at %d", sample, moved, cut)
                    .isEqualTo(expected);
        }
        assertThat(answered).isGreaterThan(rounds(60) / 2);
    }

    @Test
    void inferenceLosesNothing() throws IOException {
        Random random = new Random(3);
        for (int round = 0; round < rounds(80); round++) {
            Sample sample = Sample.random(random, FAMILIES);
            Folder folder = data.sub("round" + round);
            folder.write("t." + sample.extension(), sample.text(sample.rows()));
            try (Session session = folder.open()) {
                List<Row> rows = session.run(Folder.compile(session, "SELECT * FROM t ORDER BY id"))
                        .toList();
                assertThat(rows).hasSameSizeAs(sample.rows());
                for (int row = 0; row < rows.size(); row++) {
                    for (String name : rows.get(row).schema().names()) {
                        String text = sample.rows()
                                .get(row)
                                .get(List.of("id", "a", "b", "c").indexOf(name));
                        assertThat(says(text, rows.get(row).get(name)))
                                .as("%s read as %s in %s", text, rows.get(row), sample)
                                .isTrue();
                    }
                }
            }
        }
    }

    /** Whether the value is all that the text says. A code with a leading zero says more than its number. */
    private static boolean says(String text, @Nullable Object value) {
        if (value instanceof Number number && !text.equals("NaN")) {
            return !text.matches("0\\d.*") && new BigDecimal(text).compareTo(new BigDecimal(number.toString())) == 0;
        }
        if (value instanceof LocalDateTime) {
            return value.equals(LocalDateTime.parse(text.contains("T") ? text : text + "T00:00"));
        }
        return value instanceof LocalTime
                ? value.equals(LocalTime.parse(text))
                : text.equals(Objects.toString(value, ""));
    }

    /** Java's own parsers are the judges of the quick ways in which Ferry reads the usual spellings. */
    @Test
    void readsTheUsualSpellingsAsJavaDoes() throws IOException {
        Random random = new Random(9);
        StringBuilder text = new StringBuilder("id,n,m,x,f,d,ts,s\n");
        List<List<Object>> expected = new ArrayList<>();
        for (int id = 0; id < 5000; id++) {
            long whole = random.nextLong() >> random.nextInt(64);
            BigDecimal money = BigDecimal.valueOf(random.nextLong() >> (14 + random.nextInt(50)), random.nextInt(4));
            String real = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(20))
                    .toPlainString();
            LocalDate day = LocalDate.of(1, 1, 1).plusDays(random.nextInt(3_652_000));
            OffsetDateTime moment = day.plusDays(2)
                    .atStartOfDay()
                    .plusNanos(random.nextLong(86_400_000_000L) * 1000)
                    .atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 48)));
            String word = random.ints(1 + random.nextInt(9), 0, 4)
                    .mapToObj(List.of("a", "é", "北", "😀")::get)
                    .collect(Collectors.joining());
            text.append(String.join(
                            ",",
                            "" + id,
                            "" + whole,
                            money.toPlainString(),
                            real,
                            real,
                            day.toString(),
                            moment.toString(),
                            word))
                    .append('\n');
            expected.add(List.of(
                    id,
                    whole,
                    money.setScale(3),
                    Double.valueOf(real),
                    Float.valueOf(real),
                    day,
                    moment.toInstant(),
                    word));
        }
        data.write("t.csv", text.toString());
        Schema schema = Schema.of(
                List.of("id", "n", "m", "x", "f", "d", "ts", "s"),
                List.of(
                        Type.I32,
                        Type.I64,
                        Type.decimal(18, 3),
                        Type.FP64,
                        Type.FP32,
                        Type.DATE,
                        Type.timestampTz(6),
                        Type.varchar(9)));
        try (Session session = data.open()) {
            assertThat(Folder.values(
                            session, Frame.table("t", schema).orderBy(col("id")).toPlan()))
                    .isEqualTo(expected);
        }
    }
}
