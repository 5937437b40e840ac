package dev.ferry.consumer.spark;

import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.ExportFormat;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.consumer.spark.internal.dialect.Size;
import dev.ferry.consumer.spark.internal.dialect.SparkDialect;
import dev.ferry.consumer.spark.internal.source.SparkTypes;
import dev.ferry.consumer.spark.internal.source.SparkValues;
import dev.ferry.consumer.spark.internal.source.Temporary;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** One query, with the views that it reads. They exist while it runs. */
final class SparkQuery implements Query {
    /** Rows are converted this many at a time, since each visit to Spark has a price. */
    private static final int BATCH_ROWS = 1024;

    /** Spark collects so few rows without running every partition. */
    private static final long SMALL_LIMIT = 10_000;

    private final Connection connection;
    private final Root root;
    private final String sql;
    private final List<Temporary> temporaries;
    private final boolean interpreted;
    private final String tag = "ferry-" + UUID.randomUUID();
    private volatile boolean running;
    private volatile boolean cancelled;

    SparkQuery(Connection connection, Root root, String sql, List<Temporary> temporaries) {
        this.connection = connection;
        this.root = root;
        this.sql = sql;
        this.interpreted = DeepStack.call(() -> Size.isTooBigToCompile(root));
        this.temporaries = temporaries;
    }

    private <T> T run(Function<SparkSession, T> work) {
        try {
            return connection.call(spark -> {
                running = true;
                if (cancelled) {
                    throw FerryException.queryFailed("the query was cancelled");
                }
                return connection.deployment().tagged(spark, tag, () -> work.apply(spark));
            });
        } catch (FerryException e) {
            try {
                finish();
            } catch (FerryException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
    }

    private Dataset<Row> dataset(SparkSession spark) {
        connection.interpret(interpreted);
        for (Temporary temporary : temporaries) {
            connection.ship(temporary.jars());
            temporary.create().accept(spark);
        }
        Dataset<Row> rows = spark.sql(sql);
        SparkTypes.check(rows.schema(), root.schema());
        return rows;
    }

    private void finish() {
        if (running) {
            running = false;
            connection.call(spark -> {
                temporaries.forEach(temporary -> temporary.drop().accept(spark));
                return spark;
            });
        }
    }

    /** A query's own names are changed where they repeat or are empty. */
    private Dataset<Row> named(SparkSession spark) {
        Dataset<Row> rows = dataset(spark);
        return root.schema().size() == 0
                ? rows.select()
                : rows.toDF(root.schema().names().toArray(new String[0]));
    }

    @Override
    public <T> T handOver(Class<T> type) {
        connection.keep();
        return type.cast(run(this::named));
    }

    @Override
    public Cursor open() {
        Iterator<Row> rows = run(spark -> {
            Dataset<Row> result = dataset(spark);
            if (connection.deployment() instanceof ConnectDeployment) {
                result = SparkValues.withoutZones(result, root.schema());
            }
            return isSmall(root.input()) ? result.collectAsList().iterator() : result.toLocalIterator();
        });
        return new Cursor() {
            private final Deque<@Nullable Object[]> batch = new ArrayDeque<>();
            private boolean more = true;

            @Override
            public @Nullable Object @Nullable [] next() {
                if (batch.isEmpty() && more) {
                    more = run(spark -> {
                        while (batch.size() < BATCH_ROWS && rows.hasNext()) {
                            batch.add(SparkValues.fromRow(
                                    rows.next(), root.schema().types()));
                        }
                        return batch.size() == BATCH_ROWS;
                    });
                }
                return batch.poll();
            }

            @Override
            public void close() {
                if (more) {
                    cancel();
                }
                finish();
            }
        };
    }

    private static boolean isSmall(Rel relation) {
        if (relation instanceof Rel.Project || relation instanceof Rel.Filter || relation instanceof Rel.Sort) {
            return isSmall(relation.inputs().get(0));
        }
        return relation instanceof Rel.VirtualTable
                || (relation instanceof Rel.Aggregate aggregate
                        && aggregate.keys().isEmpty())
                || (relation instanceof Rel.Fetch fetch
                        && !fetch.withTies()
                        && fetch.count() instanceof Expr.Literal count
                        && count.value() instanceof Long rows
                        && rows <= SMALL_LIMIT);
    }

    @Override
    public boolean export(Path file, ExportFormat format) {
        if (format == ExportFormat.CSV) {
            return false;
        }
        ParquetOutput.check(root.schema());
        boolean inParts = format == ExportFormat.PARQUET_PARTS;
        String last = root.schema().name(root.schema().size() - 1);
        ParquetOutput.write(
                file,
                inParts,
                folder -> run(spark -> {
                    DataFrameWriter<Row> writer = named(spark).coalesce(1).write();
                    (inParts ? writer.partitionBy(last) : writer).parquet(folder);
                    return folder;
                }));
        finish();
        return true;
    }

    @Override
    public String sql() {
        StringBuilder script = new StringBuilder();
        SparkDialect.SETTINGS.forEach((name, value) -> script.append("SET " + name + " = " + value + ";\n"));
        temporaries.forEach(
                temporary -> script.append(temporary.definition().get()).append(";\n"));
        return script.append(sql).toString();
    }

    @Override
    public void cancel() {
        cancelled = true;
        if (running) {
            connection.call(spark -> {
                connection.deployment().cancel(spark, tag);
                return tag;
            });
        }
    }
}
