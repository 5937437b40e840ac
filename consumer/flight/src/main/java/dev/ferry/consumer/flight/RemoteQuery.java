package dev.ferry.consumer.flight;

import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.spi.ArrowCursor;
import dev.ferry.consumer.api.spi.ArrowTable;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.ExportFormat;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.consumer.arrow.Arrow;
import dev.ferry.consumer.arrow.ArrowMemory;
import dev.ferry.consumer.arrow.ArrowTypes;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** One root's rows, from a server. Only the server's word that they are whole ends them; a lost connection throws. */
final class RemoteQuery implements Query, ArrowCursor {
    private static final String TABLE = "result";

    private final RemoteSession server;
    private final Ticket ticket;
    private final Schema schema;

    /** The result's names may repeat. */
    private final Schema byPosition;

    private @Nullable FlightStream stream;
    private boolean cancelled;

    RemoteQuery(RemoteSession server, Ticket ticket, Schema schema) {
        this.server = server;
        this.ticket = ticket;
        this.schema = schema;
        byPosition = Schema.of(
                IntStream.range(0, schema.size()).mapToObj(i -> "c" + i).toList(), schema.types());
    }

    @Override
    public Cursor open() {
        return asTable().rows("the server's result", byPosition, false);
    }

    @Override
    public Optional<ArrowCursor> openArrow(BufferAllocator allocator) {
        return allocator.getRoot().equals(ArrowMemory.ROOT) ? Optional.of(this) : Optional.empty();
    }

    /** The server writes no files, so the default engine here writes Parquet. */
    @Override
    public boolean export(Path file, ExportFormat format) {
        if (format != ExportFormat.PARQUET) {
            return false;
        }
        try (Session writer = Session.builder().table(TABLE, asTable()).open()) {
            writer.run(Plan.of(new Root(new Rel.Read(new Source.Table(List.of(TABLE)), byPosition), schema)))
                    .writeTo(file, Format.PARQUET);
            return true;
        } finally {
            close();
        }
    }

    @Override
    public @Nullable VectorSchemaRoot next() {
        FlightStream batches = stream();
        if (!server.call(batches::next)) {
            return null;
        }
        if (!batches.getSchema().equals(ArrowTypes.schema(schema))) {
            throw FerryException.unsupported("the server reads the plan's result as " + batches.getSchema()
                    + ", and this Ferry as " + schema + "; use the same version on both");
        }
        return batches.getRoot();
    }

    private synchronized FlightStream stream() {
        if (cancelled) {
            throw FerryException.queryFailed("the query was cancelled");
        }
        if (stream == null) {
            stream = server.stream(ticket);
        }
        return stream;
    }

    @Override
    public synchronized void cancel() {
        cancelled = true;
        if (stream != null) {
            stream.cancel("cancelled", null);
        }
    }

    @Override
    public synchronized void close() {
        cancelled = true;
        FlightStream open = stream;
        stream = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (Exception e) {
            throw FerryException.internal("the stream from the server did not close: " + e, e);
        }
    }

    private ArrowTable asTable() {
        return Arrow.table(allocator -> new ArrowReader(allocator) {
            @Override
            protected org.apache.arrow.vector.types.pojo.Schema readSchema() {
                return ArrowTypes.schema(byPosition);
            }

            @Override
            public boolean loadNextBatch() throws IOException {
                prepareLoadNextBatch();
                VectorSchemaRoot batch = next();
                if (batch != null) {
                    loadRecordBatch(new VectorUnloader(batch).getRecordBatch());
                }
                return batch != null;
            }

            @Override
            public long bytesRead() {
                return 0;
            }

            @Override
            protected void closeReadSource() {
                RemoteQuery.this.close();
            }
        });
    }
}
