package dev.ferry.consumer.sql;

import dev.ferry.plans.model.SortKey;
import java.util.ArrayList;
import java.util.List;

/** One item of an ORDER BY clause. */
public record OrderKey(Sql value, boolean descending, boolean nullsFirst) {
    /** Constants are left out: they order nothing, and SQL would read one as a position. */
    static List<OrderKey> all(Dialect dialect, List<SortKey> keys, List<Sql> values) {
        List<OrderKey> order = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            if (values.get(i).constant() == null) {
                order.add(new OrderKey(
                        dialect.sortKey(values.get(i), keys.get(i).expr().type()),
                        keys.get(i).descending(),
                        keys.get(i).nullsFirst()));
            }
        }
        return order;
    }

    OrderKey withValue(Sql other) {
        return new OrderKey(other, descending, nullsFirst);
    }

    static Sql list(List<OrderKey> keys) {
        List<Sql> items = new ArrayList<>();
        for (OrderKey key : keys) {
            items.add(Sql.loose(
                    key.value, key.descending ? " DESC" : "", key.nullsFirst ? " NULLS FIRST" : " NULLS LAST"));
        }
        return Sql.list(items);
    }
}
