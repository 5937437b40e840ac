package dev.ferry.consumer.api.internal.validate;

import dev.ferry.consumer.api.internal.io.KeptRows;
import dev.ferry.consumer.api.internal.io.SortedRows;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows that each of two results has beyond the other, taken as multisets. Both are sorted, and read side by side. */
final class Unmatched {
    static final int EXAMPLES = 5;

    /** How far ahead a row looks for its partner among rows that differ only in floats. */
    private static final int REACH = 1000;

    final Side first = new Side();
    final Side second = new Side();

    /** The number of one result's rows, and the first of them. */
    static final class Side {
        final List<@Nullable Object[]> examples = new ArrayList<>();
        long count;

        private void add(@Nullable Object[] row) {
            if (count++ < EXAMPLES) {
                examples.add(row);
            }
        }
    }

    Unmatched(KeptRows ours, KeptRows theirs, Schema schema) {
        Comparator<@Nullable Object[]> exact = by(schema, false, RowOrder::exactly);
        Comparator<@Nullable Object[]> order = exact.thenComparing(by(schema, true, RowOrder::byFloats));
        try (Cursor ourRows = ours.open();
                Cursor theirRows = theirs.open();
                Cursor left = new SortedRows(ourRows::next, order);
                Cursor right = new SortedRows(theirRows::next, order)) {
            boolean floats = Type.struct(schema).contains(type -> type.kind().isFloat());
            pair(left, right, exact, floats ? REACH : 1);
        }
    }

    private static Comparator<@Nullable Object[]> by(
            Schema schema, boolean floats, Comparator<@Nullable Object> values) {
        int[] columns = IntStream.range(0, schema.size())
                .filter(i -> schema.type(i).contains(type -> type.kind().isFloat()) == floats)
                .toArray();
        return (left, right) -> {
            int order = 0;
            for (int i = 0; order == 0 && i < columns.length; i++) {
                order = values.compare(left[columns[i]], right[columns[i]]);
            }
            return order;
        };
    }

    boolean isEmpty() {
        return first.count == 0 && second.count == 0;
    }

    /** Floats that differ in their last digits can sort differently, so partners are near each other but not in step. */
    private void pair(Cursor left, Cursor right, Comparator<@Nullable Object[]> exact, int reach) {
        Deque<@Nullable Object[]> candidates = new ArrayDeque<>();
        var ahead = right.next();
        for (var row = left.next(); row != null; row = left.next()) {
            if (!candidates.isEmpty() && exact.compare(candidates.getFirst(), row) < 0) {
                candidates.forEach(second::add);
                candidates.clear();
            }
            for (; ahead != null && candidates.size() < reach; ahead = right.next()) {
                int order = exact.compare(ahead, row);
                if (order > 0) {
                    break;
                }
                if (order < 0) {
                    second.add(ahead);
                } else {
                    candidates.add(ahead);
                }
            }
            if (!takePartner(row, candidates)) {
                first.add(row);
            }
        }
        candidates.forEach(second::add);
        for (; ahead != null; ahead = right.next()) {
            second.add(ahead);
        }
    }

    private static boolean takePartner(@Nullable Object[] row, Deque<@Nullable Object[]> candidates) {
        for (Iterator<@Nullable Object[]> next = candidates.iterator(); next.hasNext(); ) {
            if (Tolerance.sameRow(row, next.next())) {
                next.remove();
                return true;
            }
        }
        return false;
    }
}
