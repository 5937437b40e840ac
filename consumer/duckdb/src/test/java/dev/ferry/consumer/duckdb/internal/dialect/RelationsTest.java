package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Harness.column;
import static dev.ferry.consumer.duckdb.internal.dialect.Harness.row;
import static dev.ferry.consumer.duckdb.internal.dialect.Harness.run;
import static dev.ferry.consumer.duckdb.internal.dialect.Harness.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.sql.Scan;
import dev.ferry.consumer.sql.SqlGenerator;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.SetOperation;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The shapes in which plain SQL, or DuckDB's reading of it, differs from the plan. */
class RelationsTest {
    private static final Expr ONE = Expr.Literal.of(1);

    private static Rel numbers(Integer... values) {
        return table(List.of(Type.I32), Arrays.stream(values).map(Harness::row).toList());
    }

    private static Object measure(Rel input, Measure measure) {
        return run(new Rel.Aggregate(input, List.of(), List.of(measure))).get(0).get(0);
    }

    private static String sql(Rel relation) {
        return new SqlGenerator(DuckDbDialect.INSTANCE)
                .query(new Root(relation), read -> Scan.of("t", read.schema().names()));
    }

    @Test
    void whatIsSkippedRaisesNoError() {
        Rel input = numbers(0, 5);
        Expr x = column(input, 0);
        Expr quotient = Catalog.call("divide", Expr.Literal.of(5), x);
        Expr twoRows = new Expr.Subquery(Expr.Subquery.Form.SCALAR, numbers(1, 2), new Correlation());
        Rel project = new Rel.Project(
                input,
                List.of(
                        Catalog.call("coalesce", x, quotient),
                        Catalog.call("coalesce", Catalog.call("add", x, ONE), quotient),
                        Catalog.call("coalesce", x, twoRows)));

        assertThat(run(project)).containsExactly(row(0, 1, 0), row(5, 6, 5));
        assertThat(measure(
                        input,
                        new Measure(Catalog.call("sum", quotient), false, List.of(), Catalog.call("gt", x, ONE))))
                .isEqualTo(1L);
    }

    @Test
    void oneRowsNullDoesNotReachAnothersMark() {
        Rel left = numbers(null, 2);
        Rel right = new Rel.Join(numbers(1), numbers(1), JoinType.LEFT_SINGLE, Expr.Literal.TRUE);
        Correlation outer = new Correlation();
        Rel copies = new Rel.Project(right, List.of(new Expr.OuterColumn(outer, 0, Type.I32)));
        Expr in = new Expr.Subquery(Expr.Subquery.Form.IN, List.of(ONE), Expr.Subquery.Comparison.EQ, copies, outer);

        assertThat(run(new Rel.Join(left, right, JoinType.LEFT_MARK, Catalog.call("lt", column(left, 0), ONE))))
                .containsExactlyInAnyOrder(row(null, null), row(2, false));
        assertThat(run(new Rel.Project(left, List.of(column(left, 0), in))))
                .containsExactlyInAnyOrder(row(null, null), row(2, false));
    }

    @Test
    void groupingSetsMayRepeatKeysAndThemselves() {
        Rel input = numbers(7, 7);
        List<Expr> keys = List.of(column(input, 0), column(input, 0), ONE);
        List<List<Integer>> sets = List.of(List.of(0), List.of(1, 2), List.of(), List.of(0), List.of());

        assertThat(run(new Rel.Aggregate(input, keys, sets, List.of(new Measure(Catalog.call("count"))))))
                .containsExactlyInAnyOrder(
                        row(7, null, null, 2L, 0),
                        row(null, 7, 1, 2L, 1),
                        row(null, null, null, 2L, 2),
                        row(7, null, null, 2L, 3),
                        row(null, null, null, 2L, 4));
    }

    @Test
    void quantilesInterpolateAndRound() {
        Rel input = numbers(10, -7, 1, 4);
        Expr.Call median = Catalog.call("median", List.of("EXACT"), List.of(column(input, 0)));
        Expr.Call quartiles =
                Catalog.call("quantile", List.of("BOTH", "EXACT"), List.of(Expr.Literal.of(4L), column(input, 0)));

        assertThat(measure(input, new Measure(median))).isEqualTo(3);
        assertThat(measure(input, new Measure(median.withOption("rounding", List.of("TIE_TO_EVEN")))))
                .isEqualTo(2);
        assertThat(measure(input, new Measure(quartiles))).isEqualTo(List.of(-7, -1, 3, 6, 10));
        assertThat(measure(numbers(1, null), new Measure(quartiles))).isNull();
    }

    @Test
    void aProductIsExactAndOneWhenEmpty() {
        Measure product = new Measure(Catalog.call("product", column(numbers(), 0)));

        assertThat(measure(numbers(), product)).isEqualTo(1);
        assertThat(measure(numbers(-3, null, 715_827_882), product)).isEqualTo(-2_147_483_646);
        assertThat(measure(numbers(1 << 30, 1 << 30, 1 << 30, 1 << 30, 1 << 30, 0), product))
                .isEqualTo(0);
    }

