package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.function.WindowPosition;
import dev.ferry.consumer.calcite.internal.store.RowOrder;
import dev.ferry.consumer.calcite.internal.value.Order;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.SortKey;
import dev.ferry.plans.model.WindowFrame;
import dev.ferry.plans.model.WindowFrame.Bound;
import dev.ferry.plans.model.WindowFrame.Side;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One partition in its window's order, with a current row. Rows hold the window's operands first. */
final class WindowPartition implements WindowPosition {
    private final Expr.Window window;
    private final List<@Nullable Object[]> rows;
    private final int firstKey;
    private final int[] groupOf;
    private final int[] groupStart;
    private int row;

    /** The rows are in order. */
    WindowPartition(Expr.Window window, List<@Nullable Object[]> rows) {
        this.window = window;
        this.rows = rows;
        firstKey = window.call().arguments().size() + window.partition().size();
        Comparator<@Nullable Object[]> order =
                RowOrder.of(firstKey, window.order()).comparator();
        groupOf = new int[rows.size()];
        groupStart = new int[rows.size() + 1];
        int group = 0;
        for (int i = 0; i < rows.size(); i++) {
            group += i > 0 && order.compare(rows.get(i - 1), rows.get(i)) != 0 ? 1 : 0;
            groupOf[i] = group;
            groupStart[group + 1] = i + 1;
        }
    }

    WindowPartition at(int index) {
        row = index;
        return this;
    }

    @Nullable
    Object[] arguments(int index) {
        return Arrays.copyOf(rows.get(index), window.call().arguments().size());
    }

    @Override
    public int row() {
        return row;
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public int peersStart() {
        return groupStart[groupOf[row]];
    }

    @Override
    public int peersEnd() {
        return groupStart[groupOf[row] + 1];
    }

    @Override
    public int peerGroup() {
        return groupOf[row];
    }

    @Override
    public @Nullable Object argument(int index, int of) {
        return rows.get(of)[index];
    }

    @Override
    public int frameStart() {
        return edge(window.frame().lower(), false);
    }

    @Override
    public int frameEnd() {
        return edge(window.frame().upper(), true);
    }

    private int edge(Bound bound, boolean upper) {
        if (bound.side() == Side.UNBOUNDED) {
            return upper ? size() : 0;
        }
        boolean byRows = window.frame().unit() == WindowFrame.Unit.ROWS;
        int current = byRows ? row + (upper ? 1 : 0) : upper ? peersEnd() : peersStart();
        if (bound.side() == Side.CURRENT_ROW) {
            return current;
        }
        Object offset = RangeOffsets.checked(rows.get(row)[
                firstKey
                        + window.order().size()
                        + (upper && window.frame().lower().offset() != null ? 1 : 0)]);
        boolean following = bound.side() == Side.FOLLOWING;
        if (byRows) {
            long distance = Math.min((Long) offset, size() + 1L);
            return (int) Math.max(0, Math.min(size(), current + (following ? distance : -distance)));
        }
        Object key = rows.get(row)[firstKey];
        return key == null ? current : search(key, offset, following, upper);
    }

    /** The first row that sorts after the bound's value, or at it for a lower bound. */
    private int search(Object key, Object offset, boolean following, boolean upper) {
        SortKey sort = window.order().get(0);
        Object target = RangeOffsets.moved(key, offset, following != sort.descending());
        Comparator<@Nullable Object> order = Order.of(sort.descending(), sort.nullsFirst());
        int low = 0;
        int high = size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            Object other = rows.get(middle)[firstKey];
            int side = order.compare(other == null ? null : RangeOffsets.widened(other), target);
            if (side < 0 || (upper && side == 0)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
