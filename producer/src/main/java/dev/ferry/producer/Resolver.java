package dev.ferry.producer;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.SortKey;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns columns into typed expressions over one row: of a frame, or of its groups. */
final class Resolver {
    /** Shallower expressions stay on the caller's thread, so that a mistake's stack trace shows the call. */
    private static final int DEEP = 100;

    private final Slots slots;
    private final Schema row;
    private final Correlation correlation;
    private final @Nullable Groups groups;
    private int depth;

    Resolver(Slots slots, Schema row, Correlation correlation, @Nullable Groups groups) {
        this.slots = slots;
        this.row = row;
        this.correlation = correlation;
        this.groups = groups;
    }

    Resolved resolve(Column column) {
        depth++;
        try {
            return depth == DEEP
                    ? DeepStack.call(() -> column.term().apply(this))
                    : column.term().apply(this);
        } finally {
            depth--;
        }
    }

    Expr expr(Column column) {
        return resolve(column).expr();
    }

    List<Expr> exprs(List<Column> columns) {
        return columns.stream().map(this::expr).toList();
    }

    /** An expression for a place that cannot hold a window function. */
    Expr scalar(Column column, String place) {
        Expr expr = expr(column);
        if (hasWindow(List.of(expr))) {
            throw misplacedWindow(place);
        }
        return expr;
    }

    static FerryException misplacedWindow(String place) {
        return FerryException.invalid(
                "a window function cannot stand in " + place + "; add it as a column first, with withColumn");
    }

    Expr condition(Column column, String place) {
        Expr expr = scalar(column, place);
        return expr.type().is(Kind.UNBOUND) ? Casts.to(expr, Type.BOOLEAN) : expr;
    }

    static boolean hasWindow(List<Expr> exprs) {
        return Walk.expressions(exprs).stream().anyMatch(Expr.Window.class::isInstance);
    }

    List<SortKey> sortKeys(List<Order> orders) {
        return orders.stream().map(order -> order.resolve(this)).toList();
    }

    Resolved column(String name) {
        if (groups != null && slots.candidates(name).isEmpty()) {
            throw Groups.notAKey(groups.input().slots.find(name));
        }
        return Resolved.of(slots.find(name), row);
    }

    Resolved column(Slot earlier) {
        if (groups != null && slots.candidates(earlier).isEmpty()) {
            throw Groups.notAKey(groups.input().slots.find(earlier));
        }
        return Resolved.of(slots.find(earlier), row);
    }

    /** Names this row inside the subqueries of the expressions. */
    Correlation correlation() {
        return correlation;
    }

    /** Greater inside a lambda than outside it, which makes it an id for the lambda's parameter. */
    int depth() {
        return depth;
    }

    Groups groups(String function) {
        if (groups == null) {
            throw FerryException.invalid(function + " works on a group of rows, so it must stand in aggregate(...), "
                    + "outside any other aggregate, or have a window from over(...)");
        }
        return groups;
    }
}
