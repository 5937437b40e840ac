package dev.ferry.tests.spark;

import static dev.ferry.producer.Functions.col;
import static dev.ferry.producer.Functions.count;
import static dev.ferry.producer.Functions.lit;
import static dev.ferry.producer.Functions.rowNumber;
import static dev.ferry.producer.Functions.struct;
import static dev.ferry.producer.Functions.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Column;
import dev.ferry.producer.Frame;
import dev.ferry.producer.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plans that are hostile or very big get the right answer from Spark, or a refusal. */
class SparkHardCasesIT {
    private static final List<String> HOSTILE = List.of(
            "it's \"so\"",
            "`; DROP TABLE t; --",
            "a``b.c",
            "\\",
            "\\u0041\\n\\'",
            "nul\0end",
            "${spark.master} ${env:HOME} $0",
            "<script>*/ /*+ x */",
            "\u001b[2J\r\n",
            ":p ? %s_");

    private static final Frame NUMBERS = Frame.range(5).rename(name -> "n");

    @TempDir
    Path data;

    @ParameterizedTest
    @ValueSource(strings = {"t.parquet", "t.jsonl"})
    void namesAndLiteralsStayText(String file) {
        List<String> names = HOSTILE.stream()
                .map(text -> file.endsWith("parquet") ? text.replace("${", "$ {") : text)
                .toList();
        Frame literals = NUMBERS.limit(1)
                .select(IntStream.range(0, names.size())
                        .mapToObj(i -> lit(HOSTILE.get(i)).as(names.get(i)))
                        .toArray(Selection[]::new));
        try (Session session = spark()) {
            session.write(literals, data.resolve(file));
        }
        Frame table = Frame.table("t", literals.schema());
        for (int i = 0; i < names.size(); i++) {
            table = table.filter(col(names.get(i)).eq(HOSTILE.get(i)));
        }
        Frame query = table.distinct()
                .orderBy(names.toArray(String[]::new))
                .select(struct(names.stream().map(name -> col(name).as(name)).toArray(Column[]::new))
                        .as("all"));
        for (String engine : List.of("spark", "calcite")) {
            try (Session session = Session.builder().engine(engine).data(data).open()) {
                assertThat(rows(session, query)).as(engine).containsExactly(List.of(HOSTILE));
            }
        }
    }

    /** Spark would write the user's name in its place, and read the column as nulls. */
    @Test
    void aVariableInAParquetNameIsRefused() throws IOException {
        Column variable = col("n").as("${user.name}");
        Path file = data.resolve("t.parquet");
        try (Session spark = Session.builder().engine("spark").data(data).open();
                Session duckDb = Session.builder().engine("duckdb").open()) {
            for (Frame named : List.of(
                    NUMBERS.select(variable), NUMBERS.select(struct(variable).as("s")))) {
                assertThatThrownBy(() -> spark.write(named, data.resolve("u.parquet")))
                        .hasMessageContaining("start of a variable");
                duckDb.write(named, file);
                assertThatThrownBy(() -> rows(spark, Frame.table("t", named.schema())))
                        .hasMessageContaining("start of a variable");
            }
            Path folder = Files.createDirectory(data.resolve("${user.name}"));
            assertThatThrownBy(() -> spark.write(NUMBERS, folder.resolve("t.parquet")))
                    .hasMessageContaining("start of a variable");
        }
    }

    @Test
    void aSessionSeesAFileThatWasReplaced() {
        Frame total = Frame.table("t", NUMBERS.schema()).aggregate(col("n").sum());
        try (Session spark = Session.builder().engine("spark").data(data).open();
                Session duckDb = Session.builder().engine("duckdb").open()) {
            for (long size : List.of(10L, 5000L, 3L)) {
                duckDb.write(Frame.range(size).rename(name -> "n"), data.resolve("t.parquet"));
                for (int run = 0; run < 2; run++) {
                    assertThat(rows(spark, total)).containsExactly(List.of(size * (size - 1) / 2));
                }
            }
        }
    }

    @Test
    void aFailureKeepsTheFileThatWasThere() throws IOException {
        Path file = Files.writeString(data.resolve("result"), "before");
        Frame failing = Frame.range(100_000).rename(name -> "n").select(col("n").plus(Long.MAX_VALUE - 90_000));
        try (Session session = spark()) {
            for (Format format : List.of(Format.PARQUET, Format.CSV)) {
                assertThatThrownBy(() -> session.run(failing).writeTo(file, format))
                        .hasMessageContaining("overflow");
                assertThat(data.toFile().list()).containsExactly("result");
                assertThat(file).hasContent("before");
            }
        }
    }

