package dev.ferry.consumer.api;

import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.spi.ExportFormat;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.api.spi.Profile;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Schema;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A result that has been computed already. */
record HeldRows(Schema schema, Input input, EngineSession engine) implements Query {
    private static final String LABEL = "the result";
    private static final String REASON =
            "these rows did not come from one query, as happens when a plan changes tables";

    HeldRows(Schema schema, List<List<@Nullable Object>> rows, EngineSession engine) {
        this(schema, new Input.Rows(LABEL, schema, rows), engine);
    }

    /** Rows that may not fit in memory. */
    HeldRows(Schema schema, long count, Supplier<Cursor> rows, EngineSession engine) {
        this(schema, new Input.Streamed(LABEL, Batches.ofWholeRows((double) count, rows)), engine);
    }

    /** They must have been given as a list. */
    Input.Rows asInput() {
        return (Input.Rows) input;
    }

    List<List<@Nullable Object>> rows() {
        return asInput().rows();
    }

    Result asResult(OpenEngine owner) {
        return owner.result(schema, this, Plan.of(new Rel.VirtualTable(List.of(), schema)), Deadline.NONE);
    }

    @Override
    public Cursor open() {
        return input instanceof Input.Streamed streamed
                ? streamed.batches()
                        .rows(schema, IntStream.range(0, schema.size()).toArray())
                : asInput().open();
    }

    @Override
    public boolean export(Path file, ExportFormat format) {
        Rel.Read read = new Rel.Read(new Source.Table(List.of("result")), schema);
        return format == ExportFormat.PARQUET
                && engine.prepare(new Root(read), unused -> new Inputs.Found(input, schema))
                        .export(file, format);
    }

    @Override
    public Profile profile() {
        throw FerryException.unsupported(REASON);
    }

    @Override
    public String sql() {
        throw FerryException.unsupported(REASON);
    }

    @Override
    public void cancel() {}
}
