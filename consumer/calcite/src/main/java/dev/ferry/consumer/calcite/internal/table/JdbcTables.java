package dev.ferry.consumer.calcite.internal.table;

import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.plans.FerryException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.adapter.jdbc.JdbcTable;
import org.apache.calcite.adapter.jdbc.JdbcTableScan;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Keeps a database's values away from Calcite's JDBC adapter, which cuts times and shifts them by the JVM's zone. */
final class JdbcTables {
    private JdbcTables() {}

    /** Where the table is that the schema has under this name. */
    static EngineSession.Linked linked(Schema schema, String name, JdbcTable table) {
        // JdbcSchema takes a name for a pattern, and so may give aXb for a_b.
        boolean misled = !name.equals(table.jdbcTableName)
                && schema instanceof JdbcSchema
                && schema.tables().get(name) != null;
        return new EngineSession.Linked(
                table.jdbcSchema.getDataSource(),
                Stream.of(table.jdbcCatalogName, table.jdbcSchemaName, misled ? name : table.jdbcTableName)
                        .filter(part -> !Objects.toString(part, "").isEmpty())
                        .toList());
    }

    /** A view of Calcite's cannot go round the adapter. This refuses one that uses a column which that would change. */
    static void checkView(String label, RelNode query) {
        if (RelOptUtil.findAllTables(query).stream().anyMatch(table -> table.unwrap(JdbcTable.class) != null)) {
            check(
                    label,
                    new RelFieldTrimmer(null, RelFactories.LOGICAL_BUILDER.create(query.getCluster(), null))
                            .trim(query),
                    null);
        }
    }

    private static void check(String label, RelNode relation, @Nullable RelNode parent) {
        relation.getInputs().forEach(input -> check(label, input, relation));
        if (!(relation instanceof JdbcTableScan scan)) {
            return;
        }
        List<RelDataTypeField> fields = scan.getRowType().getFieldList();
        ImmutableBitSet used = parent instanceof Project project
                ? RelOptUtil.InputFinder.bits(project.getProjects(), null)
                : ImmutableBitSet.range(fields.size());
        for (int column : used) {
            SqlTypeName type = fields.get(column).getType().getSqlTypeName();
            boolean kept = SqlTypeName.INT_TYPES.contains(type)
                    || SqlTypeName.APPROX_TYPES.contains(type)
                    || type == SqlTypeName.BOOLEAN
                    || type == SqlTypeName.VARCHAR
                    || type == SqlTypeName.DECIMAL;
            if (!kept) {
                throw FerryException.unsupported(
                        label + " reads the column " + fields.get(column).getName() + " of "
                                + scan.jdbcTable.jdbcTableName
                                + " through Calcite's JDBC adapter, which does not keep values of "
                                + type + " exactly; read that table itself, or make the view in the database");
            }
        }
    }
}
