package dev.ferry.tests.code;

import static dev.ferry.plans.types.Type.FP64;
import static dev.ferry.plans.types.Type.I32;
import static dev.ferry.plans.types.Type.I64;
import static dev.ferry.plans.types.Type.STRING;
import static dev.ferry.producer.Functions.col;
import static dev.ferry.producer.Functions.count;
import static dev.ferry.producer.Functions.desc;
import static dev.ferry.producer.Functions.scalar;
import static dev.ferry.producer.Functions.userAggregate;
import static dev.ferry.producer.Functions.window;
import static dev.ferry.tests.code.Runs.fails;
import static dev.ferry.tests.code.Runs.on;
import static dev.ferry.tests.code.Runs.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.consumer.api.code.AggregateFunction;
import dev.ferry.consumer.api.code.Plugin;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.internal.explain.Detail;
import dev.ferry.plans.internal.explain.Needs;
import dev.ferry.plans.internal.explain.Steps;
import dev.ferry.plans.internal.explain.TextTree;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.plans.read.Reading;
import dev.ferry.plans.read.TableSchemas;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.write.PlanWriter;
import dev.ferry.plans.write.Target;
import dev.ferry.producer.Aggregate;
import dev.ferry.producer.Frame;
import dev.ferry.producer.Window;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The user's aggregate functions. Most of these show the rows that they are given. */
class UserAggregatesTest {
    record Sale(String shop, int day, Integer units) {}

    private static final Frame SALES = Frame.values(
            Sale.class,
            List.of(
                    new Sale("a", 3, 5),
                    new Sale("b", 4, null),
                    new Sale("a", 1, 5),
                    new Sale("a", 2, null),
                    new Sale(null, 5, 0)));
    private static final Aggregate UNITS = userAggregate("show", STRING, col("units"));

