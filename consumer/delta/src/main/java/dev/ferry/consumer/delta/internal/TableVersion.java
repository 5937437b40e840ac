package dev.ferry.consumer.delta.internal;

import dev.ferry.consumer.api.internal.io.Remembered;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.table.AsOf;
import dev.ferry.consumer.api.table.ListedColumn;
import dev.ferry.consumer.api.table.Location;
import dev.ferry.plans.FerryException;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.internal.DeltaHistoryManager;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.TableImpl;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.internal.lang.Lazy;
import io.delta.kernel.internal.metrics.ScanMetrics;
import io.delta.kernel.internal.replay.LogReplay;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the log says of one version of a table, as Delta Kernel replays it. */
final class TableVersion {
    /** Kernel knows more, such as tables whose latest commits only a catalog has. */
    private static final Set<String> HONOURED_FEATURES = Set.of(
            "columnMapping",
            "deletionVectors",
            "timestampNtz",
            "typeWidening",
            "typeWidening-preview",
            "v2Checkpoint",
            "vacuumProtocolCheck",
            // These add types, and only a plan that uses such a column is refused.
            "geospatial",
            "variantShredding",
            "variantShredding-preview",
            "variantType",
            "variantType-preview");

    private static final Instant LAST_MILLI = Instant.ofEpochMilli(Long.MAX_VALUE - 1);

    /** By the version's commit, which a table made anew in the same place does not share. */
    private static final Remembered<FileVersion, Replayed> REPLAYED = new Remembered<>();

    private final Location location;
    private final KernelEngine engine;
    private final SnapshotImpl snapshot;
    private final List<DeltaColumn> columns;
    private @Nullable List<LoggedFile> files;

    private record Replayed(List<LoggedFile> files, Set<String> sources) {}

    private TableVersion(Location location, KernelEngine engine, SnapshotImpl snapshot) {
        this.location = location;
        this.engine = engine;
        this.snapshot = snapshot;
        List<String> others = snapshot.getProtocol().getReaderFeatures().stream()
                .filter(feature -> !HONOURED_FEATURES.contains(feature))
                .toList();
        if (!others.isEmpty()) {
            throw engine.unsupported(others);
        }
        String format = snapshot.getMetadata().getFormat().getProvider();
        if (!format.equalsIgnoreCase("parquet")) {
            throw FerryException.unsupported(
                    location.label() + " keeps its rows as " + format + ", and not as Parquet");
        }
        for (FileStatus commit : snapshot.getLogSegment().getDeltas()) {
            if (commit.getSize() == 0) {
                throw engine.damaged(commit.getPath() + " is empty");
            }
        }
        columns = DeltaColumn.of(location.label(), snapshot);
    }

    /** The latest version, unless another is wanted. */
    static TableVersion load(Location location, @Nullable AsOf wanted) {
        KernelEngine engine = new KernelEngine(location);
        return engine.call(() -> {
            TableImpl table = new TableImpl(engine.root(), System::currentTimeMillis);
            SnapshotImpl snapshot;
            if (wanted instanceof AsOf.Version version) {
                snapshot = numbered(location, engine, table, version.number());
            } else {
                snapshot = table.getLatestSnapshot(engine);
                if (wanted instanceof AsOf.Time time) {
                    // The latest version may have commits that this log lacks, so it must be readable too.
                    long number = new TableVersion(location, engine, snapshot).numberAt(time.instant());
                    snapshot = numbered(location, engine, table, number);
                }
            }
            return new TableVersion(location, engine, snapshot);
        });
    }

    private static SnapshotImpl numbered(Location location, KernelEngine engine, TableImpl table, long number)
            throws IOException {
        long oldest = DeltaHistoryManager.getEarliestRecreatableCommit(engine, engine.log(), Optional.empty());
        long latest = engine.latestCommit();
        if (number < oldest || number > latest) {
            throw FerryException.missingInput(location.label() + " has no version " + number
                    + "; its log has the versions from " + oldest + " to " + latest);
        }
        return table.getSnapshotAsOfVersion(engine, number);
    }

