package dev.ferry.consumer.spark;

import dev.ferry.consumer.api.spi.BoundCode;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.spi.EngineSettings;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.consumer.spark.internal.source.InputScans;
import dev.ferry.consumer.spark.internal.source.KeptViews;
import dev.ferry.consumer.spark.internal.source.QueryScans;
import dev.ferry.consumer.spark.internal.source.StoredTables;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.types.Schema;
import java.util.List;

/** Translates plans. Spark starts when the first of them runs. */
final class SparkEngineSession implements EngineSession {
    private final Connection connection;
    private final KeptViews keptViews = new KeptViews();
    private final BoundCode code;
    private final boolean attached;

    SparkEngineSession(EngineSettings settings) {
        if (settings.database() != null) {
            throw FerryException.usage("the spark engine cannot open the database " + settings.database()
                    + "; use --engine duckdb, or give the tables as files");
        }
        if (settings.threads() != null) {
            throw FerryException.usage("Spark's master sets its threads; give --master 'local[N]'");
        }
        if (settings.memoryLimit() != null) {
            throw FerryException.usage(
                    "Spark has its own memory settings; set -Xmx or -Dspark.executor.memory in JAVA_OPTS");
        }
        code = settings.code();
        attached = settings.attachment() != null;
        connection = new Connection(settings);
    }

    @Override
    public List<List<String>> storedTables() {
        return attached ? connection.call(StoredTables::names) : List.of();
    }

    @Override
    public Schema schema(Input.Stored input) {
        return Errors.guarded(() -> scans().schema(input));
    }

    @Override
    public boolean exportsParts() {
        return true;
    }

    @Override
    public Query prepare(Root root, Inputs inputs) {
        InputScans scans = scans();
        String sql = Errors.guarded(() -> new QueryScans(scans, inputs, code).query(root));
        return new SparkQuery(connection, root, sql, scans.temporaries());
    }

    private InputScans scans() {
        return new InputScans(names -> connection.call(spark -> StoredTables.columns(spark, names)), keptViews);
    }

    @Override
    public void close() {
        connection.close();
    }
}
