package dev.ferry.consumer.api.internal.io;

import dev.ferry.consumer.api.spi.Cursor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A stable sort in bounded memory: it leaves sorted runs on disk, and merges them. The first row asked for starts it. */
public final class SortedRows implements Cursor {
    /** Each open run has a file and buffers. */
    private static final int RUNS_PER_MERGE = 64;

    private final Comparator<@Nullable Object[]> order;
    private final long bytesHeld;
    private final List<Cursor> readers = new ArrayList<>();
    private @Nullable Supplier<@Nullable Object @Nullable []> input;
    private Supplier<@Nullable Object @Nullable []> output = () -> null;
    private @Nullable Scratch scratch;
    private int files;

    /** The next row of a run. */
    private static final class Head {
        private final int run;
        private @Nullable Object[] row;

        Head(int run, @Nullable Object[] row) {
            this.run = run;
            this.row = row;
        }
    }

    public SortedRows(Supplier<@Nullable Object @Nullable []> input, Comparator<@Nullable Object[]> order) {
        this(input, order, RowBuffer.USUAL_BYTES);
    }

    public SortedRows(
            Supplier<@Nullable Object @Nullable []> input, Comparator<@Nullable Object[]> order, long bytesHeld) {
        this.input = input;
        this.order = order;
        this.bytesHeld = Math.max(1, bytesHeld);
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        var unread = input;
        if (unread != null) {
            input = null;
            output = sort(unread);
        }
        return output.get();
    }

    private Supplier<@Nullable Object @Nullable []> sort(Supplier<@Nullable Object @Nullable []> rows) {
        List<RowFile> runs = new ArrayList<>();
        List<@Nullable Object[]> held = new ArrayList<>();
        while (RowBuffer.fill(held, rows, bytesHeld)) {
            held.sort(order);
            runs.add(spill(Cursor.of(held.iterator())::next));
            held.clear();
        }
        held.sort(order);
        while (runs.size() > RUNS_PER_MERGE) {
            runs = fewer(runs);
        }
        return merge(runs, held);
    }

    private List<RowFile> fewer(List<RowFile> runs) {
        List<RowFile> merged = new ArrayList<>();
        for (int start = 0; start < runs.size(); start += RUNS_PER_MERGE) {
            List<RowFile> some = runs.subList(start, Math.min(runs.size(), start + RUNS_PER_MERGE));
            merged.add(spill(merge(some, List.of())));
            closeReaders();
            some.forEach(run -> run.path().toFile().delete());
        }
        return merged;
    }

    private RowFile spill(Supplier<@Nullable Object @Nullable []> rows) {
        if (scratch == null) {
            scratch = Scratch.temporary();
        }
        return RowFile.write(scratch.folder().resolve("run" + files++), rows);
    }

    private Supplier<@Nullable Object @Nullable []> merge(List<RowFile> runs, List<@Nullable Object[]> last) {
        runs.forEach(run -> readers.add(run.open()));
        readers.add(Cursor.of(last.iterator()));
        PriorityQueue<Head> heads = new PriorityQueue<>((left, right) -> {
            int byRow = order.compare(left.row, right.row);
            return byRow != 0 ? byRow : Integer.compare(left.run, right.run);
        });
        for (int run = 0; run < readers.size(); run++) {
            var row = readers.get(run).next();
            if (row != null) {
                heads.add(new Head(run, row));
            }
        }
        return () -> {
            Head least = heads.poll();
            if (least == null) {
                return null;
            }
            var row = least.row;
            var following = readers.get(least.run).next();
            if (following != null) {
                least.row = following;
                heads.add(least);
            }
            return row;
        };
    }

    private void closeReaders() {
        readers.forEach(Cursor::close);
        readers.clear();
    }

    @Override
    public void close() {
        input = null;
        output = () -> null;
        closeReaders();
        if (scratch != null) {
            scratch.close();
        }
    }
}
