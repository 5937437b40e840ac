package dev.ferry.consumer.calcite;

import dev.ferry.consumer.api.code.UserCode;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.spi.EngineSettings;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.consumer.calcite.internal.algebra.Lowering;
import dev.ferry.consumer.calcite.internal.table.ArrowRows;
import dev.ferry.consumer.calcite.internal.table.FileTable;
import dev.ferry.consumer.calcite.internal.table.SchemaTables;
import dev.ferry.consumer.calcite.internal.value.RowSource;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.types.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Translates plans. It holds nothing but the caller's schema, so queries can run side by side. */
final class CalciteSession implements EngineSession {
    private final @Nullable SchemaTables attached;

    private final UserCode code;

    private CalciteSession(@Nullable SchemaTables attached, UserCode code) {
        this.code = code;
        this.attached = attached;
    }

    static EngineSession open(EngineSettings settings) {
        if (settings.database() != null) {
            throw FerryException.usage("the calcite engine cannot open the database " + settings.database()
                    + "; use --engine duckdb, or give the tables as files");
        }
        if (settings.memoryLimit() != null) {
            throw FerryException.usage(
                    "the calcite engine's memory is the Java heap; limit that with JAVA_OPTS=-Xmx2g");
        }
        Object attachment = settings.attachment();
        return new CalciteSession(attachment == null ? null : SchemaTables.of(attachment), settings.code());
    }

    @Override
    public List<List<String>> storedTables() {
        return attached == null ? List.of() : attached.names();
    }

    @Override
    public Schema schema(Input input) {
        if (input instanceof Input.FileSet files) {
            return FileTable.schema(files);
        }
        return input instanceof Input.Rows rows
                ? rows.schema()
                : Objects.requireNonNull(attached).schema((Input.Stored) input);
    }

    @Override
    public Query prepare(Root root, Inputs inputs) {
        Map<Rel.Read, RowSource> sources = new HashMap<>();
        Lowering lowering = new Lowering(
                read -> sources.computeIfAbsent(read, key -> source(inputs.of(read), read.schema())), code);
        return new CalciteQuery(lowering.lower(root.input()), root.schema());
    }

    private RowSource source(Input input, Schema wanted) {
        if (input instanceof Input.Arrow arrow) {
            return new ArrowRows(arrow);
        }
        if (input instanceof Input.FileSet files) {
            return new FileTable(files, wanted);
        }
        if (input instanceof Input.Stored stored) {
            return Objects.requireNonNull(attached).source(stored, wanted);
        }
        if (input instanceof Input.Rows rows) {
            return RowSource.of(rows.rows());
        }
        throw FerryException.unsupported("the calcite engine runs no SQL, so it has none to show; use --engine duckdb");
    }

    @Override
    public void close() {
        if (attached != null) {
            attached.close();
        }
    }
}
