package dev.ferry.consumer.calcite;

import static dev.ferry.consumer.calcite.Fixtures.calcite;
import static dev.ferry.consumer.calcite.Fixtures.call;
import static dev.ferry.consumer.calcite.Fixtures.col;
import static dev.ferry.consumer.calcite.Fixtures.count;
import static dev.ferry.consumer.calcite.Fixtures.cross;
import static dev.ferry.consumer.calcite.Fixtures.failure;
import static dev.ferry.consumer.calcite.Fixtures.numbers;
import static dev.ferry.consumer.calcite.Fixtures.row;
import static dev.ferry.consumer.calcite.Fixtures.rows;
import static dev.ferry.consumer.calcite.Fixtures.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.spi.Profile;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SetOperation;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlannerTest {
    /** The zero has no partner in {@link #KEYS}. */
    private static final Rel DIVISORS = numbers(row(1, 5), row(2, 0));

    private static final Rel KEYS = numbers(row(1), row(3));
    private static final Rel MATCHED = new Rel.Join(DIVISORS, KEYS, JoinType.INNER, call("equal", col(0), col(2)));
    private static final Expr QUOTIENT = call("divide", 10L, col(1));

    @Test
    void aConditionDoesNotFailOnRowsThatAJoinDrops() {
        assertThat(rows(new Rel.Filter(MATCHED, call("gt", QUOTIENT, 1L)))).isEqualTo("[[1, 5, 1]]");
    }

    @Test
    void aProjectionDoesNotFailOnRowsThatAJoinDrops() {
        assertThat(rows(new Rel.Filter(new Rel.Project(MATCHED, List.of(QUOTIENT)), call("gt", col(0), 1L))))
                .isEqualTo("[[2]]");
    }

    @Test
    void aJoinKeyDoesNotFailOnRowsThatAnotherJoinDrops() {
        Rel joined = new Rel.Join(MATCHED, numbers(row(2)), JoinType.INNER, call("equal", QUOTIENT, col(3)));
        assertThat(rows(joined)).isEqualTo("[[1, 5, 1, 2]]");
    }

    @Test
    void aConditionFailsOnRowsThatReachIt() {
        failure(
                        ErrorKind.QUERY_FAILED,
                        () -> rows(new Rel.Filter(cross(DIVISORS, KEYS), call("equal", QUOTIENT, col(2)))))
                .contains("division by zero");
    }

    @Test
    void aSubqueryDoesNotFailOnRowsThatNoOuterRowReaches() {
        Correlation outer = new Correlation();
        Rel own = new Rel.Filter(DIVISORS, call("equal", col(0), new Expr.OuterColumn(outer, 0, Type.I64)));
        Expr quotient = new Expr.Subquery(Expr.Subquery.Form.SCALAR, new Rel.Project(own, List.of(QUOTIENT)), outer);
        assertThat(rows(new Rel.Project(KEYS, List.of(quotient)))).isEqualTo("[[2], [null]]");
    }

    @Test
    void aFalseFilterRemovesTheRowOfAGlobalAggregate() {
        assertThat(rows(new Rel.Filter(count(KEYS), call("equal", 1L, 2L)))).isEqualTo("[]");
    }

    @Test
    void crossJoinsUnderAFilterMakeNoCrossProduct() {
        int size = 300;
        Rel table = numbers(IntStream.range(0, size).mapToObj(n -> row(n)).toArray(long[][]::new));
        Expr chain = call(
                "and",
                call("equal", col(0), col(3)),
                call("equal", col(1), call("add", col(2), 0L)),
                call("equal", col(2), col(3)));
        try (Session session = calcite().open()) {
            Profile profile = session.run(Plan.of(new Rel.Filter(
                            cross(cross(cross(table, table), table), table), chain)))
                    .profile();
            assertThat(profile.rows()).isEqualTo(size);
            assertThat(mostRows(profile)).isEqualTo(size);
        }
    }

    private static long mostRows(Profile operator) {
        return operator.inputs().stream().mapToLong(PlannerTest::mostRows).reduce(operator.rows(), Math::max);
    }

    @Test
    void aCorrelatedSubqueryReadsItsTableOnce() {
        Correlation outer = new Correlation();
        Rel same = count(new Rel.Filter(Counter.READ, call("equal", col(0), new Expr.OuterColumn(outer, 0, Type.I64))));
        Rel counts = new Rel.Project(
                numbers(row(7), row(500), row(8)), List.of(new Expr.Subquery(Expr.Subquery.Form.SCALAR, same, outer)));
        Counter counter = new Counter(100);
        try (Session session = counter.session()) {
            assertThat(rows(session, counts)).isEqualTo("[[1], [0], [1]]");
        }
        assertThat(counter.taken).hasValue(100);
    }

    @Test
    void aSharedRelationIsComputedOnce() {
        Rel shared = new Rel.Shared(count(Counter.READ));
        Counter counter = new Counter(100);
        try (Session session = counter.session()) {
            assertThat(rows(session, new Rel.SetOp(SetOperation.UNION_ALL, List.of(shared, shared))))
                    .isEqualTo("[[100], [100]]");
        }
        assertThat(counter.taken).hasValue(100);
    }

    @Test
    void aThousandChainedOperatorsRun() {
        Rel relation = numbers(row(0), row(-5));
        for (int i = 0; i < 500; i++) {
            relation = new Rel.Project(
                    new Rel.Filter(relation, call("gte", col(0), (long) i)), List.of(call("add", col(0), 1L)));
        }
        assertThat(rows(relation)).isEqualTo("[[500]]");
    }

    @Test
    void aHundredJoinsRun() {
        Rel relation = KEYS;
        for (int i = 1; i <= 100; i++) {
            relation = new Rel.Join(
                    relation, KEYS, i % 10 == 0 ? JoinType.OUTER : JoinType.INNER, call("equal", col(i - 1), col(i)));
        }
        assertThat(rows(count(relation))).isEqualTo("[[2]]");
    }

    @Test
    void tenThousandColumnsRun() {
        Rel wide = new Rel.Project(
                KEYS,
                IntStream.range(0, 10_000)
                        .<Expr>mapToObj(i -> call("add", col(0), (long) i))
                        .toList());
        try (Session session = calcite().open()) {
            assertThat(values(session, new Rel.Filter(wide, call("equal", col(1), 4L)))
                            .get(0))
                    .hasSize(10_000)
                    .endsWith(10_002L);
        }
    }

    @Test
    void aListOfAHundredThousandValuesRuns() {
        List<Expr> options = IntStream.range(2, 100_002)
                .<Expr>mapToObj(i -> Expr.Literal.of((long) i))
                .toList();
        assertThat(rows(new Rel.Filter(KEYS, new Expr.InList(col(0), options)))).isEqualTo("[[3]]");
    }
}
