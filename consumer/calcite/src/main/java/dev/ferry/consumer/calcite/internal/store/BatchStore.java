package dev.ferry.consumer.calcite.internal.store;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.resource.Hold;
import dev.ferry.consumer.calcite.internal.resource.SpillFile;
import java.util.ArrayList;
import java.util.List;

/** Batches in the order in which they came. Those that memory has no room for are on disk. */
public final class BatchStore implements AutoCloseable {
    private final Hold hold;
    private final SpillFile file;
    private final List<Batch> held = new ArrayList<>();
    private final List<SpillFile.Extent> spilled = new ArrayList<>();
    private long bytes;

    public BatchStore(Execution execution) {
        hold = execution.hold();
        file = new SpillFile(execution);
    }

    public void add(Batch batch) {
        if (spilled.isEmpty() && hold.fits(bytes)) {
            held.add(batch.loaded());
            bytes += batch.bytes();
        } else {
            spilled.add(file.write(batch));
        }
    }

    public int size() {
        return held.size() + spilled.size();
    }

    public Batch get(int index) {
        return index < held.size() ? held.get(index) : file.read(spilled.get(index - held.size()));
    }

    public BatchStream open() {
        return BatchStream.numbered(size(), 1, index -> get(index[0]));
    }

    @Override
    public void close() {
        hold.close();
        file.close();
    }
}
