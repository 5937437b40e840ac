package dev.ferry.consumer.delta.internal;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.table.ListedColumn;
import dev.ferry.consumer.api.table.Request;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** By the protocol, a partition's instant without an offset is in its writer's zone, which the log does not name. */
final class WallClocks {
    private static final Pattern HAS_OFFSET = Pattern.compile(".*:\\d\\d(\\.\\d+)?(Z|[+-][\\d:]+)");

    private WallClocks() {}

    static boolean hasOffset(String timestamp) {
        return HAS_OFFSET.matcher(timestamp).matches();
    }

    /** The files with instants for such partitions. Only a read that uses one needs the zone. */
    static List<LoggedFile> resolved(
            Request request, List<DeltaColumn> columns, List<LoggedFile> files, @Nullable ZoneId zone) {
        List<ListedColumn> used =
                request
                        .positions(
                                request.label(),
                                ListedColumn.schema(DeltaColumn.listed(columns)).names())
                        .stream()
                        .filter(position -> position != Columns.ABSENT)
                        .map(columns::get)
                        .filter(column -> column.isPartition() && column.type().is(Kind.TIMESTAMP_TZ))
                        .map(DeltaColumn::listed)
                        .toList();
        if (used.isEmpty()) {
            return files;
        }
        return files.stream()
                .map(file -> {
                    Map<ListedColumn, @Nullable Object> partition = new HashMap<>(file.partition());
                    for (ListedColumn column : used) {
                        if (partition.get(column) instanceof LocalDateTime time) {
                            partition.put(column, instant(request.label(), column, time, zone));
                        }
                    }
                    return new LoggedFile(file.path(), partition, file.statistics(), file.deletions());
                })
                .toList();
    }

    private static Instant instant(String label, ListedColumn column, LocalDateTime time, @Nullable ZoneId zone) {
        List<ZoneOffset> offsets = zone == null ? List.of() : zone.getRules().getValidOffsets(time);
        if (offsets.size() == 1) {
            return time.toInstant(offsets.get(0));
        }
        throw FerryException.unsupported(label + " has the partition " + column.name() + "=" + time
                + (zone == null
                        ? " in its writer's time zone, which Delta's log does not name; give that with --writer-zone NAME=ZONE"
                        : ", a time that clocks in " + zone + (offsets.isEmpty() ? " skipped" : " showed twice")));
    }
}
