package dev.ferry.tests.review;

import static dev.ferry.tests.review.Commands.ferry;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.internal.analysis.ColumnLineage;
import dev.ferry.plans.internal.analysis.ColumnLineage.Origin;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Rewriter;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.write.Target;
import dev.ferry.tests.Project;
import dev.ferry.tests.cases.Outcome;
import dev.ferry.tests.random.RandomPlans;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineageTest {
    /** The first column of the first output, and then its rows. Tables that only give rows are left out. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT a + c FROM t JOIN u USING (k) WHERE b > 1 | VALUE t.a u.c | JOIN t.k u.k; FILTER t.b
            SELECT CASE WHEN a > 0 THEN b END FROM t | VALUE t.a t.b |
            SELECT sum(a) FILTER (b > 0) FROM t GROUP BY s HAVING max(k) > 0 | VALUE t.a; FILTER t.b | FILTER t.k; GROUP t.s
            SELECT count(*) FROM t | VALUE the rows of t |
            SELECT sum(a) OVER (PARTITION BY k ORDER BY b) FROM t | VALUE t.a; WINDOW t.b t.k |
            SELECT sum(one) FROM (SELECT 1 AS one FROM t) | VALUE the rows of t |
            SELECT a FROM t QUALIFY row_number() OVER (PARTITION BY k ORDER BY b) = 1 | VALUE t.a | FILTER t.b t.k
            SELECT a FROM t ORDER BY b | VALUE t.a | SORT t.b
            SELECT a FROM t ORDER BY b LIMIT 3 | VALUE t.a | FILTER t.b; SORT t.b
            SELECT a, b FROM t UNION ALL SELECT c, d FROM u | VALUE t.a u.c |
            SELECT a, b FROM t UNION SELECT c, d FROM u | VALUE t.a u.c | GROUP t.a t.b u.c u.d
            SELECT a, b FROM t EXCEPT SELECT c, d FROM u | VALUE t.a | FILTER t.a t.b u.c u.d
            SELECT (SELECT max(c) FROM u WHERE u.k = t.k) FROM t | VALUE u.c; FILTER t.k u.k |
            SELECT a FROM t WHERE EXISTS (SELECT d FROM u WHERE c = b) | VALUE t.a | FILTER t.b u.c
            SELECT a FROM t SEMI JOIN u ON b = c | VALUE t.a | JOIN t.b u.c
            WITH w AS (SELECT k, a + 1 AS x, b FROM t) SELECT p.x FROM w p JOIN w q ON p.k = q.b | VALUE t.a | JOIN t.b t.k
            WITH RECURSIVE r(x, y, z) AS (SELECT a, b, k FROM t UNION ALL SELECT y, z, c FROM r JOIN u ON x = d) SELECT x FROM r | VALUE t.a t.b t.k u.c | JOIN t.a t.b t.k u.c u.d
            SELECT a FROM t, unnest(l) AS e(x) | VALUE t.a | JOIN t.l
            SELECT unnest(l) FROM t | VALUE t.l | JOIN t.l
            INSERT INTO u SELECT a, b, k FROM t WHERE s = 'x' | VALUE t.a | FILTER t.s
            UPDATE t SET a = b + 1 WHERE k = 1 | VALUE t.b | FILTER t.k
            COPY (SELECT a, b FROM t) TO 'out' (FORMAT parquet, PARTITION_BY (b)) | VALUE t.a | GROUP t.b
            """)
    void eachRelationHasItsRule(String sql, String column, String rows) {
        ColumnLineage.Output output = ColumnLineage.of(Commands.compile(sql)).get(0);
        assertThat(shown(output.columns().get(0).origins())).isEqualTo(column);
        assertThat(shown(output.rows())).isEqualTo(rows == null ? "" : rows);
    }

    private static String shown(Map<ColumnLineage.Role, Set<Origin>> origins) {
        return origins.entrySet().stream()
                .filter(role -> role.getKey() != ColumnLineage.Role.ROWS)
                .map(role -> role.getKey() + " "
                        + role.getValue().stream().map(Origin::toString).collect(Collectors.joining(" ")))
                .collect(Collectors.joining("; "));
    }

    @Test
    void aTransformMayUseAllThatItIsGiven() {
        Path plan = Project.root().resolve("plans/examples/market/market.proto");
        assertThat(ferry("explain", plan, "--lineage", "--width=0").out())
                .contains("macd: fp64?\n    computed from bars.close, bars.high, bars.low, bars.open, bars.symbol")
                .containsPattern("grouped by .*\\.symbol");
    }

    @Test
    void theCommandPrintsTextAndJson(@TempDir Path folder) {
        Path plan = Commands.write(folder.resolve("q.proto"), "SELECT a, 1 AS one FROM t WHERE a > b");
        assertThat(ferry("explain", plan, "--lineage", "--width=0").out()).isEqualTo("""
                Result:
                  a: i32?
                    computed from t.a
                  one: i32
                    computed from no table
                  The rows, and so all the columns, are
                    drawn from t
                    filtered by t.a, t.b
                """);
        assertThat(JsonParser.parseString(ferry("explain", plan, "--lineage", "--format=json")
                                .out())
                        .getAsJsonObject()
                        .getAsJsonArray("outputs")
                        .get(0)
                        .getAsJsonObject()
                        .getAsJsonArray("columns")
                        .get(0))
                .isEqualTo(JsonParser.parseString("""
                        {name: 'a', type: 'i32?', computedFrom: [{table: 't', column: 'a'}], influencedBy: [
                          {table: 't', column: null, roles: ['rows']}, {table: 't', column: 'b', roles: ['filter']}]}"""));
    }

    /** The engine is the judge: the columns that a result's lineage leaves out are shuffled, and it must stay the same. */
    @Test
    void nothingElseBearsOnAColumn() {
        int judged = 0;
        try (Session session = Session.open()) {
            for (int seed = 0; seed < 250; seed++) {
                Rel random = RandomPlans.plan(seed).roots().get(0).input();
                int last = random.schema().size() - 1;
                Rel one = new Rel.Project(random, List.of(Expr.Column.of(random.schema(), last)));
                ColumnLineage.Output lineage = ColumnLineage.of(Plan.of(withTables(one, LineageTest::stored)))
                        .get(0);
                Set<Origin> named = Stream.of(
                                lineage.rows(), lineage.columns().get(0).origins())
                        .flatMap(roles -> roles.values().stream().flatMap(Set::stream))
                        .collect(Collectors.toSet());
                byte[] before = Target.NEWEST.toBytes(Plan.of(one));
                byte[] after =
                        Target.NEWEST.toBytes(Plan.of(withTables(one, (table, name) -> shuffled(table, name, named))));
                if (!Arrays.equals(before, after)) {
                    Outcome expected = Outcome.of(session, before, Map.of());
                    Outcome found = Outcome.of(session, after, Map.of());
                    if (expected.error() == null && found.error() == null) {
                        assertThat(expected.tables()
                                        .get(0)
                                        .hasRows(found.tables().get(0).rows()))
                                .as("seed %d", seed)
                                .isTrue();
                        judged++;
                    }
                }
            }
        }
        assertThat(judged).isGreaterThan(40);
    }

    private static Rel withTables(Rel top, BiFunction<Rel.VirtualTable, String, Rel> replacement) {
        return new Rewriter() {
            private int tables;

            @Override
            protected Rel replace(Rel relation) {
                return relation instanceof Rel.VirtualTable table ? replacement.apply(table, "t" + tables++) : relation;
            }
        }.rewrite(top);
    }

    private static Rel stored(Rel.VirtualTable table, String name) {
        List<String> names = IntStream.range(0, table.schema().size())
                .mapToObj(String::valueOf)
                .toList();
        return new Rel.Read(
                new Source.Table(List.of(name)), Schema.of(names, table.schema().types()));
    }

    private static Rel shuffled(Rel.VirtualTable table, String name, Set<Origin> kept) {
        List<List<Expr>> rows = new ArrayList<>();
        for (List<Expr> row : table.rows()) {
            List<Expr> other = table.rows().get(rows.isEmpty() ? table.rows().size() - 1 : 0);
            rows.add(IntStream.range(0, row.size())
                    .mapToObj(i -> (kept.contains(new Origin(name, String.valueOf(i))) ? row : other).get(i))
                    .toList());
        }
        return new Rel.VirtualTable(rows, table.schema());
    }
}