    @Test
    void structsMeetByPositionWhateverTheirNames() {
        Type ab = Type.struct(Schema.of(new Field("a", Type.I32), new Field("b", Type.I32)));
        Type ba = Type.struct(Schema.of(new Field("b", Type.I32), new Field("a", Type.I32)));
        List<Rel> inputs = Stream.of(ab, ba)
                .map(type -> table(List.of(type), List.of(row(List.of(1, 2)))))
                .toList();

        assertThat(run(new Rel.SetOp(SetOperation.UNION_DISTINCT, inputs))).containsExactly(row(List.of(1, 2)));
    }

    @Test
    void aPartThatCannotBeCastFailsTheWholeValue() {
        Type from = Type.map(Type.STRING, Type.list(Type.struct(List.of(Type.STRING))));
        Type to = Type.map(Type.I32, Type.list(Type.struct(List.of(Type.I32))));
        Map<Object, Object> good = Map.of("1", List.of(List.of("2")));
        List<List<Object>> rows = List.of(
                row(good),
                row(Map.of("1", List.of(List.of("x")))),
                row(Map.of("x", List.of())),
                row(Map.of("1", List.of(), "01", List.of())));

        for (boolean giveNull : List.of(true, false)) {
            Harness.check(
                    List.of(from),
                    rows,
                    all -> new Expr.Cast(all.get(0), to, giveNull),
                    row -> row.get(0).equals(good) ? Map.of(1, List.of(List.of(2))) : giveNull ? null : Harness.FAILS);
        }
    }

    @Test
    void chainedOuterJoinsAreOneSelect() {
        Schema schema =
                Schema.of(IntStream.range(0, 31).mapToObj(i -> "c" + i).toList(), Collections.nCopies(31, Type.I32));
        Rel joined = new Rel.Read(new Source.Table(List.of("t")), schema);
        for (int i = 0; i < 72; i++) {
            int width = joined.schema().size();
            Expr left = new Expr.Column(0, Type.I32);
            Expr right = new Expr.Column(width, Type.I32);
            Rel join = new Rel.Join(
                    joined,
                    new Rel.Read(new Source.Table(List.of("t")), schema),
                    JoinType.OUTER,
                    Catalog.call("equal", left, right));
            List<Expr> columns = new ArrayList<>(Expr.Column.all(join.schema()));
            columns.remove(width);
            columns.set(0, Catalog.call("coalesce", left, right));
            joined = new Rel.Project(join, columns);
        }

        assertThat(sql(joined)).containsOnlyOnce("SELECT").doesNotContain("coalesce(coalesce(");
    }

    private static Rel chain(int length) {
        Rel relation = numbers(1, 2);
        for (int i = 0; i < length / 2; i++) {
            Expr x = column(relation, 0);
            relation = new Rel.Project(
                    new Rel.Filter(relation, Catalog.call("gt", x, Expr.Literal.of(-i))),
                    List.of(Catalog.call("add", x, ONE)));
        }
        return relation;
    }

    private static Rel nested(int depth) {
        Rel input = numbers(1, 2);
        Expr value = column(input, 0);
        for (int i = 0; i < depth; i++) {
            value = Catalog.call("add", value, ONE).withOption("overflow", List.of("SATURATE"));
        }
        return new Rel.Project(input, List.of(value));
    }

    @Test
    void theSqlGrowsInStepWithThePlan() {
        assertThat(sql(chain(2000)).length()).isLessThan(12 * sql(chain(200)).length());
        assertThat(sql(nested(200)).length()).isLessThan(12 * sql(nested(20)).length());
    }

    @Test
    void aLongChainRuns() {
        assertThat(run(chain(1000))).containsExactly(row(501), row(502));
        assertThat(run(nested(50))).containsExactly(row(51), row(52));
    }

    @Test
    void tenThousandColumnsRun() {
        Rel input = numbers(1, 2);
        List<Expr> columns = IntStream.range(0, 10_000)
                .<Expr>mapToObj(i -> Catalog.call("add", column(input, 0), Expr.Literal.of(i)))
                .toList();

        assertThat(run(new Rel.Project(input, columns)).get(1))
                .hasSize(10_000)
                .startsWith(2)
                .endsWith(10_001);
    }

    @Test
    void aLongInListRuns() {
        Rel input = numbers(1, 2, 199_998, 200_000);
        List<Expr> even = IntStream.range(0, 100_000)
                .<Expr>mapToObj(i -> Expr.Literal.of(i * 2))
                .toList();

        assertThat(run(new Rel.Filter(input, new Expr.InList(column(input, 0), even))))
                .containsExactlyInAnyOrder(row(2), row(199_998));
    }
}
