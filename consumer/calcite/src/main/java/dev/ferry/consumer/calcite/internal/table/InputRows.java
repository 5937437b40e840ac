package dev.ferry.consumer.calcite.internal.table;

import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.calcite.internal.batch.BatchSource;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Parts;
import dev.ferry.consumer.calcite.internal.parquet.ParquetScan;
import dev.ferry.consumer.calcite.internal.value.RowSource;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The kinds of input, as sources of batches. */
public final class InputRows {
    private final Schema columns;
    private final Supplier<Condition> condition;
    private final BiFunction<Input.Stored, Schema, RowSource> stored;

    private InputRows(
            Schema columns, Supplier<Condition> condition, BiFunction<Input.Stored, Schema, RowSource> stored) {
        this.columns = columns;
        this.condition = condition;
        this.stored = stored;
    }

    /** Rows that fail the condition may be left out. The function gives the rows of a stored table. */
    public static BatchSource of(
            Inputs.Found found, Supplier<Condition> condition, BiFunction<Input.Stored, Schema, RowSource> stored) {
        BatchSource used = new InputRows(found.columns(), condition, stored).inTurn(found.input());
        return new BatchSource(used::estimatedRows, columns -> {
            int[] slots = Arrays.stream(columns).map(found::slot).toArray();
            int[] read = Arrays.stream(slots).filter(slot -> slot >= 0).toArray();
            Parts parts = used.scan(read);
            if (read.length == slots.length) {
                return parts;
            }
            int[] places = new int[slots.length];
            for (int i = 0, next = 0; i < slots.length; i++) {
                places[i] = slots[i] < 0 ? read.length : next++;
            }
            return parts.map(part -> part.map(
                    batch -> batch.with(Column.constant(null, batch.size())).select(places)));
        });
    }

    /** Parquet files that follow each other are one source, so that threads can read them side by side. */
    private BatchSource inTurn(Input whole) {
        List<BatchSource> sources = new ArrayList<>();
        List<ParquetScan> files = new ArrayList<>();
        for (Input input : leaves(whole).toList()) {
            if (input instanceof Input.Parquet parquet) {

                parquet.files().forEach(file -> files.add(new ParquetScan(parquet, file, columns)));
            } else {
                moveFiles(files, sources);
                sources.add(other(input));
            }
        }
        moveFiles(files, sources);
        return sources.size() == 1
                ? sources.get(0)
                : new BatchSource(
                        () -> sources.stream()
                                .mapToDouble(BatchSource::estimatedRows)
                                .sum(),
                        wanted -> Parts.concat(sources, source -> source.scan(wanted)));
    }

    private static Stream<Input> leaves(Input input) {
        return input instanceof Input.Parts parts
                ? parts.parts().stream().flatMap(InputRows::leaves)
                : Stream.of(input);
    }

    private void moveFiles(List<ParquetScan> pending, List<BatchSource> sources) {
        List<ParquetScan> files = List.copyOf(pending);
        pending.clear();
        if (!files.isEmpty()) {
            sources.add(new BatchSource(
                    () -> (double) files.stream().mapToLong(ParquetScan::rows).sum(), wanted -> {
                        Condition filters = condition.get();
                        return Parts.of(files.stream()
                                .flatMap(file -> file.parts(wanted, filters).stream())
                                .iterator());
                    }));
        }
    }

    private BatchSource other(Input input) {
        if (input instanceof Input.Streamed streamed) {
            return new BatchSource(
                    streamed.batches()::estimatedRows, wanted -> StreamedParts.of(streamed.batches(), columns, wanted));
        }
        if (input instanceof Input.Stored table) {
            return BatchSource.of(stored.apply(table, columns));
        }
        if (input instanceof Input.Rows rows) {
            return BatchSource.of(RowSource.of(rows.rows()));
        }
        throw FerryException.unsupported("the calcite engine runs no SQL, so it has none to show; use --engine duckdb");
    }
}
