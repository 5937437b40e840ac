package dev.ferry.consumer.api.spi;

import org.jspecify.annotations.Nullable;

/** Takes batches apart into rows. */
final class BatchRows implements Cursor {
    private final Batches.Pass pass;
    private final Batches.Reader reader;
    private final Vector[] vectors;
    private int count;
    private int next;

    BatchRows(Batches.Pass pass, Vector[] vectors) {
        this.pass = pass;
        this.reader = pass.reader(vectors);
        this.vectors = vectors;
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        if (next == count) {
            count = reader.read(Vector.rowsFor(vectors.length));
            next = 0;
        }
        if (count == 0) {
            return null;
        }
        @Nullable Object[] row = new Object[vectors.length];
        for (int i = 0; i < row.length; i++) {
            row[i] = vectors[i].get(next);
        }
        next++;
        return row;
    }

    @Override
    public void close() {
        pass.close();
    }
}
