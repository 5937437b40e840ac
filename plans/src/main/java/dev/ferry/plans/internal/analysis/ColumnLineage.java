package dev.ferry.plans.internal.analysis;

import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.Heap;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the source columns that each column of a plan's results, and of the tables that it writes, depends on. */
public final class ColumnLineage {
    /** How a source bears on a column. */
    public enum Role {
        /** The values are computed from it. */
        VALUE,
        /** The rows are drawn from this table. */
        ROWS,
        JOIN,
        FILTER,
        GROUP,
        /** It partitions or orders a window. */
        WINDOW,
        SORT
    }

    /** A table's column or, without one, the mere presence of its rows, as {@code count()} uses it. */
    public record Origin(String table, @Nullable String column) implements Comparable<Origin> {
        private static final Comparator<Origin> ORDER = Comparator.comparing(Origin::table)
                .thenComparing(Origin::column, Comparator.nullsFirst(Comparator.naturalOrder()));

        @Override
        public int compareTo(Origin other) {
            return ORDER.compare(this, other);
        }

        @Override
        public String toString() {
            return column == null ? "the rows of " + table : table + "." + column;
        }
    }

    /** A column with what bears on it alone. */
    public record Column(Field field, Map<Role, Set<Origin>> origins) {}

    /**
     * A result, or a table that is changed.
     *
     * @param table null for a result
     * @param rows what decides which rows there are and their order, and so bears on all the columns
     */
    public record Output(Source.@Nullable Table table, List<Column> columns, Map<Role, Set<Origin>> rows) {}

    private static final int CHARACTERS_OF_AN_ORIGIN = 20;

    private final Flows flows = new Flows();
    private final List<Output> outputs = new ArrayList<>();
    private long origins;

    private ColumnLineage() {}

    /** For each root, the tables that it changes and then its result. A change that gives no rows has no result. */
    public static List<Output> of(Plan plan) {
        ColumnLineage lineage = new ColumnLineage();
        return DeepStack.call(() -> {
            plan.roots().forEach(lineage::add);
            return lineage.outputs;
        });
    }

    private void add(Root root) {
        Flows.Flow result = flows.of(root.input());
        flows.takeWritten().forEach(written -> add(written.table(), written.schema(), written.flow()));
        boolean hasRows = root.input() instanceof Rel.Write write
                ? write.returnsRows()
                : root.input() instanceof Rel.Update || !(root.input() instanceof Rel.Change);
        if (hasRows) {
            add(null, root.schema(), result);
        }
    }

    private void add(Source.@Nullable Table table, Schema schema, Flows.Flow flow) {
        List<Column> columns = new ArrayList<>();
        for (Field field : schema.fields()) {
            Map<Role, Set<Origin>> own = flow.columns().get(columns.size()).origins(Role.VALUE);
            origins += own.values().stream().mapToInt(Set::size).sum();
            Heap.requireText(origins * CHARACTERS_OF_AN_ORIGIN, "the plan's lineage");
            columns.add(new Column(field, own));
        }
        outputs.add(new Output(table, columns, flow.rows().origins(Role.ROWS)));
    }
}
