package dev.ferry.consumer.iceberg.internal;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.table.ListedColumn;
import dev.ferry.consumer.api.table.ListedFile.DeletedKeys;
import dev.ferry.consumer.api.table.Request;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.jspecify.annotations.Nullable;

/** Reads what is deleted from some data files. A file of deletes that concerns several is read once. */
final class Deletes {
    private final TableState state;
    private final Request request;

    /** By the name of the file of deletes, and then by that of the data file. */
    private final Map<String, Map<String, BitSet>> positions = new HashMap<>();

    private final Map<String, Set<List<@Nullable Object>>> keys = new HashMap<>();
    private final Set<String> dataFiles;

    Deletes(TableState state, Request request, List<FileScanTask> tasks) {
        this.state = state;
        this.request = request;
        this.dataFiles = tasks.stream().map(task -> task.file().location()).collect(Collectors.toSet());
    }

    BitSet rows(FileScanTask task) {
        BitSet rows = new BitSet();
        for (DeleteFile file : task.deletes()) {
            if (file.format() == FileFormat.PUFFIN) {
                vector(file).forEach(position -> set(rows, position));
            } else if (file.content() == FileContent.POSITION_DELETES) {
                rows.or(positions
                        .computeIfAbsent(file.location(), unused -> readPositions(file))
                        .getOrDefault(task.file().location(), new BitSet()));
            }
        }
        return rows;
    }

    private void set(BitSet rows, long position) {
        if (position >= Integer.MAX_VALUE) {
            throw FerryException.unsupported(
                    request.label() + " deletes rows of a file that has more than " + Integer.MAX_VALUE);
        }
        rows.set((int) position);
    }

    private PositionDeleteIndex vector(DeleteFile file) {
        Path path = state.files().path(file);
        try (SeekableByteChannel channel = Files.newByteChannel(path)) {
            byte[] bytes = Channels.newInputStream(channel.position(file.contentOffset()))
                    .readNBytes(Math.toIntExact(file.contentSizeInBytes()));
            return PositionDeleteIndex.deserialize(bytes, file);
        } catch (IOException e) {
            throw IoErrors.reading(path, e);
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            throw Damage.of("the deletion vector in " + path, e);
        }
    }

    private Map<String, BitSet> readPositions(DeleteFile file) {
        Map<String, BitSet> byDataFile = new HashMap<>();
        List<ListedColumn> columns = Stream.of(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS)
                .map(field -> state.columns().column(field).storedAs(field.fieldId(), List.of(field.name())))
                .toList();
        read(file, columns, row -> {
            if (!(row[0] instanceof String dataFile && row[1] instanceof Long position)) {
                throw new IllegalArgumentException(file.location() + " lacks a deleted row's file or position");
            }
            if (dataFiles.contains(dataFile)) {
                set(byDataFile.computeIfAbsent(dataFile, unused -> new BitSet()), position);
            }
        });
        return byDataFile;
    }

    List<DeletedKeys> keys(FileScanTask task) {
        Map<List<Integer>, List<DeleteFile>> byFields = task.deletes().stream()
                .filter(file -> file.content() == FileContent.EQUALITY_DELETES)
                .collect(Collectors.groupingBy(DeleteFile::equalityFieldIds));
        List<DeletedKeys> deleted = new ArrayList<>();
        byFields.forEach((ids, files) -> {
            List<ListedColumn> columns =
                    ids.stream().map(state.columns()::holding).toList();
            deleted.add(new DeletedKeys(
                    columns,
                    files.stream()
                            .map(file -> keys.computeIfAbsent(file.location(), unused -> readKeys(file, columns)))
                            .toList()));
        });
        return deleted;
    }

    private Set<List<@Nullable Object>> readKeys(DeleteFile file, List<ListedColumn> columns) {
        Set<List<@Nullable Object>> found = new HashSet<>();
        read(file, columns, row -> found.add(DeletedKeys.key(row)));
        return found;
    }

    private void read(DeleteFile file, List<ListedColumn> columns, Consumer<@Nullable Object[]> sink) {
        try (Cursor rows = request.read(columns, state.files().path(file))) {
            for (var row = rows.next(); row != null; row = rows.next()) {
                sink.accept(row);
            }
        }
    }
}
