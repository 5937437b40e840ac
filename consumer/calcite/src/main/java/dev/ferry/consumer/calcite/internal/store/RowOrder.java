package dev.ferry.consumer.calcite.internal.store;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Packing;
import dev.ferry.consumer.calcite.internal.batch.Picks;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.value.Order;
import dev.ferry.plans.model.SortKey;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An order of rows, by the {@link Order} of some of their columns. */
public record RowOrder(List<RowOrder.By> keys) {
    private static final int DIGIT_BITS = 8;
    private static final int FEW_ROWS = 48;

    public record By(int column, boolean descending, boolean nullsFirst) {}

    /** By the columns from one to before another, ascending. */
    public static RowOrder ascending(int from, int to) {
        return new RowOrder(IntStream.range(from, to)
                .mapToObj(column -> new By(column, false, false))
                .toList());
    }

    /** By columns that hold the keys' values, from a position on. */
    public static RowOrder of(int first, List<SortKey> keys) {
        return new RowOrder(IntStream.range(0, keys.size())
                .mapToObj(i ->
                        new By(first + i, keys.get(i).descending(), keys.get(i).nullsFirst()))
                .toList());
    }

    public RowOrder then(RowOrder other) {
        return new RowOrder(Stream.concat(keys.stream(), other.keys.stream()).toList());
    }

    /** The same order, of rows that are arrays. */
    public Comparator<@Nullable Object[]> comparator() {
        return Order.ofRows(
                keys.stream().mapToInt(By::column).toArray(),
                keys.stream()
                        .map(key -> Order.of(key.descending(), key.nullsFirst()))
                        .toList());
    }

    int compare(Batch left, int leftRow, Batch right, int rightRow) {
        for (int i = 0; i < keys.size(); i++) {
            By key = keys.get(i);
            int order = compare(key, left.column(key.column()), leftRow, right.column(key.column()), rightRow);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    private static int compare(By key, Column left, int leftRow, Column right, int rightRow) {
        int order = left.compare(leftRow, right, rightRow);
        boolean reversed = (left.isNull(leftRow) || right.isNull(rightRow)) ? key.nullsFirst() : key.descending();
        return reversed ? -order : order;
    }

    /** The batch's rows in this order. Equal ones stay as they are. */
    int[] sort(Batch batch, Execution execution) {
        int[] rows = Picks.range(0, batch.size());
        sort(batch, rows, 0, rows.length, 0, execution);
        return rows;
    }

    /** Sorts by one key, and then each run of ties by the next. So packed values are never compared one by one. */
    private void sort(Batch batch, int[] rows, int from, int to, int level, Execution execution) {
        if (to - from < 2 || level == keys.size()) {
            return;
        }
        By key = keys.get(level);
        Column column = batch.column(key.column());
        Packing packing = column.packing();
        if (to - from <= FEW_ROWS) {
            insert(key, column, rows, from, to);
        } else if (packing == null) {
            sortObjects(key, column, rows, from, to, execution);
        } else {
            sortPacked(key, column, packing, rows, from, to, execution);
        }
        for (int start = from, end = from + 1; level + 1 < keys.size() && end <= to; end++) {
            if (end == to || !column.equal(rows[start], column, rows[end])) {
                sort(batch, rows, start, end, level + 1, execution);
                start = end;
            }
        }
    }

    private static void insert(By key, Column column, int[] rows, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            int row = rows[i];
            int at = i;
            for (; at > from && compare(key, column, rows[at - 1], column, row) > 0; at--) {
                rows[at] = rows[at - 1];
            }
            rows[at] = row;
        }
    }

    private static void sortObjects(By key, Column column, int[] rows, int from, int to, Execution execution) {
        Integer[] boxed = Arrays.stream(rows, from, to).boxed().toArray(Integer[]::new);
        Arrays.sort(boxed, (left, right) -> {
            execution.stopIfCancelled();
            return compare(key, column, left, column, right);
        });
        for (int i = from; i < to; i++) {
            rows[i] = boxed[i - from];
        }
    }

    private static void sortPacked(
            By key, Column column, Packing packing, int[] rows, int from, int to, Execution execution) {
        int[] given = Arrays.copyOfRange(rows, from, to);
        int[] nulls = column.nulls() == null
                ? new int[0]
                : Arrays.stream(given).filter(column::isNull).toArray();
        int[] others = nulls.length == 0
                ? given
                : Arrays.stream(given).filter(row -> !column.isNull(row)).toArray();
        long[] ranks = new long[others.length];
        for (int i = 0; i < others.length; i++) {
            long rank = packing.rank(column.numbers()[others[i]]);
            ranks[i] = key.descending() ? ~rank : rank;
        }
        int[] sorted = byRadix(ranks, others, execution);
        System.arraycopy(nulls, 0, rows, key.nullsFirst() ? from : from + sorted.length, nulls.length);
        System.arraycopy(sorted, 0, rows, key.nullsFirst() ? from + nulls.length : from, sorted.length);
    }

    /** From the last digit to the first, of just those in which the ranks differ. It uses up both arrays. */
    private static int[] byRadix(long[] givenRanks, int[] givenRows, Execution execution) {
        long[] ranks = givenRanks;
        int[] rows = givenRows;
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        boolean inOrder = true;
        for (long rank : ranks) {
            inOrder &= rank >= greatest;
            least = Math.min(least, rank);
            greatest = Math.max(greatest, rank);
        }
        if (inOrder) {
            return rows;
        }
        long[] spareRanks = new long[ranks.length];
        int[] spareRows = new int[rows.length];
        int mask = (1 << DIGIT_BITS) - 1;
        for (int shift = 0; shift < Long.SIZE - Long.numberOfLeadingZeros(greatest - least); shift += DIGIT_BITS) {
            execution.stopIfCancelled();
            int[] starts = new int[mask + 2];
            for (long rank : ranks) {
                starts[((int) ((rank - least) >>> shift) & mask) + 1]++;
            }
            for (int digit = 0; digit < mask; digit++) {
                starts[digit + 1] += starts[digit];
            }
            for (int i = 0; i < ranks.length; i++) {
                int at = starts[(int) ((ranks[i] - least) >>> shift) & mask]++;
                spareRanks[at] = ranks[i];
                spareRows[at] = rows[i];
            }
            long[] usedRanks = ranks;
            int[] usedRows = rows;
            ranks = spareRanks;
            rows = spareRows;
            spareRanks = usedRanks;
            spareRows = usedRows;
        }
        return rows;
    }
}
