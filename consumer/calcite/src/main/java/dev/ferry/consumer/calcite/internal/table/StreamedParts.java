package dev.ferry.consumer.calcite.internal.table;

import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.Vector;
import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Packing;
import dev.ferry.consumer.calcite.internal.batch.Parts;
import dev.ferry.consumer.calcite.internal.batch.Picks;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.types.Schema;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The batches that Java code gives. Each run of a text file is a part. */
final class StreamedParts implements Parts {
    private final Batches.Runs runs;
    private final Schema schema;
    private final int[] wanted;

    private StreamedParts(Batches.Runs runs, Schema schema, int[] wanted) {
        this.runs = runs;
        this.schema = schema;
        this.wanted = wanted;
    }

    static Parts of(Batches batches, Schema schema, int[] wanted) {
        return batches.runs(wanted)
                .<Parts>map(runs -> new StreamedParts(runs, schema, wanted))
                .orElseGet(
                        () -> Parts.serial(() -> BatchStream.ofRows(RowStream.reading(batches.rows(schema, wanted)))));
    }

    @Override
    public @Nullable BatchStream next(boolean early) {
        Vector[] vectors = Vector.of(schema, wanted);
        Batches.Reader reader = runs.next(vectors);
        if (reader == null) {
            return null;
        }
        return () -> {
            int size = reader.read(Vector.rowsFor(vectors.length));
            return size == 0
                    ? null
                    : new Batch(
                            size,
                            vectors.length,
                            (column, rows) -> copy(vectors[column], rows == null ? Picks.range(0, size) : rows));
        };
    }

    private static Column copy(Vector vector, int[] rows) {
        if (vector.storage() != Vector.Storage.NUMBER) {
            return Column.of(rows.length, i -> rows[i] < 0 ? null : vector.get(rows[i]));
        }
        int[] present = rows.clone();
        for (int i = 0; i < rows.length; i++) {
            present[i] = rows[i] < 0 || vector.isNull(rows[i]) ? -1 : rows[i];
        }
        return new Column(Objects.requireNonNull(Packing.of(vector.type())), vector.numbers(), null).take(present);
    }

    @Override
    public void close() {
        runs.close();
    }
}
