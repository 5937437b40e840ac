package dev.ferry.consumer.arrow;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.spi.ArrowTable;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.Reasons;
import java.io.IOException;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;

/** Arrow batches out of a result, and into a session. Arrow needs {@code --add-opens=java.base/java.nio=ALL-UNNAMED}. */
public final class Arrow {
    private Arrow() {}

    /** The result's rows. A failure throws {@link FerryException}, and closing the reader closes the result. */
    public static ArrowReader batches(Result result, BufferAllocator allocator) {
        return new ResultReader(result.unwrap(), allocator);
    }

    /** A copy of one batch, for {@code SessionBuilder.table(name, arrowTable)}. */
    public static ArrowTable table(VectorSchemaRoot batch) {
        return copy(batch, new DictionaryProvider.MapDictionaryProvider(), ArrowStreamWriter::writeBatch);
    }

    /** A copy of the batches that the reader has left. The reader stays the caller's to close. */
    public static ArrowTable table(ArrowReader reader) {
        try {
            return copy(reader.getVectorSchemaRoot(), reader, writer -> {
                while (reader.loadNextBatch()) {
                    writer.writeBatch();
                }
            });
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** A table that is not copied: each read of it asks for a new reader, and closes it. */
    public static ArrowTable table(Function<BufferAllocator, ArrowReader> readers) {
        return new ReaderTable(readers);
    }

    private interface Batches {
        void writeTo(ArrowStreamWriter writer) throws IOException;
    }

    private static ArrowTable copy(VectorSchemaRoot root, DictionaryProvider dictionaries, Batches batches) {
        ByteString.Output bytes = ByteString.newOutput();
        try (ArrowStreamWriter writer = new ArrowStreamWriter(root, dictionaries, bytes)) {
            batches.writeTo(writer);
        } catch (IOException e) {
            throw unreadable(e);
        }
        ByteString copy = bytes.toByteString();
        return table(allocator -> new ArrowStreamReader(copy.newInput(), allocator));
    }

    private static FerryException unreadable(IOException e) {
        return new FerryException(
                ErrorKind.QUERY_FAILED, "cannot read the Arrow batches: " + Reasons.of(e, "they are damaged"), e);
    }
}