    @Test
    void aThousandChainedOperatorsRun() {
        Frame chain = repeat(
                NUMBERS, 500, rows -> rows.withColumn("n", col("n").plus(1)).filter(col("n").ne(2)));
        assertThat(rows(chain.orderBy("n"))).containsExactly(List.of(502L), List.of(503L), List.of(504L));
    }

    @Test
    void theDeepestChainOfWindowsRuns() {
        Frame chain = repeat(
                NUMBERS,
                100,
                rows -> rows.select(rowNumber().over(window().orderBy("n")).as("n")));
        assertThat(rows(chain)).map(row -> row.get(0)).containsExactlyInAnyOrder(1L, 2L, 3L, 4L, 5L);
    }

    @Test
    void tenThousandColumnsRun() {
        Frame wide = NUMBERS.filter(col("n").eq(1))
                .select(IntStream.range(0, 10_000)
                        .mapToObj(i -> col("n").plus(i).as("c" + i))
                        .toArray(Selection[]::new));
        assertThat(rows(wide))
                .containsExactly(
                        List.copyOf(LongStream.rangeClosed(1, 10_000).boxed().toList()));
    }

    @Test
    void aListOfAHundredThousandValuesRuns() {
        List<Long> even = LongStream.range(0, 100_000).map(i -> 2 * i).boxed().toList();
        assertThat(rows(Frame.range(300_000)
                        .rename(name -> "n")
                        .filter(col("n").in(even))
                        .aggregate(count())))
                .containsExactly(List.of(100_000L));
    }

    @Test
    void whatIsPastALimitIsRefused() {
        refused(repeat(NUMBERS, 101, rows -> rows.orderBy("n").limit(9)), "at most 100 joins, aggregates");
        refused(repeat(NUMBERS, 12, rows -> rows.union(rows)), "at most 2,500 tables");
        refused(repeat(NUMBERS, 2_500, rows -> rows.filter(col("n").gt(0))), "at most 2,500 relations");
        refused(
                NUMBERS.select(IntStream.rangeClosed(0, 12_000)
                        .mapToObj(i -> col("n").as("c" + i))
                        .toArray(Selection[]::new)),
                "at most 12,000 columns");
    }

    /** Ferry joins such a chain in another order on Spark, and in the plan's on DuckDB. */
    @Test
    void aChainOfFullJoinsKeepsItsNullAndRepeatedKeys() {
        Random random = new Random(1);
        List<Frame> tables =
                IntStream.range(0, 7).mapToObj(i -> keyed("v" + i, random)).toList();
        Frame sameKey = tables.stream()
                .reduce((left, right) -> left.join(right, JoinType.OUTER, "a", "b"))
                .orElseThrow();
        Frame fewerKeys = sameKey.join(keyed("w", random).drop("b"), JoinType.OUTER, "a");
        Frame filtered = sameKey.filter(col("v1").isNull()).join(keyed("w", random), JoinType.OUTER, "b", "a");
        try (Session duckDb = Session.builder().engine("duckdb").open()) {
            for (Frame query : List.of(sameKey, fewerKeys, filtered)) {
                assertThat(rows(query)).hasSizeGreaterThan(10).containsExactlyInAnyOrderElementsOf(rows(duckDb, query));
            }
        }
    }

    private static Frame keyed(String value, Random random) {
        List<Integer> keys = Arrays.asList(1, 2, 2, null);
        List<List<Integer>> rows = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            rows.add(Arrays.asList(keys.get(random.nextInt(4)), keys.get(random.nextInt(4)), i));
        }
        return Frame.values(
                Schema.of(new Field("a", Type.I32), new Field("b", Type.I32), new Field(value, Type.I32))
                        .nullable(),
                rows);
    }

    private static Frame repeat(Frame start, int times, UnaryOperator<Frame> step) {
        Frame frame = start;
        for (int i = 0; i < times; i++) {
            frame = step.apply(frame);
        }
        return frame;
    }

    private static void refused(Frame query, String words) {
        assertThatThrownBy(() -> rows(query))
                .isInstanceOfSatisfying(
                        FerryException.class, e -> assertThat(e.kind()).isEqualTo(ErrorKind.UNSUPPORTED))
                .hasMessageContaining(words);
    }

    private static Session spark() {
        return Session.builder().engine("spark").open();
    }

    private static List<List<Object>> rows(Frame query) {
        try (Session session = spark()) {
            return rows(session, query);
        }
    }

    private static List<List<Object>> rows(Session session, Frame query) {
        return session.run(query).toList().stream().map(Row::values).toList();
    }
}
