package dev.ferry.consumer.calcite.internal.store;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Packing;
import dev.ferry.consumer.calcite.internal.batch.Picks;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.resource.Hold;
import org.jspecify.annotations.Nullable;

/** Adds a column to each row, which tells whether it is the first with its key. Rows stream while the keys fit memory. */
public final class Firsts implements BatchStream {
    private final Execution execution;
    private final BatchStream input;
    private final int[] key;
    private final Hold hold;
    private KeyTable seen;
    private boolean hasRoom = true;
    private @Nullable BatchStream rest;

    /** The key is these columns. */
    public Firsts(Execution execution, BatchStream input, int[] key) {
        this.execution = execution;
        this.input = input;
        this.key = key;
        hold = execution.hold();
        seen = new KeyTable(key.length);
    }

    /** The rows, of so many columns, without those that repeat an earlier one. */
    public static BatchStream distinct(Execution execution, BatchStream input, int width) {
        return new Firsts(execution, input, Picks.range(0, width))
                .map(rows -> rows.keep(rows.last().trueRows(rows.size())).leading(width));
    }

    @Override
    public @Nullable Batch next() {
        if (rest != null) {
            return rest.next();
        }
        Batch batch = input.next();
        if (batch == null || batch.isEmpty()) {
            return batch;
        }
        if (!hasRoom) {
            rest = overflow(batch);
            return Batch.EMPTY;
        }
        long[] marks = new long[batch.size()];
        for (int row : seen.addNew(batch.select(key))) {
            marks[row] = 1;
        }
        hasRoom = seen.hasRoom(hold, 0);
        return batch.with(new Column(Packing.BOOLEAN, marks, null));
    }

    /** A row is first if its key is new to the table, and to its piece of the overflow. */
    private BatchStream overflow(Batch first) {
        int width = first.width();
        Overflow overflow = new Overflow(execution, width + 1);
        BatchStream.of(first).then(() -> input).drain(batch -> {
            Batch keys = batch.select(key);
            int[] numbers = seen.number(keys, false);
            overflow.add(batch.with(Column.of(batch.size(), row -> numbers[row] < 0)), keys.hashes());
        });
        seen = new KeyTable(0);
        hold.close();
        return overflow.finish(width + 1, piece -> {
            KeyTable ofPiece = new KeyTable(key.length);
            return piece.map(batch -> {
                long[] marks = new long[batch.size()];
                for (int row : ofPiece.addNew(batch.select(key))) {
                    marks[row] = batch.column(width).numbers()[row];
                }
                return batch.leading(width).with(new Column(Packing.BOOLEAN, marks, null), batch.last());
            });
        });
    }

    @Override
    public void close() {
        input.close();
        hold.close();
        if (rest != null) {
            rest.close();
        }
    }
}
