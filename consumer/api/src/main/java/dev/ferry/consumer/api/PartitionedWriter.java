package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.io.OutputFile;
import dev.ferry.consumer.api.internal.io.SortedRows;
import dev.ferry.consumer.api.internal.tables.NextFolder;
import dev.ferry.consumer.api.internal.tables.PartitionLayout;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.ExportFormat;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Partitioning;
import dev.ferry.plans.types.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a result as a folder with a subfolder for each partition. Each file is written as any result's is. */
final class PartitionedWriter {
    private final OpenEngine open;
    private final Path target;
    private final Format format;
    private final Schema schema;
    private final List<Integer> keys;
    private final List<Integer> stored;
    private final NextFolder next;
    private final List<Path> partitions = new ArrayList<>();

    /** Refuses what can be refused without the rows. */
    PartitionedWriter(OpenEngine open, Path target, Format format, Partitioning partitioning, Schema schema) {
        if (format == Format.TABLE || format == Format.MARKDOWN || format == Format.SPREADSHEET) {
            throw FerryException.usage(
                    "partitions are written as parquet, arrow, csv, tsv, json or jsonl, not as " + format);
        }
        this.open = open;
        this.target = target;
        this.format = format;
        this.schema = schema;
        this.keys = partitioning.positions(schema);
        this.stored = IntStream.range(0, schema.size())
                .filter(i -> !keys.contains(i))
                .boxed()
                .toList();
        this.next = new NextFolder(
                target, new PartitionLayout(columns(keys), columns(stored), format.fileEnding()), partitioning.mode());
    }

    private Schema columns(List<Integer> positions) {
        return new Schema(positions.stream().map(schema::field).toList());
    }

    OutputFile stage(RunningQuery query) {
        try (query) {
            return ResultWriter.filled(
                    next.open(),
                    staged -> query.finish(rows -> {
                        try {
                            Files.createDirectory(staged);
                            if (format == Format.PARQUET && open.engine().exportsParts()) {
                                cutInEngine(rows, query, staged);
                            } else {
                                stream(rows, query, staged);
                            }
                            if (partitions.isEmpty()) {
                                write(
                                        new HeldRows(schema, List.of(), open.engine()),
                                        staged,
                                        next.fileForNoRows(staged));
                            }
                            return staged;
                        } catch (IOException e) {
                            throw IoErrors.writing(target, e);
                        }
                    }));
        } catch (IOException e) {
            throw IoErrors.writing(target, e);
        }
    }

    /** Gives the number of a new partition. */
    private int add(List<@Nullable Object> values) {
        partitions.add(next.partition(values, partitions.size()));
        return partitions.size() - 1;
    }

    private void cutInEngine(Query query, RunningQuery running, Path staged) throws IOException {
        Path whole = staged.resolveSibling("whole.parquet");
        query.export(whole, ExportFormat.PARQUET);
        NumberedParts parts = new NumberedParts(open.engine(), running, whole, keys);
        List<List<@Nullable Object>> values = parts.partitions(NextFolder.MAX_PARTITIONS + 1L);
        values.forEach(this::add);
        List<List<Path>> files =
                values.isEmpty() ? List.of() : parts.write(values, stored, staged.resolveSibling("parts"));
        for (int number = 0; number < files.size(); number++) {
            running.throwIfCancelled();
            for (int i = 0; i < files.get(number).size(); i++) {
                Files.move(files.get(number).get(i), next.newFile(staged, partitions.get(number), i));
            }
        }
    }

    /** Sorts the rows by their partition's number, so that one file is open at a time. */
    private void stream(Query query, RunningQuery running, Path staged) throws IOException {
        Map<Object, Integer> numbers = new HashMap<>();
        List<Long> counts = new ArrayList<>();
        int width = stored.size();
        try (Cursor rows = query.open().map(row -> {
                    running.throwIfCancelled();
                    List<@Nullable Object> values = new ArrayList<>(keys.size());
                    keys.forEach(key -> values.add(row[key]));
                    Integer number = numbers.computeIfAbsent(Objects.requireNonNull(GroupKeys.of(values)), unused -> {
                        counts.add(0L);
                        return add(values);
                    });
                    counts.set(number, counts.get(number) + 1);
                    @Nullable Object[] numbered = new Object[width + 1];
                    Arrays.setAll(numbered, i -> i < width ? row[stored.get(i)] : number);
                    return numbered;
                });
                Cursor sorted = new SortedRows(
                        rows::next, Comparator.comparingInt(row -> (Integer) Objects.requireNonNull(row[width])))) {
            Iterator<@Nullable Object[]> all =
                    Stream.generate(sorted::next).takeWhile(Objects::nonNull).iterator();
            for (int number = 0; all.hasNext(); number++) {
                Iterator<@Nullable Object[]> part = LongStream.range(0, counts.get(number))
                        .mapToObj(unused -> {
                            running.throwIfCancelled();
                            return Arrays.copyOf(all.next(), width);
                        })
                        .iterator();
                write(
                        new HeldRows(columns(stored), counts.get(number), () -> Cursor.of(part), open.engine()),
                        staged,
                        next.newFile(staged, partitions.get(number), 0));
            }
        }
    }

    /** Outside the staged folder at first, since an engine may leave other files beside its own. */
    private void write(HeldRows rows, Path staged, Path file) throws IOException {
        Path unfinished = staged.resolveSibling("part");
        try (Result result = rows.asResult(open)) {
            result.writer(format).writeFile(unfinished);
        }
        Files.move(unfinished, file);
    }
}
