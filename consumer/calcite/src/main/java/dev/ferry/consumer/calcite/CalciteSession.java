package dev.ferry.consumer.calcite;

import dev.ferry.consumer.api.spi.Attachment;
import dev.ferry.consumer.api.spi.BoundCode;
import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.consumer.api.spi.DetachedQuery;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.spi.EngineSettings;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.consumer.calcite.internal.algebra.Lowering;
import dev.ferry.consumer.calcite.internal.batch.BatchSource;
import dev.ferry.consumer.calcite.internal.resource.Resources;
import dev.ferry.consumer.calcite.internal.table.InputRows;
import dev.ferry.consumer.calcite.internal.table.SchemaTables;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.types.Schema;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Translates plans. Its queries can run side by side, and share its memory limit. */
final class CalciteSession implements EngineSession {
    private final @Nullable SchemaTables attached;

    private final BoundCode code;
    private final Resources resources;

    private CalciteSession(@Nullable SchemaTables attached, BoundCode code, Resources resources) {
        this.code = code;
        this.resources = resources;
        this.attached = attached;
    }

    static EngineSession open(EngineSettings settings) {
        if (settings.database() != null) {
            throw FerryException.usage("the calcite engine cannot open the database " + settings.database()
                    + "; use --engine duckdb, or give the tables as files");
        }

        Attachment attachment = settings.attachment();
        return new CalciteSession(
                attachment == null ? null : SchemaTables.of(attachment),
                settings.code(),
                new Resources(settings.threads(), settings.memoryLimit()));
    }

    @Override
    public List<List<String>> storedTables() {
        return attached == null ? List.of() : attached.names();
    }

    @Override
    public Schema schema(Input.Stored table) {
        return Objects.requireNonNull(attached).schema(table);
    }

    @Override
    public Optional<Linked> linked(List<String> storedTable) {
        return Objects.requireNonNull(attached).linked(storedTable);
    }

    @Override
    public Query prepare(Root root, Inputs inputs) {
        IdentityHashMap<Rel.Read, BatchSource> sources = new IdentityHashMap<>();
        Lowering lowering = new Lowering(read -> sources.computeIfAbsent(read, key -> source(read, inputs)), code);
        return new DetachedQuery(new CalciteQuery(lowering.lowerRoot(root.input()), root.schema(), resources));
    }

    private BatchSource source(Rel.Read read, Inputs inputs) {
        // Any of the query's threads may be the first to scan.
        Supplier<Condition> condition = () -> {
            synchronized (inputs) {
                return inputs.condition(read);
            }
        };
        return InputRows.of(
                inputs.of(read),
                condition,
                (table, wanted) -> Objects.requireNonNull(attached).source(table, wanted, condition));
    }

    @Override
    public void close() {
        if (attached != null) {
            attached.close();
        }
    }
}
