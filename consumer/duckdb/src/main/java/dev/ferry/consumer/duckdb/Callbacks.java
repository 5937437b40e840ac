package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.BoundFunction;
import dev.ferry.consumer.sql.Scan;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.UserFunctions;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * Lets one query call into Java. DuckDB cannot drop a function, so a database gets only stubs, one for each list of
 * types. Their first argument is a ticket, which leads to a query's code for as long as that query runs.
 */
final class Callbacks implements AutoCloseable {

    private static final AtomicLong TICKETS = new AtomicLong();
    private static final Map<Long, Object> RUNNING = new ConcurrentHashMap<>();

    private final Map<Long, Object> own = new HashMap<>();
    private final Map<String, Database.JavaFunction> stubs = new HashMap<>();

    /** DuckDB keeps only the text of an exception. */
    private final AtomicReference<@Nullable FerryException> failure = new AtomicReference<>();

    /** The start of a call, up to where its arguments follow. */
    String function(Expr.Call call, BoundFunction code) {
        List<Type> types = Stream.concat(Stream.of(call.type()), UserFunctions.passed(call).stream())
                .map(Vectors::ofUserCode)
                .toList();
        String name = "ferry_call_"
                + UUID.nameUUIDFromBytes(types.toString().getBytes(StandardCharsets.UTF_8))
                        .toString()
                        .replace("-", "");
        stubs.put(name, connection -> registerFunction(connection, name, types));
        return name + "(" + ticket(new Scalar(call, code));
    }

    /** Batches that are asked for only when the query runs, perhaps more than once. */
    Scan scan(String label, Schema schema, Supplier<Batches> batches) {
        stubs.put(
                BatchFunction.NAME, new BatchFunction(ticket -> running(ticket, BatchFunction.Source.class))::register);
        schema.types().forEach(Sql::type);
        BatchFunction.Source source = new BatchFunction.Source(label, schema, batches, this::noted);
        List<String> names = source.columns();
        List<Scan.Column> columns = IntStream.range(0, schema.size())
                .mapToObj(i -> new Scan.Column(names.get(i), value -> Vectors.fromCarrier(value, schema.type(i))))
                .toList();
        return new Scan(BatchFunction.NAME + "(" + ticket(source) + ")", columns);
    }

    /** The start of a call that asks whether so many bytes fit, up to where they follow. */
    String fits(ValueMemory memory) {
        stubs.put(
                ValueMemory.FUNCTION,
                connection -> ValueMemory.register(connection, ticket -> running(ticket, ValueMemory.class)));
        return ValueMemory.FUNCTION + "(" + ticket(memory);
    }

    private String ticket(Object target) {
        long ticket = TICKETS.incrementAndGet();
        own.put(ticket, target);
        return "CAST(" + ticket + " AS BIGINT)";
    }

    void start(Database database) {
        database.register(stubs);
        RUNNING.putAll(own);
    }

    boolean isEmpty() {
        return own.isEmpty();
    }

    boolean hasFailed() {
        return failure.get() != null;
    }

    /** What the Java side threw, if that is why the query failed. */
    FerryException cause(FerryException reported) {
        return Objects.requireNonNullElse(failure.get(), reported);
    }

    @Override
    public void close() {
        own.forEach((ticket, target) -> {
            RUNNING.remove(ticket);
            if (target instanceof ValueMemory memory) {
                memory.release();
            }
        });
    }

    private static <T> T running(long ticket, Class<T> kind) {
        return kind.cast(Objects.requireNonNull(RUNNING.get(ticket), "the query has ended"));
    }

    private FerryException noted(FerryException e) {
        failure.compareAndSet(null, e);
        return e;
    }

    private static void registerFunction(Connection connection, String name, List<Type> resultAndArguments)
            throws SQLException {
        // Volatile, so that DuckDB neither calls it while planning nor moves it to rows that the plan drops first.
        try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction();
                DuckDBLogicalType result = Vectors.logical(resultAndArguments.get(0))) {
            builder.withName(name).withVolatile().withReturnType(result).withParameter(Long.class);
            for (Type argument : resultAndArguments.subList(1, resultAndArguments.size())) {
                builder.withParameter(Vectors.logical(argument));
            }
            builder.withVectorizedFunction((input, output) -> {
                        if (input.rowCount() > 0) {
                            running(input.vector(0).getLong(0), Scalar.class).apply(input, output);
                        }
                    })
                    .register(connection);
        }
    }

    private final class Scalar {
        private final Expr.Call call;
        private final BoundFunction code;

        Scalar(Expr.Call call, BoundFunction code) {
            this.call = call;
            this.code = code;
        }

        void apply(DuckDBDataChunkReader input, DuckDBWritableVector output) {
            List<Type> types = UserFunctions.passed(call);
            try {
                for (long row = 0; row < input.rowCount(); row++) {
                    @Nullable Object[] arguments = new Object[types.size()];
                    for (int i = 0; i < arguments.length; i++) {
                        arguments[i] = Vectors.read(input.vector(i + 1L), row, types.get(i));
                    }
                    Vectors.write(output, row, code.call(arguments), call.type());
                }
            } catch (FerryException e) {
                throw noted(e.in(call));
            }
        }
    }
}
