package dev.ferry.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values are exact or refused. */
class ExactValuesTest extends OnEachEngine {
    /** NaN is above every other number, as it is for {@code Double.compare}. */
    @Test
    void findsNanWhereStatisticsLeaveItOut() throws IOException {
        data.write("t.parquet", Folder.sample("nan"));
        data.write("u.csv", "c\nNaN\n7.5\n");
        List<Double> values = List.of(1.0, Double.NaN, 2.0, 3.0, 4.0, 5.0, Double.NaN, -1.0, 0.0);
        Map<String, IntPredicate> operators = new TreeMap<>(Map.of(
                "<",
                order -> order < 0,
                "<=",
                order -> order <= 0,
                ">",
                order -> order > 0,
                ">=",
                order -> order >= 0,
                "=",
                order -> order == 0,
                "<>",
                order -> order != 0));
        Random random = new Random(6);
        for (int round = 0; round < rounds(30); round++) {
            double bound = random.nextInt(-2, 8);
            String operator = List.copyOf(operators.keySet()).get(random.nextInt(operators.size()));
            long expected = values.stream()
                    .filter(value -> operators.get(operator).test(Double.compare(value, bound)))
                    .count();
            assertThat(data.sql("SELECT count(*) FROM t WHERE c " + operator + " " + bound))
                    .as(operator + bound)
                    .isEqualTo("[[" + expected + "]]");
        }
        assertThat(data.sql("SELECT count(*) FROM t WHERE isnan(c)")).isEqualTo("[[2]]");
        assertThat(data.sql("SELECT max(c), min(c) FROM t")).isEqualTo("[[NaN, -1.0]]");
        assertThat(data.sql("SELECT c FROM t ORDER BY c DESC LIMIT 3")).isEqualTo("[[NaN], [NaN], [5.0]]");
        assertThat(data.sql("SELECT count(*) FROM t JOIN u USING (c)")).isEqualTo("[[2]]");
    }

    @Test
    void keepsTheNanosecondsOfInt96() throws IOException {
        data.write("t.parquet", Folder.sample("int96"));
        data.write("far.parquet", Folder.sample("int96-far"));
        assertThat(data.schema("t")).isEqualTo("ts precision_timestamp<9>");
        if (engine.equals("spark")) {
            assertThat(data.sql("SELECT ts FROM t")).contains("nanoseconds it would drop");
            return;
        }
        assertThat(data.sql("SELECT ts FROM t")).isEqualTo("[[2024-01-01T10:00:00.123456789], [null]]");
        assertThat(data.sql("CREATE TABLE t (ts TIMESTAMP)", "SELECT ts FROM t"))
                .contains("cannot hold the value '2024-01-01T10:00:00.123456789'");
        Frame far = Frame.table("far", Schema.of(new Field("ts", Type.list(Type.timestamp(6)))));
        assertThat(data.outcome(session -> Folder.values(session, far.toPlan())))
                .isEqualTo("[[[9999-12-31T01:02:03.000004, null]]]");
    }

    @Test
    void readsAWideDecimalExactlyOrNotAtAll() throws IOException {
        data.write("t.parquet", Folder.sample("wide-decimal"));
        assertThat(data.schema("t")).isEqualTo("k i64, d decimal<38,2>");
        assertThat(data.sql("SELECT k FROM t")).isEqualTo("[[1]]");
        assertThat(data.sql("SELECT CAST(d AS VARCHAR) FROM t"))
                .startsWith(engine.equals("calcite") ? "[[12345678901234567.89]]" : Folder.REFUSED);
    }

    @Test
    void readsWhatPyarrowNotesBesideItsColumns() throws IOException {
        data.write("t.parquet", Folder.sample("durations"));
        assertThat(data.sql("SELECT * FROM t"))
                .isEqualTo("[[PT1.5S, PT0.000000001S], [PT-0.005S, PT24H], [null, PT0S]]");
        data.write("t.parquet", Folder.sample("list-of-null"));
        assertThat(data.sql("SELECT * FROM t")).isEqualTo("[[1, []]]");
    }

    @Test
    void takesStatisticsAsProofOnlyWhereTheyAre() throws IOException {
        data.write("t.parquet", Folder.sample("unsigned"));
        assertThat(data.sql("SELECT max(u) FROM t")).isEqualTo("[[4294967295]]");
        assertThat(data.sql("CREATE TABLE t (u INT)", "SELECT max(u) FROM t"))
                .contains("cannot hold the value '4294967295'");
    }

    @Test
    void noticesAChangedByteInAParquetPage() throws IOException {
        byte[] whole = Folder.sample("checksums");
        data.write("t.parquet", whole);
        assertThat(data.sql("SELECT count(DISTINCT n) FROM t")).isEqualTo("[[16]]");
        // The values are stored plainly, and nothing else in the file has these bytes three times in a row.
        int[] places = IntStream.range(2, whole.length)
                .filter(i -> whole[i] == 0x11 && whole[i - 1] == 0x11 && whole[i - 2] == 0x11)
                .toArray();
        Random random = new Random(7);
        for (int round = 0; round < rounds(10); round++) {
            byte[] damaged = whole.clone();
            damaged[places[random.nextInt(places.length)]] ^= (byte) (1 + random.nextInt(255));
            Folder folder = data.sub("round" + round);
            folder.write("t.parquet", damaged);
            assertThat(folder.sql("SELECT count(DISTINCT n) FROM t"))
                    .startsWith(Folder.REFUSED)
                    .containsIgnoringCase("checksum");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "zst"})
    void noticesACutAtTheStartOfALaterMember(String packing) throws IOException {
        byte[] first = Folder.packed("a\n1\n", packing);
        byte[] second = Folder.packed("2\n", packing);
        for (int kept : new int[] {1, 2, 3, 6, second.length}) {
            data.write(
                    "t.csv." + packing,
                    ByteBuffer.allocate(first.length + kept)
                            .put(first)
                            .put(second, 0, kept)
                            .array());
            assertThat(data.sql("SELECT sum(a) FROM t")).startsWith(kept < second.length ? Folder.REFUSED : "[[3]]");
        }
    }

    @ParameterizedTest
    @CsvSource({"csv, gz", "jsonl, gz", "csv, zst"})
    void noticesDamageToPackedText(String format, String packing) throws IOException {
        String text = (format.equals("csv") ? "id\n" : "")
                + IntStream.range(0, 200)
                        .mapToObj(i -> format.equals("csv") ? i + "\n" : "{\"id\":" + i + "}\n")
                        .collect(Collectors.joining());
        byte[] whole = Folder.packed(text, packing);
        Random random = new Random(8);
        for (int round = 0; round < rounds(30); round++) {
            byte[] damaged = round % 3 == 0 ? Arrays.copyOf(whole, random.nextInt(16, whole.length)) : whole.clone();
            damaged[random.nextInt(12, damaged.length)] ^= (byte) (round % 3 == 0 ? 0 : 1 << random.nextInt(8));
            data.write("t." + format + "." + packing, damaged);
            assertThat(data.sql("CREATE TABLE t (id INT)", "SELECT count(*), sum(id) FROM t"))
                    .matches("(?s)refused: .*|\\[\\[200, 19900]]");
        }
    }
}
