package dev.ferry.consumer.calcite.internal.resource;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.io.RowFile;
import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Packing;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.Reasons;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Batches on disk, in the query's private folder. One thread writes, and any may read. It is made at the first write. */
public final class SpillFile implements AutoCloseable {
    private static final int OBJECTS = -1;
    private static final String LABEL = "spilled rows";

    private final Execution execution;
    private @Nullable FileChannel channel;
    private Runnable release = () -> {};
    private long length;

    /** Where one batch is. */
    public record Extent(long start, int length) {}

    public SpillFile(Execution execution) {
        this.execution = execution;
    }

    public Extent write(Batch batch) {
        execution.stopIfCancelled();
        try {
            FileChannel file = channel == null ? create() : channel;
            ByteBuffer bytes = ByteBuffer.wrap(encode(batch));
            while (bytes.hasRemaining()) {
                file.write(bytes, length + bytes.position());
            }
            Extent extent = new Extent(length, bytes.limit());
            length += extent.length();
            execution.addSpilled(extent.length());
            return extent;
        } catch (IOException e) {
            execution.stopIfCancelled();
            throw IoErrors.writing(LABEL + " to the folder for temporary files", e);
        }
    }

    private FileChannel create() throws IOException {
        Path path = execution.newSpillPath();
        FileChannel file = FileChannel.open(
                path,
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        channel = file;
        release = execution.own(() -> {
            try {
                file.close();
            } catch (IOException e) {
                throw IoErrors.writing(path, e);
            }
        });
        return file;
    }

    public Batch read(Extent extent) {
        execution.stopIfCancelled();
        ByteBuffer bytes = ByteBuffer.allocate(extent.length());
        try {
            while (bytes.hasRemaining()) {
                if (Objects.requireNonNull(channel).read(bytes, extent.start() + bytes.position()) < 0) {
                    throw new EOFException("their file is cut short");
                }
            }
            return decode(bytes.array());
        } catch (IOException | ClassNotFoundException e) {
            execution.stopIfCancelled();
            throw new FerryException(
                    ErrorKind.QUERY_FAILED, "cannot read " + LABEL + ": " + Reasons.of(e, "they are damaged"), e);
        }
    }

    private static byte[] encode(Batch batch) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeInt(batch.size());
            out.writeInt(batch.width());
            for (int i = 0; i < batch.width(); i++) {
                write(out, batch.column(i), batch.size());
            }
        }
        return bytes.toByteArray();
    }

    private static void write(ObjectOutputStream out, Column column, int size) throws IOException {
        Packing packing = column.packing();
        out.writeByte(packing == null ? OBJECTS : packing.number());
        if (packing == null) {
            for (int row = 0; row < size; row++) {
                RowFile.writeValue(out, column.get(row));
            }
            return;
        }
        ByteBuffer numbers = ByteBuffer.allocate(size * Long.BYTES).order(ByteOrder.nativeOrder());
        numbers.asLongBuffer().put(column.numbers(), 0, size);
        out.write(numbers.array());
        boolean[] nulls = column.nulls();
        out.writeBoolean(nulls != null);
        for (int row = 0; nulls != null && row < size; row++) {
            out.writeBoolean(nulls[row]);
        }
    }

    private static Batch decode(byte[] bytes) throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            int size = in.readInt();
            Column[] columns = new Column[in.readInt()];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = read(in, size);
            }
            return Batch.of(size, columns);
        }
    }

    private static Column read(ObjectInputStream in, int size) throws IOException, ClassNotFoundException {
        int packing = in.readByte();
        if (packing == OBJECTS) {
            @Nullable Object[] values = new Object[size];
            for (int row = 0; row < size; row++) {
                values[row] = RowFile.readValue(in);
            }
            return new Column(values);
        }
        byte[] bytes = new byte[size * Long.BYTES];
        in.readFully(bytes);
        long[] numbers = new long[size];
        ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asLongBuffer().get(numbers);
        boolean[] nulls = in.readBoolean() ? new boolean[size] : null;
        for (int row = 0; nulls != null && row < size; row++) {
            nulls[row] = in.readBoolean();
        }
        return new Column(Packing.numbered(packing), numbers, nulls);
    }

    @Override
    public void close() {
        release.run();
    }
}
