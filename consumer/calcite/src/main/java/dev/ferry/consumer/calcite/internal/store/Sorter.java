package dev.ferry.consumer.calcite.internal.store;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Picks;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.resource.Hold;
import dev.ferry.consumer.calcite.internal.resource.SpillFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stable sort. Past the memory limit it leaves sorted runs on disk, and merges them. Groups and joins spill through it. */
public final class Sorter implements AutoCloseable {
    private static final int RUNS_PER_MERGE = 32;
    private static final int SORTING_BYTES_PER_ROW = 16;
    private static final int MOST_ROWS = 1 << 29;

    private final Execution execution;
    private final RowOrder order;
    private final long wanted;
    private final boolean withTies;
    private final Hold hold;
    private final List<Batch> held = new ArrayList<>();
    private List<List<SpillFile.Extent>> runs = new ArrayList<>();
    private SpillFile file;
    private int rows;
    private long bytes;
    private long rowsAfterTrim;

    /** Its last row is the last that was wanted at the latest trim. No row after that can be wanted. */
    private Batch cutoff = Batch.EMPTY;

    public Sorter(Execution execution, RowOrder order) {
        this(execution, order, Long.MAX_VALUE, false);
    }

    /** Keeps only so many first rows, of which there is at least one, and perhaps those that tie with the last. */
    public Sorter(Execution execution, RowOrder order, long wanted, boolean withTies) {
        this.execution = execution;
        this.order = order;
        this.wanted = wanted;
        this.withTies = withTies;
        hold = execution.hold();
        file = new SpillFile(execution);
        rowsAfterTrim = wanted;
    }

    public BatchStream sort(BatchStream input) {
        input.drain(this::add);
        return sorted();
    }

    void add(Batch batch) {
        keep(
                cutoff.isEmpty()
                        ? batch
                        : batch.keep(Picks.where(
                                batch.size(), row -> order.compare(batch, row, cutoff, cutoff.size() - 1) <= 0)));
        if (rows / 2 > Math.max(rowsAfterTrim, Batch.MAX_ROWS / 2)) {
            takeHeld().drain(this::keep);
            cutoff = held.get(held.size() - 1);
            rowsAfterTrim = rows;
        }
        if (!hold.fits(bytes) || rows > MOST_ROWS) {
            spill();
        }
    }

    private void keep(Batch batch) {
        if (!batch.isEmpty()) {
            held.add(batch.loaded());
            rows += batch.size();
            bytes += batch.bytes() + (long) SORTING_BYTES_PER_ROW * batch.size();
        }
    }

    private BatchStream takeHeld() {
        int step = (int) Math.max(1, Math.min(Batch.MAX_ROWS, (long) Batch.FULL_BYTES * rows / (bytes + 1)));
        Batch all = Batch.concat(held);
        held.clear();
        rows = 0;
        bytes = 0;
        int[] sorted = order.sort(all, execution);
        return first(BatchStream.numbered(sorted.length, step, places -> all.take(Picks.of(sorted, places))));
    }

    private void spill() {
        runs.add(write(takeHeld()));
        hold.close();
    }

    private List<SpillFile.Extent> write(BatchStream sorted) {
        List<SpillFile.Extent> run = new ArrayList<>();
        sorted.drain(batch -> run.add(file.write(batch)));
        return run;
    }

    /** Closing the rows closes the sorter. */
    BatchStream sorted() {
        if (runs.isEmpty()) {
            return takeHeld().closing(this::close);
        }
        spill();
        while (runs.size() > RUNS_PER_MERGE) {
            try (SpillFile before = file) {
                List<List<SpillFile.Extent>> many = runs;
                file = new SpillFile(execution);
                runs = new ArrayList<>();
                for (int i = 0; i < many.size(); i += RUNS_PER_MERGE) {
                    runs.add(write(merge(before, many.subList(i, Math.min(many.size(), i + RUNS_PER_MERGE)))));
                }
            }
        }
        return merge(file, runs).closing(this::close);
    }

    private BatchStream merge(SpillFile from, List<List<SpillFile.Extent>> some) {
        return first(new Merge(
                order,
                some.stream()
                        .map(run -> BatchStream.numbered(run.size(), 1, index -> from.read(run.get(index[0]))))
                        .toList()));
    }

    /** Cuts sorted rows off after those that are wanted. */
    private BatchStream first(BatchStream sorted) {
        return new BatchStream() {
            private long left = wanted;
            private Batch last = Batch.EMPTY;
            private boolean ended;

            @Override
            public @Nullable Batch next() {
                Batch batch = ended ? null : sorted.next();
                if (batch == null) {
                    return null;
                }
                int end = (int) Math.min(left, batch.size());
                left -= end;
                if (withTies && left == 0 && end > 0) {
                    last = batch.slice(end - 1, end).loaded();
                }
                while (withTies && end < batch.size() && order.compare(batch, end, last, 0) == 0) {
                    end++;
                }
                ended = end < batch.size();
                return batch.slice(0, end);
            }
        };
    }

    @Override
    public void close() {
        held.clear();
        hold.close();
        file.close();
    }
}
