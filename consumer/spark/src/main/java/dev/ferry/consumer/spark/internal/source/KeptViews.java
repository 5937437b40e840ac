package dev.ferry.consumer.spark.internal.source;

import dev.ferry.consumer.api.spi.DataFile;
import dev.ferry.consumer.api.tables.IoErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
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

    private record Version(Path file, long bytes, FileTime changed) {}

    private record Key(MessageType footer, List<Version> files) {}

    private final Map<Key, View> kept = new HashMap<>();

    /** For one session. */
    public KeptViews() {}

    synchronized View of(MessageType footer, List<DataFile> files) {
        Key key = new Key(footer, files.stream().map(KeptViews::version).toList());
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

    private static Version version(DataFile file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file.path(), BasicFileAttributes.class);
            return new Version(file.path(), attributes.size(), attributes.lastModifiedTime());
        } catch (IOException e) {
            throw IoErrors.reading(file.path(), e);
        }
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
