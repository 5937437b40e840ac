package dev.ferry.consumer.iceberg.internal;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.table.AsOf;
import dev.ferry.consumer.api.table.Location;
import dev.ferry.plans.FerryException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/**
 * A table at one snapshot.
 *
 * @param version of its metadata file
 * @param scan of all its files
 * @param columns those of today or, for a snapshot that was asked for, those that the table had then
 */
record TableState(FileVersion version, TableScan scan, TableColumns columns, TableFiles files) {
    static TableState of(Location location, @Nullable AsOf wanted) {
        MetadataFile file = MetadataFile.at(location);
        TableMetadata metadata = file.metadata();
        TableFiles files = new TableFiles(location, file);
        TableScan scan = new BaseTable(new StaticTableOperations(metadata, files), location.label()).newScan();
        if (wanted != null) {
            scan = scan.useSnapshot(snapshotId(location.label(), metadata, wanted));
        }
        Snapshot snapshot = scan.snapshot();
        if (snapshot != null) {
            // Another session may have read these, and what it learnt is remembered.
            Optional.ofNullable(snapshot.manifestListLocation()).ifPresent(files::path);
            for (ManifestFile manifest : snapshot.allManifests(files)) {
                files.path(manifest.path());
                checkPartitions(location.label(), metadata.spec(manifest.partitionSpecId()));
            }
        }
        return new TableState(file.version(), scan, new TableColumns(metadata, scan.schema()), files);
    }

    /** The library takes a fixed value's first byte for its length, and would skip the wrong files. */
    private static void checkPartitions(String label, PartitionSpec spec) {
        for (PartitionField field : spec.fields()) {
            if (field.transform().isIdentity()
                    && spec.schema().findType(field.sourceId()) instanceof Types.FixedType type) {
                throw FerryException.unsupported(label + " is partitioned by " + field.name()
                        + ", and Ferry does not read partitions of the type " + type);
            }
        }
    }

    private static long snapshotId(String label, TableMetadata metadata, AsOf wanted) {
        long id = wanted instanceof AsOf.Version version
                ? version.number()
                : currentAt(label, metadata, ((AsOf.Time) wanted).instant());
        if (metadata.snapshot(id) == null) {
            List<String> newestFirst = metadata.snapshots().stream()
                    .sorted(Comparator.comparingLong(Snapshot::timestampMillis).reversed())
                    .map(snapshot -> Long.toString(snapshot.snapshotId()))
                    .toList();
            throw FerryException.missingInput(label + " has no snapshot " + id
                    + ", or it has expired (snapshots, the newest first: " + Columns.list(newestFirst) + ")");
        }
        return id;
    }

    /** Of two commits in one millisecond, the later counts. */
    private static long currentAt(String label, TableMetadata metadata, Instant time) {
        List<HistoryEntry> log = metadata.snapshotLog();
        int next = log.size();
        while (next > 0
                && Instant.ofEpochMilli(log.get(next - 1).timestampMillis()).isAfter(time)) {
            next--;
        }
        if (next == 0) {
            throw FerryException.missingInput(label + " has no snapshot as of " + time
                    + (log.isEmpty()
                            ? ""
                            : "; its history starts at "
                                    + Instant.ofEpochMilli(log.get(0).timestampMillis())));
        }
        HistoryEntry entry = log.get(next - 1);
        if (next < log.size()
                && time.toEpochMilli() > entry.timestampMillis()
                && mayHaveLost(metadata, entry, log.get(next))) {
            throw FerryException.missingInput(label + " may have had a snapshot as of " + time
                    + " that has expired; the last that it still has from before then is " + entry.snapshotId());
        }
        return entry.snapshotId();
    }

    /** pyiceberg takes an expired snapshot out of the log, and leaves those before it, which then seem to last longer. */
    private static boolean mayHaveLost(TableMetadata metadata, HistoryEntry entry, HistoryEntry next) {
        Snapshot before = metadata.snapshot(entry.snapshotId());
        Snapshot after = metadata.snapshot(next.snapshotId());
        if (before == null || after == null || before.equals(after)) {
            return true;
        }
        // One that replaces the table has no parent.
        boolean isNextCommit = after.sequenceNumber() == before.sequenceNumber() + 1;
        boolean isRollback = after.timestampMillis() <= entry.timestampMillis();
        return !isNextCommit
                && !isRollback
                && !SnapshotUtil.isAncestorOf(after.snapshotId(), before.snapshotId(), metadata::snapshot);
    }
}
