package dev.ferry.consumer.calcite.internal.table;

import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.calcite.internal.parquet.ParquetRows;
import dev.ferry.consumer.calcite.internal.value.RowSource;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The kinds of input, as sources of rows. */
public final class InputRows {
    private InputRows() {}

    /** The function gives the rows of a stored table. */
    public static RowSource of(Inputs.Found found, BiFunction<Input.Stored, Schema, RowSource> stored) {
        RowSource used = of(found.input(), found.columns(), stored);
        return new Source(used::estimatedRows, columns -> {
            int[] slots = Arrays.stream(columns).map(found::slot).toArray();
            RowStream rows =
                    used.scan(Arrays.stream(slots).filter(slot -> slot >= 0).toArray());
            return Arrays.stream(slots).allMatch(slot -> slot >= 0) ? rows : withNulls(rows, slots);
        });
    }

    private record Source(DoubleSupplier size, Function<int[], RowStream> open) implements RowSource {
        @Override
        public double estimatedRows() {
            return size.getAsDouble();
        }

        @Override
        public RowStream scan(int[] columns) {
            return open.apply(columns);
        }
    }

    private static RowSource of(Input input, Schema wanted, BiFunction<Input.Stored, Schema, RowSource> stored) {
        if (input instanceof Input.Parts parts) {
            return inTurn(
                    parts.parts().stream().map(part -> of(part, wanted, stored)).toList());
        }
        if (input instanceof Input.Streamed streamed) {
            Batches batches = streamed.batches();
            return new Source(batches::estimatedRows, columns -> RowStream.reading(batches.rows(wanted, columns)));
        }
        if (input instanceof Input.Parquet parquet) {
            return inTurn(parquet.files().stream()
                    .<RowSource>map(file -> new ParquetRows(parquet, file, wanted))
                    .toList());
        }
        if (input instanceof Input.Stored table) {
            return stored.apply(table, wanted);
        }
        if (input instanceof Input.Rows rows) {
            return RowSource.of(rows.rows());
        }
        throw FerryException.unsupported("the calcite engine runs no SQL, so it has none to show; use --engine duckdb");
    }

    private static RowSource inTurn(List<RowSource> parts) {
        return new Source(
                () -> parts.stream().mapToDouble(RowSource::estimatedRows).sum(),
                columns -> RowStream.concat(parts, part -> part.scan(columns)));
    }

    private static RowStream withNulls(RowStream rows, int[] slots) {
        return new RowStream() {
            @Override
            public @Nullable Object @Nullable [] next() {
                var row = rows.next();
                if (row == null) {
                    return null;
                }
                @Nullable Object[] wide = new Object[slots.length];
                for (int i = 0, next = 0; i < slots.length; i++) {
                    wide[i] = slots[i] < 0 ? null : row[next++];
                }
                return wide;
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }
}