    private static SessionBuilder showing(String engine) {
        return on(engine).aggregate("show", Object::toString).aggregate("size", List::size);
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aGroupComesFilteredSortedAndWithItsNulls(String engine) {
        Frame shown = SALES.groupBy("shop")
                .aggregate(
                        userAggregate("show", STRING, col("day"), col("units"))
                                .orderBy(desc("day"))
                                .as("all"),
                        UNITS.distinct().orderBy(col("units")).as("distinct"),
                        userAggregate("show", STRING, col("day").mod(col("units")))
                                .filter(col("units").gt(0))
                                .orderBy(col("day"))
                                .as("filtered"),
                        userAggregate("size", I64).as("size"));
        assertThat(rows(showing(engine), shown))
                .containsExactlyInAnyOrder(
                        List.of("a", "[[3, 5], [2, null], [1, 5]]", "[[5], [null]]", "[[1], [3]]", 3L),
                        List.of("b", "[[4, null]]", "[[null]]", "[]", 1L),
                        Arrays.asList(null, "[[5, 0]]", "[[0]]", "[]", 1L));
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void noRowsAreOneEmptyGroupUnlessThereAreKeys(String engine) {
        Frame none = SALES.filter(col("day").gt(9));
        assertThat(rows(showing(engine), none.aggregate(UNITS))).containsExactly(List.of("[]"));
        assertThat(rows(showing(engine), none.groupBy("shop").aggregate(UNITS))).isEmpty();
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aCorrelatedSubqueryWithoutRowsGivesTheValueForNone(String engine) {
        Frame sizes = SALES.withColumn(
                "size",
                row -> scalar(SALES.as("other")
                        .filter(col("units").eq(row.col("day")))
                        .aggregate(userAggregate("size", I32, col("day")))));
        assertThat(rows(showing(engine), sizes.orderBy("day").select("size")))
                .containsExactly(List.of(0), List.of(0), List.of(0), List.of(0), List.of(2));
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void distinctValuesMatchAsInAGroup(String engine) {
        Frame floats = Frame.values(
                Schema.of(new Field("x", FP64)),
                Stream.of(0.0, Double.NaN, -0.0, Double.NaN, 1.0).map(List::of).toList());
        assertThat(rows(
                        showing(engine),
                        floats.aggregate(userAggregate("size", I32, col("x")).distinct())))
                .containsExactly(List.of(3));
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void eachGroupingSetHasItsOwnRowsAndAResultCanBeFiltered(String engine) {
        Frame totals = SALES.filter(col("day").lt(5))
                .groupBy("shop")
                .rollup()
                .aggregate(UNITS.orderBy(col("day")).as("units"), count())
                .filter(col("units").ne("[[null]]"));
        assertThat(rows(showing(engine), totals))
                .containsExactlyInAnyOrder(
                        List.of("a", "[[5], [null], [5]]", 3L), Arrays.asList(null, "[[5], [null], [5], [null]]", 4L));
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aWindowGivesItsFrameInOrderThoughTheNameIsAStandardOne(String engine) {
        Window byDay = window().partitionBy("shop").orderBy("day");
        Frame frames = SALES.filter(col("shop").eq("a"))
                .select(
                        col("day"),
                        userAggregate("rank", STRING, col("day"))
                                .over(byDay.rows(-2, -1))
                                .as("before"),
                        userAggregate("rank", STRING, col("day"))
                                .over(byDay.rows(0, Window.UNBOUNDED))
                                .as("rest"),
                        UNITS.distinct().over(byDay).as("distinct"));
        assertThat(rows(showing(engine).aggregate("rank", Object::toString), frames))
                .containsExactlyInAnyOrder(
                        List.of(1, "[]", "[[1], [2], [3]]", "[[5]]"),
                        List.of(2, "[[1]]", "[[2], [3]]", "[[5], [null]]"),
                        List.of(3, "[[1], [2]]", "[[3]]", "[[5], [null]]"));
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void longGroupsAndFramesKeepTheirOrder(String engine) {
        SessionBuilder builder = on(engine)
                .aggregate(
                        "falls",
                        rows -> IntStream.range(1, rows.size())
                                        .allMatch(i -> (Long) rows.get(i - 1).get(0) - 1
                                                == (Long) rows.get(i).get(0))
                                ? 1
                                : 0);
        Aggregate falls = userAggregate("falls", I32, col("id"));
        Window down = window().orderBy(desc("id"));
        assertThat(rows(builder, Frame.range(100_000).aggregate(falls.orderBy(desc("id")))))
                .containsExactly(List.of(1));
        Frame frames = Frame.range(300)
                .select(
                        falls.over(down.rows(-70, 70)).as("sliding"),
                        falls.over(down).as("growing"),
                        falls.over(down.rows(Window.UNBOUNDED, Window.UNBOUNDED))
                                .as("whole"));
        assertThat(rows(builder, frames)).hasSize(300).containsOnly(List.of(1, 1, 1));
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void codeThatIsMissingThrowsOrGivesAnotherTypeIsNamed(String engine) {
        Frame total = SALES.aggregate(UNITS);
        fails(
                () -> rows(on(engine).function("show", Object::toString), total),
                ErrorKind.UNSUPPORTED,
                "user aggregate 'show', which is not registered");
        fails(
                () -> rows(on(engine).aggregate("show", rows -> rows.get(7)), total),
                ErrorKind.QUERY_FAILED,
                "the user aggregate show of 5 rows failed",
                "IndexOutOfBounds");
        fails(
                () -> rows(on(engine).aggregate("show", List::size), total),
                ErrorKind.QUERY_FAILED,
                "is declared as string, but the code gave the Integer 5");
    }

    @Test
    void aPluginGivesAggregates() {
        Plugin plugin = new Plugin() {
            @Override
            public Map<String, AggregateFunction> aggregates() {
                return Map.of("show", List::size);
            }
        };
        assertThat(rows(on("duckdb").plugin(plugin), SALES.aggregate(userAggregate("show", I32, col("day")))))
                .containsExactly(List.of(5));
    }

    @Test
    void explainAndCheckShowTheCalls() {
        Frame both = SALES.withColumn(
                        "n", userAggregate("size", I64, col("day")).over(window()))
                .aggregate(UNITS.distinct());
        Reading reading = PlanReader.inspect(both.toPlan().toBytes(), TableSchemas.NONE);
        assertThat(Needs.of(reading).userCode())
                .containsExactly("aggregate show: [i32?] -> string?", "aggregate size: [i32] -> i64?");
        assertThat(String.join("\n", TextTree.lines(Steps.of(reading, Detail.BRIEF))))
                .contains("user.show(DISTINCT units)", "user.size(day) OVER");
    }

    @Test
    void anotherConsumerIsNotGivenTheStandardFunctionOfThatName() {
        Frame mine = SALES.aggregate(userAggregate("avg", I32, col("day")));
        fails(() -> PlanWriter.toBytes(mine.toPlan(), Target.parse("datafusion")), ErrorKind.UNSUPPORTED, "avg");
    }
}
