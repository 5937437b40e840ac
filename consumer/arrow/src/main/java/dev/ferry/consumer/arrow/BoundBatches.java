package dev.ferry.consumer.arrow;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.ValueText;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.Reasons;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** One pass over a table's batches, with the columns and types that a read wants. */
final class BoundBatches implements AutoCloseable {
    private final String label;
    private final Function<BufferAllocator, ArrowReader> source;
    private final boolean mayLackFields;
    private final Schema wanted;
    private final List<FieldVector> vectors = new ArrayList<>();
    private final List<Type> types = new ArrayList<>();
    private List<VectorValues.Column> columns = List.of();
    private @Nullable ArrowReader reader;
    private boolean opened;

    BoundBatches(String label, Function<BufferAllocator, ArrowReader> source, Schema wanted, boolean mayLackFields) {
        this.label = label;
        this.source = source;
        this.wanted = wanted;
        this.mayLackFields = mayLackFields;
    }

    /** Arrow reports damaged bytes with exceptions of every kind. */
    static FerryException unreadable(String label, Exception e) {
        return e instanceof FerryException known
                ? known
                : new FerryException(
                        ErrorKind.QUERY_FAILED,
                        label + " is not whole and valid Arrow data: " + Reasons.of(e, "it is damaged"),
                        e);
    }

    /** Moves to the next batch that has rows, and gives their number, or 0 at the end. */
    int next() {
        try {
            while (reader != null || !opened) {
                ArrowReader current = reader != null ? reader : open();
                if (!current.loadNextBatch()) {
                    close();
                } else if (current.getVectorSchemaRoot().getRowCount() > 0) {
                    columns = vectors.stream()
                            .map(vector -> VectorValues.of(vector, current))
                            .toList();
                    return current.getVectorSchemaRoot().getRowCount();
                }
            }
            return 0;
        } catch (IOException | RuntimeException e) {
            throw unreadable(label, e);
        }
    }

    private ArrowReader open() throws IOException {
        opened = true;
        ArrowReader started = source.apply(ArrowMemory.ROOT);
        reader = started;
        VectorSchemaRoot root = started.getVectorSchemaRoot();
        for (int position : Columns.bind(
                label,
                wanted.names(),
                root.getFieldVectors().stream().map(FieldVector::getName).toList())) {
            FieldVector vector = root.getVector(position);
            Type type = SourceTypes.of(vector.getField(), started);
            Field column = wanted.field(types.size());
            if (!Conversions.possible(type, column.type())) {
                throw Columns.badType(label, column, type.label());
            }
            vectors.add(vector);
            types.add(type);
        }
        return started;
    }

    @Nullable
    Object value(int row, int column) {
        Object value;
        try {
            value = columns.get(column).get(row);
        } catch (RuntimeException e) {
            throw unreadable(label, e);
        }
        try {
            return Conversions.convert(value, types.get(column), wanted.type(column), mayLackFields);
        } catch (IllegalArgumentException e) {
            throw Columns.badValue(
                    label,
                    wanted.field(column),
                    types.get(column).label(),
                    ValueText.of(Objects.requireNonNull(value), types.get(column)));
        }
    }

    @Override
    public void close() {
        ArrowReader open = reader;
        reader = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
            throw unreadable(label, e);
        }
    }
}
