package dev.ferry.tests.code;

import static dev.ferry.plans.types.Type.I32;
import static dev.ferry.plans.types.Type.I64;
import static dev.ferry.producer.Functions.col;
import static dev.ferry.producer.Functions.count;
import static dev.ferry.producer.Functions.lit;
import static dev.ferry.producer.Functions.param;
import static dev.ferry.producer.Functions.random;
import static dev.ferry.producer.Functions.when;
import static dev.ferry.tests.code.Runs.fails;
import static dev.ferry.tests.code.Runs.on;
import static dev.ferry.tests.code.Runs.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Session;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.plans.write.PlanWriter;
import dev.ferry.plans.write.Target;
import dev.ferry.producer.Column;
import dev.ferry.producer.DateUnit;
import dev.ferry.producer.Frame;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Ranges, random numbers and sinks. */
class GeneratorsTest {
    private static final Frame DRAWN = Frame.range(10_000).withColumn("r", random());

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aRangeStreamsAndTakesAParameter(String engine) {
        assertThat(rows(on(engine), Frame.range(Long.MAX_VALUE).limit(3))).hasSize(3);
        Plan sum = PlanReader.read(Frame.range(param(1, I32))
                .aggregate(count(), col("id").sum())
                .toPlan()
                .toBytes());
        try (Session session = on(engine).open()) {
            assertThat(session.run(sum, Map.of(1, 101)).toList().get(0).values())
                    .containsExactly(101L, 5050L);
            assertThat(session.run(sum, Map.of(1, 0)).toList().get(0).values()).containsExactly(0L, null);
            fails(() -> session.run(sum, Map.of(1, -1)).toList(), ErrorKind.QUERY_FAILED, "-1");
        }
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aParameterTakesAnyNumberThatItsTypeHoldsExactly(String engine) {
        Plan wide = Frame.range(param(1, I64)).toPlan();
        Plan narrow = Frame.range(param(1, I32)).toPlan();
        try (Session session = on(engine).open()) {
            assertThat(session.run(wide, Map.of(1, 3)).toList()).hasSize(3);
            assertThat(session.run(narrow, Map.of(1, 3L)).toList()).hasSize(3);
            fails(() -> session.run(wide, Map.of(1, 2.5)), ErrorKind.USAGE, "2.5 does not fit");
            fails(() -> session.run(narrow, Map.of(1, 4294967299L)), ErrorKind.USAGE, "4294967299 does not fit");
        }
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aRandomColumnHasOneValueForEachRow(String engine) {
        Column r = col("r");
        List<Frame> none = List.of(
                DRAWN.filter(r.ne(r)),
                DRAWN.filter(r.lt(0.5))
                        .withColumn("again", r.times(1))
                        .filter(col("again").ge(0.5)),
                DRAWN.select(r, r.as("copy")).filter(r.ne(col("copy"))),
                DRAWN.join(DRAWN.as("other"), col("other.id").eq(DRAWN.col("id")))
                        .filter(col("other.r").ne(DRAWN.col("r"))),
                DRAWN.except(DRAWN),
                DRAWN.filter(r.lt(0.5)).join(Frame.range(10_000), "id").filter(r.ge(0.5)),
                DRAWN.groupBy(r.lt(0.5).as("low"))
                        .aggregate(r.max().as("top"))
                        .filter(col("low").and(col("top").ge(0.5))),
                DRAWN.orderBy("r").limit(5).filter(r.gt(0.1)),
                Frame.range(10_000)
                        .filter(random().times(3).floor().cast(I32).in(0, 1, 2).not()),
                Frame.range(10_000)
                        .filter(when(random().lt(0.5), 1)
                                .otherwise(null)
                                .nullIf(1)
                                .isNotNull()));
        for (Frame frame : none) {
            assertThat(rows(on(engine), frame)).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void callsOfRandomAreNeverMerged(String engine) {
        Frame two = Frame.range(1000).select(random().as("a"), random().as("b"));
        assertThat(rows(on(engine), two.filter(col("a").eq(col("b"))))).isEmpty();
        Frame twins = Frame.range(1000).select(random()).union(Frame.range(1000).select(random()));
        assertThat(rows(on(engine), twins.distinct())).hasSize(2000);
        assertThat(rows(
                                on(engine),
                                Frame.range(9)
                                        .aggregate(
                                                random().sum().as("a"),
                                                random().sum().as("b")))
                        .get(0))
                .doesNotHaveDuplicates();
        // Pushed below the join, the filter would keep all of the rows or none.
        Frame sample = Frame.range(1)
                .as("one")
                .crossJoin(Frame.range(1000).as("many"))
                .filter(random().plus(col("one.id")).lt(0.5));
        assertThat(rows(on(engine), sample)).hasSizeBetween(350, 650);
        assertThat(rows(on(engine), Frame.range(1000).filter(random().between(0.25, 0.75))))
                .hasSizeBetween(400, 600);
        assertThat(rows(on(engine), Frame.range(100).orderBy(random())))
                .hasSize(100)
                .isNotEqualTo(rows(on(engine), Frame.range(100)));
    }

    @Test
    void rootsCannotShareRandomNumbers() {
        Root shared = new Root(new Rel.Shared(DRAWN.toPlan().roots().get(0).input()));
        fails(() -> Plan.of(shared, shared).bind(Map.of(), Instant.EPOCH), ErrorKind.UNSUPPORTED, "two roots");
    }

    @Test
    void randomIsRefusedWhereARowIsNotWellDefined() {
        fails(
                () -> rows(on("duckdb"), DRAWN.join(Frame.range(2), random().lt(0.5))),
                ErrorKind.UNSUPPORTED,
                "random()",
                "column first");
        fails(
                () -> PlanWriter.toBytes(DRAWN.except(DRAWN).toPlan(), Target.DEFAULT.withoutReferences()),
                ErrorKind.UNSUPPORTED,
                "random()");
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aSinkWritesItsFile(String engine) {
        Frame rows = Frame.range(2).withColumn("a, b", lit("x\"y")).orderBy("id");
        try (Session session = on(engine).allowWrite(folder).open()) {
            session.run(PlanReader.read(Frame.range(9).toCsv("out.csv").toBytes()));
            assertThat(session.run(PlanReader.read(rows.toCsv("out.csv").toBytes())))
                    .isEmpty();
            session.run(PlanReader.read(PlanWriter.toJson(rows.toParquet("out.parquet"), Target.NEWEST)
                    .getBytes(StandardCharsets.UTF_8)));
        }
        assertThat(folder.resolve("out.csv")).hasContent("id,\"a, b\"\n0,\"x\"\"y\"\n1,\"x\"\"y\"\n");
        assertThat(rows(on(engine).data(folder), Frame.parquet("out.parquet", rows.schema())))
                .containsExactly(List.of(0L, "x\"y"), List.of(1L, "x\"y"));
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aSinkLosesNothing(String engine) throws IOException {
        Path allowed = Files.createDirectory(folder.resolve("allowed"));
        Path old = Files.writeString(allowed.resolve("old.csv"), "id\n7\n");
        Files.createSymbolicLink(allowed.resolve("link"), folder);
        Frame numbers = Frame.range(200_000);
        try (Session session = on(engine).data(allowed).open()) {
            fails(() -> session.run(numbers.toCsv("new.csv")), ErrorKind.NOT_ALLOWED, "--allow-write");
        }
        try (Session session = on(engine).allowWrite(allowed).open()) {
            for (String outside : List.of("../new.csv", "link/new.csv", folder + "/new.csv")) {
                fails(() -> session.run(numbers.toCsv(outside)), ErrorKind.NOT_ALLOWED, "outside");
            }
            fails(
                    () -> session.run(numbers.select(lit(1).intDiv(col("id").minus(199_999)))
                            .toCsv("old.csv")),
                    ErrorKind.QUERY_FAILED,
                    "zero");
            Frame input = Frame.table("old", numbers.schema());
            Plan readsLater = Plan.of(
                    numbers.toCsv("old.csv").roots().get(0),
                    input.toPlan().roots().get(0));
            fails(() -> session.runAll(readsLater, Map.of()), ErrorKind.NOT_ALLOWED, "is an input");
        }
        try (Session session = on(engine).allowWrite(allowed).open()) {
            fails(
                    () -> session.run(
                            Frame.table("old", numbers.schema()).limit(0).toCsv("old.csv")),
                    ErrorKind.NOT_ALLOWED,
                    "is an input");
        }
        assertThat(old).hasContent("id\n7\n");
        assertThat(allowed.toFile().list()).containsExactlyInAnyOrder("old.csv", "link");
        assertThat(folder.toFile().list()).containsExactly("allowed");
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void dateTruncGivesTheStartOfEachUnit(String engine) {
        Column moment = lit(LocalDateTime.parse("2023-11-05T13:14:15.5"));
        Column[] starts = Stream.of(DateUnit.values()).map(moment::dateTrunc).toArray(Column[]::new);
        assertThat(rows(on(engine), Frame.range(1).select(starts)).get(0))
                .map(Object::toString)
                .containsExactly(
                        "2023-01-01T00:00",
                        "2023-10-01T00:00",
                        "2023-11-01T00:00",
                        "2023-10-30T00:00",
                        "2023-11-05T00:00",
                        "2023-11-05T13:00",
                        "2023-11-05T13:14",
                        "2023-11-05T13:14:15");
    }
}
