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
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableScan;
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
            snapshot.allManifests(files).forEach(manifest -> files.path(manifest.path()));
        }
        return new TableState(file.version(), scan, new TableColumns(metadata, scan.schema()), files);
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
        return log.stream()
                .filter(entry -> !Instant.ofEpochMilli(entry.timestampMillis()).isAfter(time))
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> FerryException.missingInput(label + " has no snapshot as of " + time
                        + (log.isEmpty()
                                ? ""
                                : "; its history starts at "
                                        + Instant.ofEpochMilli(log.get(0).timestampMillis()))))
                .snapshotId();
    }
}
