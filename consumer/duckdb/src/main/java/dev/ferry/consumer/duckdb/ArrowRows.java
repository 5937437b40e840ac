package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.ArrowCursor;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;

/** A result through DuckDB's own Arrow export. This class loads only where Arrow is asked for. */
final class ArrowRows implements ArrowCursor {
    private static final int MAX_BATCH_ROWS = 1 << 15;
    private static final int MAX_BATCH_VALUES = 1 << 19;
    private static final Pattern WRAPPED = Pattern.compile("(?s).*?message=(.*)\\}");

    private final Runnable finish;
    private final Database.Lease lease;
    private final Statement statement;
    private final Cancellation cancellation;
    private final Function<SQLException, FerryException> failure;
    private final ArrowReader reader;

    ArrowRows(
            Runnable finish,
            Database.Lease lease,
            ResultSet result,
            org.apache.arrow.memory.BufferAllocator allocator,
            Cancellation cancellation,
            Function<SQLException, FerryException> failure)
            throws SQLException {
        this.finish = finish;
        this.lease = lease;
        this.statement = result.getStatement();
        this.cancellation = cancellation;
        this.failure = failure;
        int rows = Math.min(
                MAX_BATCH_ROWS, 1 + MAX_BATCH_VALUES / result.getMetaData().getColumnCount());
        reader = (ArrowReader) result.unwrap(DuckDBResultSet.class).arrowExportStream(allocator, rows);
    }

    /** DuckDB exports the other types in layouts of its own. */
    static boolean canExport(Schema schema) {
        return schema.size() > 0
                && !Type.struct(schema)
                        .contains(type -> type.kind().isInterval()
                                || type.is(Kind.TIME)
                                || type.is(Kind.UUID)
                                || type.is(Kind.FIXED_BINARY)
                                || (type.is(Kind.STRUCT) && type.children().isEmpty()));
    }

    static String select(String query, Schema schema) {
        return "SELECT "
                + Sql.join(
                        schema.size(),
                        i -> Nesting.replace(
                                        "c" + i,
                                        schema.type(i),
                                        type -> !type.kind().isNested(),
                                        ArrowRows::exported)
                                + " AS c" + i)
                + " FROM " + Sql.byPosition(query, "result", schema.size());
    }

    private static String exported(String value, Type type) {
        return switch (type.kind()) {
            case DATE ->
                "CASE WHEN isinf(" + value
                        + ") THEN error('the result has a value that date cannot hold: infinity') ELSE " + value
                        + " END";
            case TIMESTAMP, TIMESTAMP_TZ ->
                Moments.finiteTicks(value, type)
                        + (type.precision() == 0 ? " // 1000000" : type.precision() <= 3 ? " // 1000" : "");
            default -> Sql.cast(value, type);
        };
    }

    @Override
    public @Nullable VectorSchemaRoot next() {
        try {
            return cancellation.during(lease.connection(), this::load).orElse(null);
        } catch (SQLException e) {
            throw failure.apply(e);
        }
    }

    private Optional<VectorSchemaRoot> load() throws SQLException {
        try {
            return reader.loadNextBatch() ? Optional.of(reader.getVectorSchemaRoot()) : Optional.empty();
        } catch (IOException e) {
            throw new SQLException(
                    WRAPPED.matcher(String.valueOf(e.getMessage())).replaceFirst("$1"), e);
        }
    }

    @Override
    public void close() {
        try (lease;
                statement) {
            reader.close();
        } catch (SQLException | IOException e) {
            throw FerryException.internal("DuckDB's Arrow export did not close: " + e, e);
        } finally {
            finish.run();
        }
    }
}
