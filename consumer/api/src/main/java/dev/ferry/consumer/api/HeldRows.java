package dev.ferry.consumer.api;

import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.spi.ExportFormat;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.api.spi.Profile;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Schema;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result that has been computed already. */
record HeldRows(Schema schema, List<List<@Nullable Object>> rows, EngineSession engine) implements Query {
    private static final String REASON =
            "these rows did not come from one query, as happens when a plan changes tables";

    Input.Rows asInput() {
        return new Input.Rows("the result", schema, rows);
    }

    @Override
    public Cursor open() {
        return asInput().open();
    }

    @Override
    public boolean export(Path file, ExportFormat format) {
        Rel.Read read = new Rel.Read(new Source.Table(List.of("result")), schema);
        return format == ExportFormat.PARQUET
                && engine.prepare(new Root(read), unused -> new Inputs.Found(asInput(), schema))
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
