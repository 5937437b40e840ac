package dev.ferry.tests;

import static dev.ferry.producer.Functions.desc;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.validate.Validation;
import dev.ferry.consumer.api.internal.validate.Verdict;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.table.Request;
import dev.ferry.consumer.api.table.Table;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The engines are real. Where they must disagree, they are given different rows. */
class ValidationTest {
    private static final Schema COLUMNS = Schema.of(new Field("k", Type.I32), new Field("v", Type.FP64));
    private static final Frame TABLE = Frame.table("t", COLUMNS);
    private static final List<List<?>> ROWS = List.of(List.of(1, 0.3), List.of(2, 5.0), List.of(2, 6.0));
    private static final List<List<?>> REVERSED = List.of(ROWS.get(2), ROWS.get(1), ROWS.get(0));

    private static Verdict verdict(Frame query, List<List<?>> secondRows) {
        try (Session first = Session.builder()
                        .engine("duckdb")
                        .table("t", COLUMNS, ROWS)
                        .open();
                Session second = Session.builder()
                        .engine("calcite")
                        .table("t", COLUMNS, secondRows)
                        .open()) {
            return Validation.run(query.toPlan(), Map.of(), first, second)
                    .verdicts()
                    .get(0);
        }
    }

    @Test
    void unorderedRowsAreMultisetsAndFloatsHaveATolerance() {
        assertThat(verdict(TABLE, List.of(ROWS.get(2), ROWS.get(1), List.of(1, 0.1 + 0.2)))
                        .summary())
                .isEqualTo("duckdb and calcite agree on 3 rows");
        Verdict duplicate = verdict(TABLE, List.of(ROWS.get(0), ROWS.get(1), ROWS.get(1)));
        assertThat(duplicate.outcome()).isEqualTo(Verdict.Outcome.DIFFER);
        assertThat(duplicate.examples())
                .containsExactly("only on duckdb: {k=2, v=6.0}", "only on calcite: {k=2, v=5.0}");
        assertThat(verdict(TABLE, List.of(List.of(1, 0.300001), ROWS.get(1), ROWS.get(2)))
                        .outcome())
                .isEqualTo(Verdict.Outcome.DIFFER);
    }

    @Test
    void equalValuesMustAlsoHaveThePlansType() {
        Schema money = Schema.of(new Field("price", Type.decimal(5, 2)));
        Table careless = new Table() {
            @Override
            public Schema schema() {
                return money;
            }

            @Override
            public Input scan(Request request) {
                return new Input.Rows(request.label(), money, List.of(List.of(new BigDecimal("1.5"))));
            }
        };
        try (Session first = Session.builder()
                        .table("t", money, List.of(List.of(new BigDecimal("1.50"))))
                        .open();
                Session second =
                        Session.builder().engine("calcite").table("t", careless).open()) {
            assertThat(Validation.run(Frame.table("t", money).toPlan(), Map.of(), first, second)
                            .verdicts()
                            .get(0)
                            .examples())
                    .containsExactly("on calcite, column price is decimal<5,2> but has the BigDecimal 1.5");
        }
    }

    @Test
    void anOrderMustHoldButForItsTies() {
        assertThat(verdict(TABLE.orderBy(desc("k")).select("v"), REVERSED).outcome())
                .isEqualTo(Verdict.Outcome.AGREE);
        Verdict moved =
                verdict(TABLE.orderBy(desc("k")).select("v"), List.of(List.of(3, 0.3), ROWS.get(1), ROWS.get(2)));
        assertThat(moved.outcome()).isEqualTo(Verdict.Outcome.DIFFER);
        assertThat(moved.summary()).contains("different orders");
    }

    @Test
    void aLimitIsOpenOnlyWhereItHasAChoice() {
        assertThat(verdict(TABLE.limit(1), REVERSED).summary()).contains("a limit has no order");
        assertThat(verdict(TABLE.orderBy(desc("k")).limit(1), List.of(ROWS.get(0), List.of(2, 7.0), List.of(2, 8.0)))
                        .summary())
                .contains("rows that tie");
        assertThat(verdict(TABLE.orderBy(desc("k")).limit(2), List.of(ROWS.get(0), ROWS.get(1), List.of(2, 8.0)))
                        .outcome())
                .isEqualTo(Verdict.Outcome.DIFFER);
        assertThat(verdict(TABLE.orderBy(desc("k")).limit(1), List.of(List.of(9, 5.0)))
                        .outcome())
                .isEqualTo(Verdict.Outcome.DIFFER);
        assertThat(verdict(TABLE.limit(5), ROWS.subList(0, 2)).outcome()).isEqualTo(Verdict.Outcome.DIFFER);
    }

    @Test
    void anApproximateFunctionIsNoAlarm() {
        Rel read = new Rel.Read(new Source.Table(List.of("t")), COLUMNS);
        Plan plan = Plan.of(new Rel.Aggregate(
                read,
                List.of(),
                List.of(new Measure(Catalog.call("approx_count_distinct", Expr.Column.of(COLUMNS, 0))))));
        try (Session first = Session.builder().table("t", COLUMNS, ROWS).open();
                Session second = Session.builder()
                        .engine("calcite")
                        .table("t", COLUMNS, ROWS.subList(0, 1))
                        .open()) {
            Validation validation = Validation.run(plan, Map.of(), first, second);
            assertThat(validation.verdicts().get(0).outcome()).isEqualTo(Verdict.Outcome.OPEN);
            assertThat(validation.results().get(0).toList())
                    .extracting(Row::values)
                    .containsExactly(List.of(2L));
        }
    }
}
