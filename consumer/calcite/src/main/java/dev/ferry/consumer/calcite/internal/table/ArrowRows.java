package dev.ferry.consumer.calcite.internal.table;

import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.calcite.internal.value.RowSource;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.types.Schema;
import java.util.Arrays;

/** The rows of an Arrow table. */
public record ArrowRows(Input.Arrow input) implements RowSource {
    /** Arrow's formats do not say how many rows they hold. */
    private static final double GUESSED_ROWS = 100_000;

    @Override
    public double estimatedRows() {
        return GUESSED_ROWS;
    }

    @Override
    public RowStream scan(int[] columns) {
        Cursor rows = input.table()
                .rows(
                        input.label(),
                        new Schema(Arrays.stream(columns)
                                .mapToObj(input.schema()::field)
                                .toList()));
        return RowStream.reading(rows);
    }
}
