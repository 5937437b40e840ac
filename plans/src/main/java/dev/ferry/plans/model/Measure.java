package dev.ferry.plans.model;

import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function over a group.
 *
 * @param filter keeps a row for this measure alone; null keeps all
 */
public record Measure(
        Expr.Call call,
        boolean distinct,
        List<SortKey> order,
        @Nullable Expr filter) {
    public Measure {
        order = List.copyOf(order);
        Checks.role(call, Signature.Role.AGGREGATE);
        if (filter != null) {
            Checks.condition(filter, "a measure's filter");
        }
    }

    public Measure(Expr.Call call) {
        this(call, false, List.of(), null);
    }

    public Type type() {
        return call.type();
    }

    /** The arguments, the sort keys and the filter. */
    public List<Expr> expressions() {
        List<Expr> all = new ArrayList<>(call.arguments());
        order.forEach(key -> all.add(key.expr()));
        if (filter != null) {
            all.add(filter);
        }
        return all;
    }
}
