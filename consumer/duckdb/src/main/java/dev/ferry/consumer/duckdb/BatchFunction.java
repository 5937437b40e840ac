package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.Vector;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Schema;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBTableFunctionState;
import org.jspecify.annotations.Nullable;

/** The table function through which DuckDB's threads take batches from Java. Its argument is a ticket. */
final class BatchFunction
        implements DuckDBTableFunction<BatchFunction.Source, BatchFunction.Shared, BatchFunction.Own> {
    static final String NAME = "ferry_rows";
    private static final int MAX_THREADS = 4096;

    private final LongFunction<Source> sources;

    /** The batches are asked for only when the query runs. Failures are told, since DuckDB keeps only their text. */
    record Source(String label, Schema schema, Supplier<Batches> batches, UnaryOperator<FerryException> failures) {
        /** The columns are named after their table, as a profile says nothing else of this function. */
        String table() {
            return label.replaceAll("(?s)^table | \\(.*", "").replaceAll("\\W", "_");
        }

        List<String> columns() {
            String table = table();
            Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            List<String> columns = new ArrayList<>();
            for (String name : schema.names()) {
                String column = table + "." + name.replaceAll("\\W", "_");
                columns.add(taken.add(column) ? column : column + "#" + columns.size());
            }
            return columns;
        }

        <T> T noting(Supplier<T> work) {
            try {
                return work.get();
            } catch (FerryException e) {
                throw failures.apply(e);
            } catch (OutOfMemoryError e) {
                throw failures.apply(FerryException.queryFailed(
                        "out of memory: the Java heap cannot hold a batch of rows; give Java more with -Xmx"));
            }
        }
    }

    /**
     * One pass.
     *
     * @param outputs for each of the columns, the vector of DuckDB's that takes it
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Shared(Batches.Pass pass, int[] columns, int[] outputs) implements DuckDBTableFunctionState {
        @Override
        public void close() {
            pass.close();
        }
    }

    /** One thread's part in it. */
    static final class Own {
        private Batches.@Nullable Reader reader;
        private Vector[] vectors = {};
        private final VectorCopier copier = new VectorCopier();
    }

    BatchFunction(LongFunction<Source> sources) {
        this.sources = sources;
    }

    void register(Connection connection) throws SQLException {
        try (DuckDBTableFunctionBuilder builder = DuckDBFunctions.tableFunction()) {
            builder.withName(NAME)
                    .withParameter(DuckDBColumnType.BIGINT)
                    .withProjectionPushdown()
                    .withFunction(this)
                    .register(connection);
        }
    }

    @Override
    public Source bind(DuckDBTableFunctionBindInfo info) throws SQLException {
        Source source = sources.apply(info.getParameter(0).getLong());
        // It comes first, which is the one that DuckDB asks for when it only counts rows.
        info.addResultColumn(source.table() + ".*", DuckDBColumnType.BOOLEAN);
        List<String> columns = source.columns();
        for (int i = 0; i < source.schema().size(); i++) {
            try (DuckDBLogicalType type = Vectors.logical(source.schema().type(i))) {
                info.addResultColumn(columns.get(i), type);
            }
        }
        info.setCardinality((long) source.batches().get().estimatedRows(), false);
        return source;
    }

    @Override
    public Shared init(DuckDBTableFunctionInitInfo info) {
        Source source = info.getBindData();
        int[] outputs = IntStream.range(0, (int) info.getColumnCount())
                .filter(i -> info.getColumnIndex(i) > 0)
                .toArray();
        int[] columns = Arrays.stream(outputs)
                .map(i -> (int) info.getColumnIndex(i) - 1)
                .toArray();
        Batches.Pass pass = source.noting(() -> source.batches().get().open(columns));
        // Where the order of the rows counts, DuckDB uses one thread all the same.
        info.setMaxThreads(pass.isParallel() ? MAX_THREADS : 1);
        return new Shared(pass, columns, outputs);
    }

    @Override
    public Own localInit(DuckDBTableFunctionInitInfo info) {
        return new Own();
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter output) {
        Source source = info.getBindData();
        Shared shared = info.getInitData();
        Own own = info.getLocalInitData();
        return source.noting(() -> {
            if (own.reader == null) {
                own.vectors = Vector.of(source.schema(), shared.columns());
                own.reader = shared.pass().reader(own.vectors);
            }
            int rows = own.reader.read((int) Math.min(output.capacity(), Vector.rowsFor(own.vectors.length)));
            for (int i = 0; i < own.vectors.length && rows > 0; i++) {
                own.copier.copy(own.vectors[i], rows, output.vector(shared.outputs()[i]));
            }
            return rows;
        });
    }
}
