package dev.ferry.consumer.calcite.internal.value;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The right side of SQL's three-valued {@code IN}. */
public final class ValueSet {
    private final Set<Key> complete = new HashSet<>();
    private final Set<Key> withNulls = new HashSet<>();

    public void add(Key row) {
        (row.hasNull() ? withNulls : complete).add(row);
    }

    /** Null if no row equals this one, but one might once the nulls were known. */
    public @Nullable Boolean contains(Key row) {
        if (row.hasNull() ? mightMatch(row, complete) : complete.contains(row)) {
            return row.hasNull() ? null : true;
        }
        return (!withNulls.isEmpty() && mightMatch(row, withNulls)) ? null : false;
    }

    private static boolean mightMatch(Key row, Set<Key> others) {
        @Nullable Object[] these = row.values();
        return others.stream()
                .map(Key::values)
                .anyMatch(those -> IntStream.range(0, these.length)
                        .allMatch(i -> these[i] == null || those[i] == null || Order.equal(these[i], those[i])));
    }
}
