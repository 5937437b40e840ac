package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.api.internal.io.RowFile;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A stable sort that holds a bounded number of values: it leaves sorted runs on disk, and merges them. */
final class SpillingSort implements RowStream {
    /** An eighth of the heap, at about 64 bytes for a value. */
    private static final long VALUES_HELD = Math.min(Runtime.getRuntime().maxMemory() / 8 / 64, 4_000_000);

    /** The next row of a run. */
    private static final class Head {
        private final @Nullable Object[] row;
        private final int run;

        Head(@Nullable Object[] row, int run) {
            this.row = row;
            this.run = run;
        }
    }

    private final List<RowStream> runs = new ArrayList<>();
    private final List<Cursor> readers = new ArrayList<>();
    private final PriorityQueue<Head> heads;
    private final Comparator<@Nullable Object[]> order;
    private final long valuesHeld;
    private @Nullable RowStream input;
    private @Nullable Scratch scratch;

    SpillingSort(RowStream input, Comparator<@Nullable Object[]> order) {
        this(input, order, VALUES_HELD);
    }

    SpillingSort(RowStream input, Comparator<@Nullable Object[]> order, long valuesHeld) {
        this.input = input;
        this.order = order;
        this.valuesHeld = valuesHeld;
        this.heads = new PriorityQueue<>(
                Comparator.comparing((Head head) -> head.row, order).thenComparingInt(head -> head.run));
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        RowStream unread = input;
        input = null;
        if (unread != null) {
            sortRuns(unread);
        }
        Head least = heads.poll();
        if (least == null) {
            return null;
        }
        advance(least.run);
        return least.row;
    }

    private void sortRuns(RowStream rows) {
        List<@Nullable Object[]> held = new ArrayList<>();
        for (var row = rows.next(); row != null; row = rows.next()) {
            held.add(row);
            if (held.size() * (row.length + 1L) >= valuesHeld) {
                spill(held);
                held.clear();
            }
        }
        held.sort(order);
        runs.add(RowStream.of(held.iterator()));
        IntStream.range(0, runs.size()).forEach(this::advance);
    }

    private void spill(List<@Nullable Object[]> held) {
        held.sort(order);
        if (scratch == null) {
            scratch = Scratch.temporary();
        }
        Cursor reader = RowFile.write(
                        scratch.folder().resolve("run" + runs.size()), RowStream.of(held.iterator())::next)
                .open();
        readers.add(reader);
        runs.add(reader::next);
    }

    private void advance(int run) {
        var row = runs.get(run).next();
        if (row != null) {
            heads.add(new Head(row, run));
        }
    }

    @Override
    public void close() {
        readers.forEach(Cursor::close);
        runs.clear();
        heads.clear();
        if (scratch != null) {
            scratch.close();
        }
    }
}
