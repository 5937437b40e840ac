package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.FerryException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes its input once, as far as any reader has come, and keeps the rows for the others. */
final class Spool implements Operator {
    private final Execution execution;
    private final RowStream input;
    private final List<@Nullable Object[]> rows = new ArrayList<>();
    private @Nullable FerryException failure;

    Spool(Execution execution, Operator input) {
        this.execution = execution;
        this.input = RowStream.concat(List.of(input), Operator::open);
    }

    @Override
    public RowStream open() {
        return new RowStream() {
            private int position;

            @Override
            public @Nullable Object @Nullable [] next() {
                execution.stopIfCancelled();
                return position < rows.size() || advance() ? rows.get(position++) : null;
            }
        };
    }

    private boolean advance() {
        // The reader that met the failure may have been tentative, and the input cannot go on after it.
        if (failure != null) {
            throw failure;
        }
        try {
            var row = input.next();
            return row != null && rows.add(row);
        } catch (FerryException e) {
            failure = e;
            throw e;
        }
    }
}
