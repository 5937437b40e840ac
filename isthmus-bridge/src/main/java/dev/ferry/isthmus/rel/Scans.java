package dev.ferry.isthmus.rel;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.adapter.enumerable.EnumerableTableScan;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptSchema;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.tools.RelBuilder;

/** Converts reads to scans and back. */
final class Scans {
    /** Remembers the read, so that its source and its exact types come back. */
    private static final class StandIn extends AbstractTable {
        private final Rel.Read read;

        StandIn(Rel.Read read) {
            this.read = read;
        }

        @Override
        public RelDataType getRowType(RelDataTypeFactory factory) {
            return RelTypes.row(read.schema(), factory);
        }
    }

    private Scans() {}

    static RelNode standIn(Rel.Read read, RelOptCluster cluster) {
        StandIn table = new StandIn(read);
        // Calcite tells scans apart by name and row type, and files can be read in several ways.
        List<String> names = read.source() instanceof Source.Table named
                ? named.names()
                : List.of(String.valueOf(
                        read.source() instanceof Source.LocalFiles local ? local.items() : read.source()));
        return LogicalTableScan.create(
                cluster,
                RelOptTableImpl.create(null, table.getRowType(cluster.getTypeFactory()), names, table, type -> null),
                List.of());
    }

    static RelNode inCatalog(Rel.Read read, RelBuilder builder) {
        RelOptSchema catalog = builder.getRelOptSchema();
        if (!(read.source() instanceof Source.Table name)) {
            throw FerryException.unsupported(
                    "a Calcite schema has tables, but the plan reads the files " + read.source());
        }
        if (catalog == null || catalog.getTableForMember(name.names()) == null) {
            throw FerryException.missingInput("the Calcite schema has no table " + name);
        }
        RelNode scan = builder.scan(name.names()).build();
        RexBuilder rex = builder.getRexBuilder();
        Names names = new Names(scan.getRowType().getFieldNames());
        List<RexNode> columns = new ArrayList<>();
        for (Field field : read.schema().fields()) {
            List<Integer> found = names.find(field.name());
            if (found.size() != 1) {
                throw FerryException.missingInput("table " + name + " has no one column " + field.name() + "; it has "
                        + scan.getRowType().getFieldNames());
            }
            RexNode column = rex.makeInputRef(scan, found.get(0));
            columns.add(new ToRexCasts(rex).convert(column, RelTypes.toPlan(column.getType()), field.type(), false));
        }
        return ToRel.project(scan, columns, read.schema().names(), Set.of());
    }

    /** Another kind of scan may have taken in a filter or a projection, which cannot be seen. */
    static Rel toPlan(TableScan scan) {
        RelOptTable table = scan.getTable();
        if (!(scan instanceof LogicalTableScan || scan instanceof EnumerableTableScan)) {
            throw FerryException.unsupported(scan.getRelTypeName()
                    + " is not a plain scan; convert the query before it is pushed into its tables");
        }
        StandIn standIn = table.unwrap(StandIn.class);
        return standIn != null
                ? standIn.read
                : new Rel.Read(new Source.Table(table.getQualifiedName()), RelTypes.schema(scan.getRowType()));
    }
}
