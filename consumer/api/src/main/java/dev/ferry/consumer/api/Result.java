package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.io.OutputFile;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.OpenResult;
import dev.ferry.consumer.api.spi.Profile;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Partitioning;
import dev.ferry.plans.types.Names;
import dev.ferry.plans.types.Schema;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one root of a plan. They are computed as they are asked for, and can be read or written once. A
 * failure on the way throws {@link FerryException}, and never ends the rows early.
 */
public final class Result implements Iterable<Row>, AutoCloseable {
    private final Schema schema;
    private final RunningQuery query;
    private final OpenEngine owner;

    Result(Schema schema, RunningQuery query, OpenEngine owner) {
        this.schema = schema;
        this.query = query;
        this.owner = owner;
    }

    public Schema schema() {
        return schema;
    }

    @Override
    public Iterator<Row> iterator() {
        Cursor rows = query.rows();
        Names names = new Names(schema.names());
        return new Iterator<>() {
            private @Nullable Object @Nullable [] ahead;

            @Override
            public boolean hasNext() {
                if (ahead == null) {
                    ahead = rows.next();
                }
                return ahead != null;
            }

            @Override
            public Row next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                Row row = new Row(schema, names, Objects.requireNonNull(ahead));
                ahead = null;
                return row;
            }
        };
    }

    /** For {@code Arrow.batches}: the rows as the engine has them. */
    public OpenResult unwrap() {
        return query;
    }

    /** All the rows, in memory. */
    public List<Row> toList() {
        List<Row> rows = new ArrayList<>();
        forEach(rows::add);
        return rows;
    }

    /** All the rows as records. Each component takes the column of its name, ignoring case and underscores if need be. */
    public <R extends Record> List<R> toList(Class<R> type) {
        try {
            Function<List<?>, R> make = RecordReader.of(type, schema);
            List<R> records = new ArrayList<>();
            forEach(row -> records.add(make.apply(row.values())));
            return records;
        } finally {
            close();
        }
    }

    /** Writes a file that appears whole or not at all, and that is never one of the session's inputs. */
    public void writeTo(Path file, Format format) {
        try (OutputFile output = stage(file, format)) {
            output.commit();
        }
    }

    /** Writes the file under another name, for the caller to commit together with others. */
    public OutputFile stage(Path file, Format format) {
        owner.checkIsNoInput(file);
        return writer(format).stage(file);
    }

    /**
     * Writes a folder with a subfolder such as {@code year=2024} for each partition. It changes wholly or not at all, and
     * may be one that the query reads.
     */
    public void writeTo(Path folder, Format format, Partitioning partitioning) {
        try (OutputFile output = stage(folder, format, partitioning)) {
            output.commit();
        }
    }

    OutputFile stage(Path folder, Format format, Partitioning partitioning) {
        query.checkUnused();
        return new PartitionedWriter(owner, folder, format, partitioning, schema).stage(query);
    }

    /** Writes to a stream, which stays open. A failure leaves there what was written before it. */
    public void writeTo(OutputStream out, Format format) {
        writer(format).write(out, false);
    }

    /** Writes for a terminal: a long table is shortened, and control characters are spelled as escapes. */
    public void show(OutputStream terminal, Format format) {
        writer(format).write(terminal, true);
    }

    /** Runs the query without keeping its rows, and gives the engine's top operator. */
    public Profile profile() {
        return query.finish(Query::profile);
    }

    /** SQL that gives these rows in the plain engine. Asking does not use the result up. */
    public String sql() {
        return query.call(Query::sql);
    }

    /** Uses the result up, and gives the engine's own object for it, such as a Spark {@code Dataset}. */
    public <T> T handOver(Class<T> type) {
        return query.finish(engine -> engine.handOver(type));
    }

    /** Stops the query from any thread. The thread that reads it gets {@code query failed}. */
    public void cancel() {

        query.cancel();
    }

    @Override
    public void close() {
        query.close();
    }

    ResultWriter writer(Format format) {
        query.checkUnused();
        return new ResultWriter(this, query, format);
    }
}
