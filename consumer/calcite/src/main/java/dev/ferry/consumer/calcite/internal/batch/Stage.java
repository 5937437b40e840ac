package dev.ferry.consumer.calcite.internal.batch;

import dev.ferry.plans.FerryException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Work on batches that behaves as if it were done a row at a time. When a batch fails, its rows are tried one by one.
 * So the rows before the failing one are handed on, and the error is that of the first row to have one.
 */
public final class Stage implements BatchStream {
    private final BatchStream input;
    private final UnaryOperator<Batch> work;
    private final int mostRows;
    private Batch batch = Batch.EMPTY;
    private int done;
    private int step;

    /** Thrown by work whose values have grown too large, to be given fewer rows at a time. */
    public static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1L;
        private final int rows;

        /** So many rows fit, which is at least one and less than the work was given. */
        public TooLarge(int rows) {
            super(null, null, false, false);
            this.rows = rows;
        }
    }

    Stage(BatchStream input, UnaryOperator<Batch> work, int mostRows) {
        this.input = input;
        this.work = work;
        this.mostRows = mostRows;
        this.step = mostRows;
    }

    @Override
    public @Nullable Batch next() {
        if (done == batch.size()) {
            Batch following = input.next();
            if (following == null || following.isEmpty()) {
                return following;
            }
            batch = following;
            done = 0;
            step = Math.min(mostRows, 2 * step);
        }
        while (true) {
            int count = Math.min(step, batch.size() - done);
            try {
                Batch result = work.apply(batch.slice(done, done + count));
                done += count;
                return result;
            } catch (TooLarge e) {
                step = e.rows;
            } catch (FerryException e) {
                if (count == 1) {
                    throw e;
                }
                step = 1;
            }
        }
    }

    @Override
    public void close() {
        input.close();
        batch = Batch.EMPTY;
        done = 0;
    }
}
