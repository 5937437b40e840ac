package dev.ferry.consumer.delta.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.table.Location;
import dev.ferry.plans.FerryException;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.MetricsReporter;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.exceptions.TableNotFoundException;
import io.delta.kernel.exceptions.UnsupportedProtocolVersionException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.fs.Path;
import io.delta.kernel.internal.util.FileNames;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** What Delta Kernel needs to read one table, with no part of Hadoop running. It also words Kernel's failures. */
final class KernelEngine extends DefaultEngine {
    private final Location location;
    private final TableFiles files;
    private final String root;

    @FunctionalInterface
    interface Work<T> {
        T run() throws IOException;
    }

    KernelEngine(Location location) {
        this(location, new TableFiles(location));
    }

    private KernelEngine(Location location, TableFiles files) {
        super(files);
        this.location = location;
        this.files = files;
        root = location.readable().apply(location.path()).toString();
    }

    String root() {
        // Without the slash, Kernel would join a child's name to that of a bucket.
        return root.endsWith("/") ? root : root + "/";
    }

    Path log() {
        return new Path(root(), "_delta_log");
    }

    Set<String> opened() {
        return files.opened();
    }

    long latestCommit() throws IOException {
        return files.listFrom(FileNames.listingPrefix(log(), 0)).toInMemoryList().stream()
                .filter(file -> FileNames.isCommitFile(file.getPath()))
                .mapToLong(file -> FileNames.deltaVersion(file.getPath()))
                .max()
                .orElse(-1);
    }

    @Override
    public ParquetHandler getParquetHandler() {
        return new Checkpoints(files);
    }

    @Override
    public List<MetricsReporter> getMetricsReporters() {
        return List.of();
    }

    /** Kernel reports a damaged table with unchecked exceptions of many kinds. */
    <T> T call(Work<T> work) {
        try {
            return work.run();
        } catch (IOException | RuntimeException e) {
            throw failure(e);
        }
    }

    private FerryException failure(Exception thrown) {
        List<Throwable> causes = Stream.<Throwable>iterate(thrown, Objects::nonNull, Throwable::getCause)
                .toList();
        for (Throwable cause : causes) {
            if (cause instanceof FerryException known) {
                return known;
            } else if (cause instanceof UnsupportedTableFeatureException refusal) {
                return unsupported(refusal.getUnsupportedFeatures());
            } else if (cause instanceof UnsupportedProtocolVersionException refusal) {
                return FerryException.unsupported(location.label() + " needs version " + refusal.getVersion()
                        + " of Delta's reader protocol, and Ferry has version 3");
            } else if (cause instanceof TableNotFoundException) {
                return damaged("its log has no commit");
            } else if (cause instanceof KernelException) {
                return damaged(String.valueOf(cause.getMessage()).replaceFirst("^Invalid table found at .*?: ", ""));
            } else if (cause instanceof IOException unreadable
                    && !(cause instanceof JsonProcessingException || cause instanceof FileNotFoundException)) {
                return IoErrors.reading(files.lastOpened(), unreadable);
            }
        }
        // What follows a colon quotes the log, which may hold a URL's password. So the cause is not kept either.
        String reason = String.valueOf(causes.get(causes.size() - 1).getMessage());
        return FerryException.queryFailed("cannot read the Delta " + location.label() + ", at " + files.lastOpened()
                + ": " + reason.replaceFirst("(?s)(\\. Root node)?[:\\n].*", ""));
    }

    FerryException unsupported(Collection<String> features) {
        return FerryException.unsupported(location.label() + " has the Delta feature "
                + Columns.list(features.stream().sorted().toList()) + ", which Ferry does not honour");
    }

    FerryException damaged(String reason) {
        return FerryException.queryFailed("the Delta " + location.label() + " in " + root + " is damaged: " + reason);
    }
}
