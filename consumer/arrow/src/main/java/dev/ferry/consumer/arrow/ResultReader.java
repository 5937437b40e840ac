package dev.ferry.consumer.arrow;

import dev.ferry.consumer.api.spi.ArrowCursor;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.OpenResult;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** A result in batches: the engine's own where it has them, and else made from its rows. */
final class ResultReader extends ArrowReader {
    private static final int MAX_BATCH_ROWS = 1 << 12;
    private static final int MAX_BATCH_VALUES = 1 << 17;
    private static final long MAX_BATCH_BYTES = 1 << 20;
    private static final ArrowType TICKS = new ArrowType.Int(Long.SIZE, true);

    private final OpenResult result;
    private @Nullable ArrowCursor batches;
    private @Nullable Cursor rows;

    ResultReader(OpenResult result, BufferAllocator allocator) {
        super(allocator);
        this.result = result;
    }

    @Override
    protected Schema readSchema() {
        return ArrowTypes.schema(result.schema());
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        VectorSchemaRoot root = getVectorSchemaRoot();
        root.clear();
        if (batches == null && rows == null) {
            batches = result.batches(allocator).orElse(null);
        }
        if (batches != null) {
            return adopt(batches.next(), root);
        }
        if (rows == null) {
            rows = result.rows();
        }
        return fill(rows, root);
    }

    /** Takes the buffers as they are, under the plan's names and types. */
    private boolean adopt(@Nullable VectorSchemaRoot batch, VectorSchemaRoot root) {
        if (batch == null) {
            return false;
        }
        if (!sameLayout(batch.getSchema().getFields(), root.getSchema().getFields())) {
            throw FerryException.internal("the engine gave " + batch.getSchema() + " for " + root.getSchema(), null);
        }
        loadRecordBatch(new VectorUnloader(batch).getRecordBatch());
        return true;
    }

    private static boolean sameLayout(List<Field> given, List<Field> wanted) {
        return given.size() == wanted.size()
                && IntStream.range(0, given.size()).allMatch(i -> sameLayout(given.get(i), wanted.get(i)));
    }

    private static boolean sameLayout(Field given, Field wanted) {
        boolean asTicks = wanted.getType() instanceof ArrowType.Timestamp
                && given.getType().equals(TICKS);
        return given.getDictionary() == null
                && (asTicks || given.getType().equals(wanted.getType()))
                && sameLayout(given.getChildren(), wanted.getChildren());
    }

    private boolean fill(Cursor pending, VectorSchemaRoot root) {
        int capacity =
                Math.min(MAX_BATCH_ROWS, 1 + MAX_BATCH_VALUES / (result.schema().size() + 1));
        List<VectorWriter> writers = new ArrayList<>();
        for (FieldVector vector : root.getFieldVectors()) {
            vector.setInitialCapacity(capacity);
            vector.allocateNew();
            writers.add(new VectorWriter(vector, result.schema().type(writers.size())));
        }
        int count = 0;
        for (long bytes = 0; count < capacity && bytes < MAX_BATCH_BYTES; count++) {
            var values = pending.next();
            if (values == null) {
                break;
            }
            for (int i = 0; i < writers.size(); i++) {
                bytes += writers.get(i).set(count, values[i]);
            }
        }
        root.setRowCount(count);
        return count > 0;
    }

    @Override
    public long bytesRead() {
        return 0;
    }

    @Override
    protected void closeReadSource() {
        result.close();
    }
}
