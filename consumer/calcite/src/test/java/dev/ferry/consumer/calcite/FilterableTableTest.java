package dev.ferry.consumer.calcite;

import static dev.ferry.consumer.calcite.Fixtures.calcite;
import static dev.ferry.consumer.calcite.Fixtures.call;
import static dev.ferry.consumer.calcite.Fixtures.count;
import static dev.ferry.consumer.calcite.Fixtures.read;
import static dev.ferry.consumer.calcite.Fixtures.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Session;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.Type;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.FilterableTable;
import org.apache.calcite.schema.ProjectableFilterableTable;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.Frameworks;
import org.junit.jupiter.api.Test;

/** The tables here note the filters that they are offered, and apply none. */
class FilterableTableTest {
    private static final Rel READ = read("t", "day date; name string; id i64; code string; ratio fp64");

    private final List<String> asked = new ArrayList<>();

    private abstract class Noting extends AbstractTable {
        @Override
        public RelDataType getRowType(RelDataTypeFactory types) {
            return types.builder()
                    .add("id", SqlTypeName.INTEGER)
                    .add("name", SqlTypeName.VARCHAR)
                    .add("code", SqlTypeName.CHAR, 2)
                    .add("ratio", SqlTypeName.DOUBLE)
                    .add("day", SqlTypeName.DATE)
                    .build();
        }

        Stream<Object[]> all(DataContext context, List<RexNode> filters) {
            assertThat(DataContext.Variable.CANCEL_FLAG.<Object>get(context)).isNotNull();
            filters.forEach(filter -> asked.add(filter.toString()));
            return Stream.of(new Object[] {1, "a", "x", Double.NaN, 0}, new Object[] {2, "😀", "y", 1.0, 1});
        }
    }

    private final class Filterable extends Noting implements FilterableTable {
        @Override
        public Enumerable<Object[]> scan(DataContext context, List<RexNode> filters) {
            return Linq4j.asEnumerable(all(context, filters).toList());
        }
    }

    private final class Projectable extends Noting implements ProjectableFilterableTable {
        @Override
        public Enumerable<Object[]> scan(DataContext context, List<RexNode> filters, int[] projects) {
            asked.add(Arrays.toString(projects));
            return Linq4j.asEnumerable(all(context, filters)
                    .map(row -> Arrays.stream(projects).mapToObj(i -> row[i]).toArray())
                    .toList());
        }
    }

    private static Expr column(int index) {
        return Expr.Column.of(READ.schema(), index);
    }

    private static String run(Table table, Rel query) {
        SchemaPlus root = Frameworks.createRootSchema(false);
        root.add("t", table);
        try (Session session = calcite().attach(root).open()) {
            return rows(session, query);
        }
    }

    private static Rel ids(Expr... conditions) {
        return new Rel.Project(new Rel.Filter(READ, call("and", (Object[]) conditions)), List.of(column(2)));
    }

    @Test
    void aTableIsOfferedTheFiltersThatMeanTheSameThere() {
        Expr day = new Expr.Literal(LocalDate.of(1970, 1, 2), Type.DATE);
        Rel query = ids(
                call("lt", column(2), call("add", 2L, 3L)),
                call("equal", column(1), "a"),
                call("not", call("gte", column(0), day)),
                call("lt", column(2), 1L << 40),
                call("lt", column(1), "\uFFFD"),
                call("not_equal", column(3), "x "),
                call("gt", column(4), 5.0));
        assertThat(run(new Filterable(), query)).isEqualTo("[[1]]");
        assertThat(asked).containsExactlyInAnyOrder("<($0, 5)", "=($1, 'a')", "<($4, 1970-01-02)");
    }

    @Test
    void aProjectableTableIsAlsoToldTheColumns() {
        assertThat(run(new Projectable(), ids(call("is_not_null", column(0)), call("gt", column(2), 1L))))
                .isEqualTo("[[2]]");
        assertThat(asked).containsExactlyInAnyOrder("[4, 0]", "IS NOT NULL($4)", ">($0, 1)");
        assertThat(run(new Projectable(), count(READ))).isEqualTo("[[2]]");
    }
}