    private long numberAt(Instant time) {
        long millis = time.isBefore(Instant.EPOCH) ? -1 : (time.isAfter(LAST_MILLI) ? LAST_MILLI : time).toEpochMilli();
        DeltaHistoryManager.Commit commit = DeltaHistoryManager.getActiveCommitAtTimestamp(
                engine,
                snapshot,
                engine.log(),
                millis,
                /* mustBeRecreatable= */ true,
                /* canReturnLastCommit= */ true,
                /* canReturnEarliestCommit= */ true,
                List.of());
        if (commit.getTimestamp() > millis) {
            throw FerryException.missingInput(location.label() + " has no version as of " + time
                    + "; the oldest in its log is from " + Instant.ofEpochMilli(commit.getTimestamp()));
        }
        return commit.getVersion();
    }

    long number() {
        return snapshot.getVersion();
    }

    List<DeltaColumn> columns() {
        return columns;
    }

    synchronized List<LoggedFile> files() {
        if (files == null) {
            files = engine.call(() -> {
                FileVersion commit = FileVersion.of(location.file(
                        snapshot.getLogSegment().getDeltaFileAtEndVersion().getPath()));
                Replayed known =
                        REPLAYED.get(commit, commit, () -> new Replayed(engine.call(this::replay), engine.opened()));
                // It may have been replayed for a session that is allowed more.
                known.sources().forEach(location::file);
                return known.files();
            });
        }
        return files;
    }

    private List<LoggedFile> replay() throws IOException {
        List<LoggedFile> found = new ArrayList<>();
        Map<Map<String, String>, Map<ListedColumn, @Nullable Object>> partitions = new HashMap<>();
        // A Scan would parse the schema, and fail on a void column.
        LogReplay log = new LogReplay(
                engine, snapshot.getDataPath(), snapshot.getLazyLogSegment(), new Lazy<>(snapshot::getCurrentCrcInfo));
        try (CloseableIterator<FilteredColumnarBatch> batches = log.getAddFilesAsColumnarBatches(
                engine, /* shouldReadStats= */ true, Optional.empty(), new ScanMetrics(), Optional.empty())) {
            while (batches.hasNext()) {
                location.deadline().check();
                for (Row row : batches.next().getRows().toInMemoryList()) {
                    AddFile file = new AddFile(row.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL));
                    found.add(new LoggedFile(
                            URLDecoder.decode(file.getPath().replace("+", "%2B"), StandardCharsets.UTF_8),
                            partitions.computeIfAbsent(
                                    VectorUtils.toJavaMap(file.getPartitionValues()),
                                    texts -> PartitionValues.parse(location.label(), columns, texts)),
                            file.getStatsJson().orElse(null),
                            file.getDeletionVector().orElse(null)));
                }
            }
        }
        // The order of the replay changes with each checkpoint, and that of a version's rows should not.
        found.sort(Comparator.comparing(LoggedFile::path));
        checkWhole(found);
        return found;
    }

    private void checkWhole(List<LoggedFile> sorted) {
        for (int i = 1; i < sorted.size(); i++) {
            if (sorted.get(i).path().equals(sorted.get(i - 1).path())) {
                throw engine.damaged(
                        "its log lists " + location.file(sorted.get(i).path()) + " twice");
            }
        }
        snapshot.getCurrentCrcInfo()
                .filter(checksum -> checksum.getNumFiles() != sorted.size())
                .ifPresent(checksum -> {
                    throw engine.damaged("its log lists " + sorted.size() + " files at version " + number()
                            + ", and that version's checksum counts " + checksum.getNumFiles());
                });
    }

    BitSet deletedRows(LoggedFile file) {
        BitSet rows = new BitSet();
        DeletionVectorDescriptor vector = file.deletions();
        if (vector == null) {
            return rows;
        }
        for (long row : engine.call(() -> DeletionVectorUtils.loadNewDvAndBitmap(engine, engine.root(), vector)
                ._2
                .toArray())) {
            if (row > Integer.MAX_VALUE) {
                throw FerryException.unsupported(location.label() + " has deletions past row 2^31 of a file");
            }
            rows.set((int) row);
        }
        if (rows.cardinality() != vector.getCardinality()) {
            throw engine.damaged("the deletion vector of " + location.file(file.path()) + " has " + rows.cardinality()
                    + " rows, and the log counts " + vector.getCardinality());
        }
        return rows;
    }
}
