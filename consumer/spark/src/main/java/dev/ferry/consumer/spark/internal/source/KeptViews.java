package dev.ferry.consumer.spark.internal.source;

import dev.ferry.consumer.api.spi.FileVersion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.SparkSession;

/**
 * The views of Parquet files that a session keeps for its later queries, since making one takes Spark as long as
 * planning a query. A view holds the files' schema and sizes, and none of their rows.
 */
public final class KeptViews {
    /** Further views last for one query. */
    private static final int MAX_KEPT = 200;

    /** A view, and what a query does before and after it reads that. */
    record View(String name, Temporary temporary) {}

    private record Key(MessageType footer, List<FileVersion> files) {}

    private final Map<Key, View> kept = new HashMap<>();

    /** For one session. */
    public KeptViews() {}

    synchronized View of(MessageType footer, List<FileVersion> files) {
        Key key = new Key(footer, files);
        View view = kept.get(key);
        if (view != null) {
            return view;
        }
        String name = InputScans.newName();
        Temporary brief = ParquetFiles.view(name, footer, files);
        if (kept.size() == MAX_KEPT) {
            return new View(name, brief);
        }
        view = new View(name, new Temporary(once(brief.create()), spark -> {}, brief.definition(), brief.jars()));
        kept.put(key, view);
        return view;
    }

    private static Consumer<SparkSession> once(Consumer<SparkSession> create) {
        return new Consumer<>() {
            private boolean done;

            @Override
            public synchronized void accept(SparkSession spark) {
                if (!done) {
                    create.accept(spark);
                    done = true;
                }
            }
        };
    }
}
