package dev.ferry.consumer.delta.internal;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.table.ListedColumn;
import dev.ferry.consumer.api.table.Request;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Leaves out the files that can have no row which meets a read's filters, by what the log says of them. */
final class FileSkipping {
    private final Request request;

    /** By their positions among the read's columns. */
    private final Map<Integer, DeltaColumn> partitions = new HashMap<>();

    private final Map<Integer, DeltaColumn> stored = new HashMap<>();

    FileSkipping(Request request, List<DeltaColumn> columns) {
        this.request = request;
        List<Integer> positions = request.positions(
                request.label(),
                ListedColumn.schema(DeltaColumn.listed(columns)).names());
        for (int i = 0; i < positions.size(); i++) {
            if (positions.get(i) != Columns.ABSENT) {
                DeltaColumn column = columns.get(positions.get(i));
                (column.isPartition() ? partitions : stored).put(i, column);
            }
        }
    }

    List<LoggedFile> kept(List<LoggedFile> files) {
        Set<Map<ListedColumn, @Nullable Object>> ruledOut = ruledOut(files);
        Predicate<FileStatistics> mayMatch = RangeTests.mayHold(request.condition(), stored);
        return files.stream()
                .filter(file -> !ruledOut.contains(file.partition()))
                .filter(file -> mayMatch.test(new FileStatistics(file.statistics())))
                .toList();
    }

    private Set<Map<ListedColumn, @Nullable Object>> ruledOut(List<LoggedFile> files) {
        List<Map<ListedColumn, @Nullable Object>> distinct =
                files.stream().map(LoggedFile::partition).distinct().toList();
        List<Integer> known = new ArrayList<>();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        distinct.forEach(partition -> rows.add(new ArrayList<>()));
        partitions.forEach((position, column) -> {
            List<@Nullable Object> values = new ArrayList<>();
            try {
                distinct.forEach(partition -> values.add(Conversions.convert(
                        partition.get(column.listed()),
                        column.type(),
                        request.columns().type(position))));
            } catch (IllegalArgumentException reportedByTheScan) {
                return;
            }
            known.add(position);
            for (int i = 0; i < rows.size(); i++) {
                rows.get(i).add(values.get(i));
            }
        });
        BitSet matches = request.mayMatch(known, rows);
        Set<Map<ListedColumn, @Nullable Object>> ruledOut = new HashSet<>(distinct);
        matches.stream().forEach(i -> ruledOut.remove(distinct.get(i)));
        return ruledOut;
    }
}
