package dev.ferry.consumer.iceberg.internal;

import dev.ferry.consumer.api.internal.io.Remembered;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.table.ListedColumn;
import dev.ferry.consumer.api.table.ListedFile;
import dev.ferry.consumer.api.table.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Lists the files that one read needs, each with its partition's values and its deletes. */
final class FileListing {
    private static final Remembered<Planning, List<FileScanTask>> PLANNED = new Remembered<>();

    private final TableState state;
    private final TableColumns columns;
    private final Request request;

    /** For each of the read's columns, its position in the table. */
    private final List<Integer> positions;

    /** All that decides which files a scan has, since manifests never change. */
    private record Planning(
            FileVersion metadata, @Nullable Long snapshot, int schema, List<Integer> positions, Condition condition) {}

    FileListing(TableState state, Request request) {
        this.state = state;
        this.columns = state.columns();
        this.request = request;
        this.positions = request.positions(
                request.label(), ListedColumn.schema(columns.top()).names());
    }

    List<ListedFile> files() {
        Condition condition = request.condition();
        Snapshot snapshot = state.scan().snapshot();
        Planning planning = new Planning(
                state.version(),
                snapshot == null ? null : snapshot.snapshotId(),
                columns.schema().schemaId(),
                positions,
                condition);
        List<FileScanTask> tasks =
                inMatchingPartitions(PLANNED.get(state.version(), planning, () -> planned(condition)));
        Deletes deletes = new Deletes(state, request, tasks);
        return tasks.stream()
                .map(task -> new ListedFile(
                        state.files().path(task.file()), constants(task), deletes.rows(task), deletes.keys(task)))
                .toList();
    }

    /** The files that their statistics and partitions do not rule out, the oldest first. */
    private List<FileScanTask> planned(Condition condition) {
        // With residuals, the library would also skip a file of equality deletes by a column that is not its key.
        TableScan scan = state.scan().filter(filter(condition)).ignoreResiduals();
        if (!state.files().areRemote()) {
            // The library's own threads are polled, which takes longer than reading a local manifest.
            scan = scan.planWith(MoreExecutors.newDirectExecutorService());
        }
        List<FileScanTask> tasks = new ArrayList<>();
        try (CloseableIterable<FileScanTask> found = scan.planFiles()) {
            found.forEach(tasks::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        tasks.sort(Comparator.comparing(
                FileScanTask::file,
                Comparator.comparing(DataFile::dataSequenceNumber).thenComparing(DataFile::location)));
        return tasks;
    }

    private Expression filter(Condition condition) {
        return condition
                .translate(
                        test -> Optional.of(positions.get(test.column()))
                                .filter(position -> position != Columns.ABSENT && canSkipBy(position))
                                .map(columns.top()::get)
                                .map(column -> new FileFilter(column.name(), column.type()).of(test)),
                        all -> FileFilter.joined(all, Expressions::and),
                        any -> FileFilter.joined(any, Expressions::or))
                .orElse(Expressions.alwaysTrue());
    }

    /** For the latest snapshot, the library seeks a name among today's columns even if it has older ones. */
    private boolean canSkipBy(int position) {
        Types.NestedField field = columns.schema().columns().get(position);
        var table = state.scan().table();
        return columns.top().get(position).unreadable() == null
                && !field.type().equals(Types.UnknownType.get())
                && !columns.wasADate(field)
                && (!Objects.equals(state.scan().snapshot(), table.currentSnapshot())
                        || field.equals(table.schema().findField(field.name())));
    }

    /** The engine judges the partitions that are a column's own values, so any filter on those skips files. */
    private List<FileScanTask> inMatchingPartitions(List<FileScanTask> tasks) {
        if (tasks.size() < 2) {
            return tasks;
        }
        Map<List<Integer>, Map<List<@Nullable Object>, List<FileScanTask>>> byKnown = new HashMap<>();
        for (FileScanTask task : tasks) {
            SortedMap<Integer, @Nullable Object> known = known(task);
            byKnown.computeIfAbsent(List.copyOf(known.keySet()), unused -> new HashMap<>())
                    .computeIfAbsent(new ArrayList<>(known.values()), unused -> new ArrayList<>())
                    .add(task);
        }
        Set<FileScanTask> kept = Collections.newSetFromMap(new IdentityHashMap<>());
        byKnown.forEach((known, byValues) -> {
            List<List<@Nullable Object>> parts = List.copyOf(byValues.keySet());
            request.mayMatch(known, parts).stream()
                    .forEach(part -> kept.addAll(Objects.requireNonNull(byValues.get(parts.get(part)))));
        });
        return tasks.stream().filter(kept::contains).toList();
    }

    /** The file's constants by their positions in the read, and in its types. */
    private SortedMap<Integer, @Nullable Object> known(FileScanTask task) {
        SortedMap<Integer, @Nullable Object> known = new TreeMap<>();
        constants(task).forEach((column, value) -> {
            int position = columns.top().indexOf(column);
            int used = position < 0 ? -1 : positions.indexOf(position);
            try {
                if (used >= 0) {
                    known.put(
                            used,
                            Conversions.convert(
                                    value, column.type(), request.columns().type(used)));
                }
            } catch (IllegalArgumentException reportedByTheScan) {
                // Such a value rules nothing out.
            }
        });
        return known;
    }

    /** Files that came from a Hive table do not hold the columns that it is partitioned by. */
    private Map<ListedColumn, @Nullable Object> constants(FileScanTask task) {
        Map<ListedColumn, @Nullable Object> constants = new HashMap<>();
        List<PartitionField> fields = Objects.requireNonNull(
                        state.scan().table().specs().get(task.file().specId()))
                .fields();
        for (int i = 0; i < fields.size(); i++) {
            Types.NestedField source = columns.schema().findField(fields.get(i).sourceId());
            if (source != null && fields.get(i).transform().isIdentity()) {
                ListedColumn column = columns.column(source);
                constants.put(column, IcebergValues.of(task.file().partition().get(i, Object.class), column.type()));
            }
        }
        return constants;
    }
}
