package dev.ferry.plans.write;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.Expr;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.Supplier;

/** The rows of the subqueries and lateral joins around the expression that is being written. */
final class OuterRows {
    private record Row(Correlation correlation, Scope scope, boolean lateral) {}

    private final TargetForms dialect;
    private final IdentityHashMap<MessageWriter, Integer> anchors = new IdentityHashMap<>();
    private final Deque<Row> rows = new ArrayDeque<>();

    OuterRows(TargetForms dialect) {
        this.dialect = dialect;
    }

    MessageWriter within(Correlation correlation, Scope scope, boolean lateral, Supplier<MessageWriter> relation) {
        rows.push(new Row(correlation, scope, lateral));
        MessageWriter written = relation.get();
        rows.pop();
        return written;
    }

    boolean isAnchored(MessageWriter relation) {
        return anchors.containsKey(relation);
    }

    /** The field reference that reads the column. */
    MessageWriter reference(Expr.OuterColumn column) {
        int steps = 0;
        for (Row row : rows) {
            steps += row.lateral() ? 0 : 1;
            if (row.correlation() == column.correlation()) {
                MessageWriter root = row.lateral()
                                || (dialect.has(89) && row.scope().anchorable())
                        ? MessageWriter.of("rel_reference", anchor(row.scope().relation()))
                        : MessageWriter.of("steps_out", steps);
                return ExprWriter.field(column.index()).set("outer_reference", root);
            }
        }
        throw FerryException.invalid("a column of an outer row is used outside its subquery or lateral join");
    }

    private int anchor(MessageWriter relation) {
        anchors.putIfAbsent(relation, anchors.size() + 1);
        int anchor = Objects.requireNonNull(anchors.get(relation));
        relation.child("common").set("rel_anchor", anchor);
        return anchor;
    }
}
