package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.OwnRel;
import dev.ferry.consumer.calcite.internal.value.Casting;
import dev.ferry.consumer.calcite.internal.value.Key;
import dev.ferry.consumer.calcite.internal.value.Order;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.internal.reshape.AsOfShape;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Keeps the right rows of each key in the order of their times, and searches them for each left row as it streams past. */
final class AsOfJoinOperator implements Operator {
    /** So many left rows are taken key by key, which keeps the rows that are searched in the processor's cache. */
    private static final int BATCH_ROWS = 1 << 19;

    private final Execution execution;
    private final Operator left;
    private final Operator right;
    private final int keys;
    private final Comparator<@Nullable Object> order;
    private final boolean inclusive;
    private final boolean descending;
    private final List<Output> outputs = new ArrayList<>();

    /** A value of the result, from a left row and the right rows that match it, of which the last is the nearest. */
    private interface Output {
        @Nullable
        Object of(@Nullable Object[] row, List<@Nullable Object[]> matches);
    }

    /** The right rows of one key, and their {@link #rank}s, among which a search need not follow a pointer. */
    private static final class Candidates {
        static final Candidates NONE = new Candidates(List.of(), new long[0]);

        final List<@Nullable Object[]> rows;
        final long[] ranks;

        Candidates(List<@Nullable Object[]> rows, long[] ranks) {
            this.rows = rows;
            this.ranks = ranks;
        }
    }

    AsOfJoinOperator(Compiler compiler, OwnRel node, AsOfShape shape, ImmutableBitSet wanted) {
        execution = compiler.execution();
        keys = shape.keys();
        descending = shape.comparison().symbol().startsWith("<");
        order = Order.of(descending, true);
        inclusive = shape.comparison().symbol().endsWith("=");
        int width = shape.union().schema().size();
        // The first columns are always read, so that they keep their places.
        ImmutableBitSet first = ImmutableBitSet.range(AsOfShape.FIRST_KEY + keys);
        ImmutableBitSet ofLeft = first.union(wanted.intersect(ImmutableBitSet.range(width)));
        ImmutableBitSet ofRight = first.union(ImmutableBitSet.of(wanted.asList().stream()
                .filter(column -> column > width)
                .map(column -> shape.taken().get(column - width - 1))
                .toList()));
        left = compiler.input(node, 0, ofLeft);
        right = compiler.input(node, 1, ofRight);
        for (int column : wanted) {
            if (column < width) {
                int position = ofLeft.indexOf(column);
                outputs.add((row, matches) -> row[position]);
            } else if (column == width) {
                outputs.add((row, matches) -> (long) matches.size());
            } else {
                int position = ofRight.indexOf(shape.taken().get(column - width - 1));
                outputs.add((row, matches) -> matches.isEmpty() ? null : matches.get(matches.size() - 1)[position]);
            }
        }
    }

    @Override
    public RowStream open() {
        Map<Key, Candidates> index = new HashMap<>();
        byKey(right.where(row -> row[AsOfShape.TIME] != null).open(), Long.MAX_VALUE)
                .forEach((key, rows) -> {
                    rows.sort(this::compare);
                    index.put(
                            key,
                            new Candidates(
                                    rows, rows.stream().mapToLong(this::rank).toArray()));
                });
        RowStream input = left.open();
        return new RowStream() {
            private Iterator<Map.Entry<Key, List<@Nullable Object[]>>> batch = Collections.emptyIterator();
            private Iterator<@Nullable Object[]> rows = Collections.emptyIterator();
            private Candidates candidates = Candidates.NONE;

            @Override
            public @Nullable Object @Nullable [] next() {
                if (!rows.hasNext()) {
                    batch = batch.hasNext()
                            ? batch
                            : byKey(input, BATCH_ROWS).entrySet().iterator();
                    if (!batch.hasNext()) {
                        return null;
                    }
                    var group = batch.next();
                    rows = group.getValue().iterator();
                    candidates = index.getOrDefault(group.getKey(), Candidates.NONE);
                }
                var row = rows.next();
                List<@Nullable Object[]> matches = matches(row, candidates);
                @Nullable Object[] result = new Object[outputs.size()];
                Arrays.setAll(result, i -> outputs.get(i).of(row, matches));
                return result;
            }
        };
    }

    private Map<Key, List<@Nullable Object[]>> byKey(RowStream rows, long most) {
        Map<Key, List<@Nullable Object[]>> groups = new HashMap<>();
        for (long count = 0; count < most; count++) {
            var row = rows.next();
            if (row == null) {
                break;
            }
            Key key = new Key(Arrays.copyOfRange(row, AsOfShape.FIRST_KEY, AsOfShape.FIRST_KEY + keys));
            groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(row);
        }
        return groups;
    }

    private int compare(@Nullable Object[] first, @Nullable Object[] second) {
        execution.stopIfCancelled();
        return order.compare(first[AsOfShape.TIME], second[AsOfShape.TIME]);
    }

    /** A number that never contradicts the order of the times. Those that it cannot tell apart are compared in full. */
    private long rank(@Nullable Object[] row) {
        Object time = row[AsOfShape.TIME];
        if (time == null) {
            return Long.MIN_VALUE;
        }
        long rank = 0;
        if (time instanceof Long || time instanceof Integer) {
            rank = ((Number) time).longValue();
        } else if (time instanceof LocalDate || time instanceof LocalDateTime || time instanceof Instant) {
            rank = Casting.local(time).toEpochSecond(ZoneOffset.UTC);
        }
        return descending ? ~rank : rank;
    }

    /** A null time sorts before all. */
    private List<@Nullable Object[]> matches(@Nullable Object[] row, Candidates candidates) {
        execution.stopIfCancelled();
        long rank = rank(row);
        int low = 0;
        int high = candidates.ranks.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int side = Long.compare(candidates.ranks[middle], rank);
            side = side != 0 ? side : compare(candidates.rows.get(middle), row);
            if (side < 0 || (inclusive && side == 0)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return candidates.rows.subList(0, low);
    }
}
