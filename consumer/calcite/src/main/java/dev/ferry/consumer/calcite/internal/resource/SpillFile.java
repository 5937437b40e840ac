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
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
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
            ByteBuffer bytes = encode(batch);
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
            return decode(bytes.flip().order(ByteOrder.nativeOrder()));
        } catch (IOException | ClassNotFoundException e) {
            execution.stopIfCancelled();
            throw new FerryException(
                    ErrorKind.QUERY_FAILED, "cannot read " + LABEL + ": " + Reasons.of(e, "they are damaged"), e);
        }
    }

    /** The packed columns come first, since an object stream is slow to start and a join reads many small batches. */
    private static ByteBuffer encode(Batch batch) throws IOException {
        int size = batch.size();
        byte[] objects = objects(batch);
        int packed = (int) IntStream.range(0, batch.width())
                .filter(i -> batch.column(i).packing() != null)
                .count();
        ByteBuffer out = ByteBuffer.allocate(
                        2 * Integer.BYTES + batch.width() + packed * (size * (Long.BYTES + 1) + 1) + objects.length)
                .order(ByteOrder.nativeOrder());
        out.putInt(size).putInt(batch.width());
        for (int i = 0; i < batch.width(); i++) {
            Column column = batch.column(i);
            Packing packing = column.packing();
            out.put((byte) (packing == null ? OBJECTS : packing.number()));
            if (packing != null) {
                out.asLongBuffer().put(column.numbers(), 0, size);
                boolean[] nulls = column.nulls();
                out.position(out.position() + size * Long.BYTES).put((byte) (nulls == null ? 0 : 1));
                for (int row = 0; nulls != null && row < size; row++) {
                    out.put((byte) (nulls[row] ? 1 : 0));
                }
            }
        }
        return out.put(objects).flip();
    }

    private static byte[] objects(Batch batch) throws IOException {
        List<Column> columns = IntStream.range(0, batch.width())
                .mapToObj(batch::column)
                .filter(column -> column.packing() == null)
                .toList();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        if (!columns.isEmpty()) {
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                for (Column column : columns) {
                    for (int row = 0; row < batch.size(); row++) {
                        RowFile.writeValue(out, column.get(row));
                    }
                }
            }
        }
        return bytes.toByteArray();
    }

    private static Batch decode(ByteBuffer in) throws IOException, ClassNotFoundException {
        int size = in.getInt();
        Column[] columns = new Column[in.getInt()];
        List<@Nullable Object[]> unread = new ArrayList<>();
        for (int i = 0; i < columns.length; i++) {
            int packing = in.get();
            if (packing == OBJECTS) {
                @Nullable Object[] values = new Object[size];
                unread.add(values);
                columns[i] = new Column(values);
            } else {
                columns[i] = packed(in, Packing.numbered(packing), size);
            }
        }
        if (!unread.isEmpty()) {
            try (ObjectInputStream objects = new ObjectInputStream(
                    new ByteArrayInputStream(in.array(), in.arrayOffset() + in.position(), in.remaining()))) {
                for (@Nullable Object[] values : unread) {
                    for (int row = 0; row < size; row++) {
                        values[row] = RowFile.readValue(objects);
                    }
                }
            }
        }
        return Batch.of(size, columns);
    }

    private static Column packed(ByteBuffer in, Packing packing, int size) {
        long[] numbers = new long[size];
        in.asLongBuffer().get(numbers);
        boolean[] nulls = in.position(in.position() + size * Long.BYTES).get() == 0 ? null : new boolean[size];
        for (int row = 0; nulls != null && row < size; row++) {
            nulls[row] = in.get() != 0;
        }
        return new Column(packing, numbers, nulls);
    }

    @Override
    public void close() {
        release.run();
    }
}
