package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.parquet.Footer;
import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.spi.ExportFormat;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has an engine cut a Parquet file into partitions, which is much faster than taking its rows through Java. The engine sees
 * only a number for each. Engines spell folders in their own ways, lose empty text, and know no limit on their number.
 */
final class NumberedParts {
    private static final String LABEL = "the result";

    private final EngineSession engine;
    private final RunningQuery running;
    private final Footer file;
    private final Rel.Read rows;
    private final Inputs.Found found;
    private final List<Integer> keys;

    NumberedParts(EngineSession engine, RunningQuery running, Path whole, List<Integer> keys) throws IOException {
        this.engine = engine;
        this.running = running;
        this.keys = keys;
        file = Footer.of(FileVersion.of(whole));
        List<Footer.Column> columns = file.columns();
        Schema schema = Schema.of(
                        file.names(), columns.stream().map(Footer.Column::type).toList())
                .nullable();
        rows = new Rel.Read(new Source.Table(List.of("result")), schema);
        found = new Inputs.Found(
                new Input.Parquet(
                        LABEL,
                        List.of(new Input.Parquet.File(
                                file.version(),
                                file.rows(),
                                Collections.<@Nullable Object>nCopies(columns.size(), null))),
                        IntStream.range(0, columns.size())
                                .mapToObj(i -> new Input.Parquet.Column(
                                        i, columns.get(i).type(), columns.get(i).encoding(), List.of(), false))
                                .toList(),
                        false,
                        justWritten -> {}),
                schema);
    }

    /** Each partition's values of the keys, of at most so many. */
    List<List<@Nullable Object>> partitions(long most) {
        Rel distinct = new Rel.Fetch(
                new Rel.Aggregate(rows, columns(keys), List.of()), Rel.Fetch.NO_OFFSET, Expr.Literal.of(most), false);
        try (Cursor values = running.follow(engine.prepare(new Root(distinct), read -> found))
                .open()) {
            return Stream.generate(values::next)
                    .takeWhile(Objects::nonNull)
                    .map(Arrays::asList)
                    .toList();
        }
    }

    /** Writes the stored columns below a new folder, and gives the files of each of the partitions. */
    List<List<Path>> write(List<List<@Nullable Object>> partitions, List<Integer> stored, Path folder)
            throws IOException {
        Schema schema = rows.schema();
        String number = "part";
        while (schema.names().stream().anyMatch(number::equalsIgnoreCase)) {
            number += "_";
        }
        Schema numberColumn = Schema.of(new Field(number, Type.I32));
        Rel.Read numbers = new Rel.Read(
                new Source.Table(List.of("numbers")),
                new Schema(keys.stream().map(schema::field).toList()).concat(numberColumn));
        Schema both = schema.concat(numbers.schema());
        List<Expr> sameKeys = IntStream.range(0, keys.size())
                .<Expr>mapToObj(i -> Catalog.call(
                        "is_not_distinct_from",
                        Expr.Column.of(both, keys.get(i)),
                        Expr.Column.of(both, schema.size() + i)))
                .toList();
        List<Expr> output = new ArrayList<>(columns(stored));
        output.add(Expr.Column.of(both, both.size() - 1));
        Root root = new Root(
                new Rel.Project(
                        new Rel.Join(rows, numbers, JoinType.INNER, Catalog.call("and", List.of(), sameKeys)), output),
                new Schema(stored.stream().map(schema::field).toList()).concat(numberColumn));
        Inputs.Found numbered = new Inputs.Found(numbered(partitions), numbers.schema());
        running.follow(engine.prepare(root, read -> read.source().equals(rows.source()) ? found : numbered))
                .export(folder, ExportFormat.PARQUET_PARTS);
        return filesIn(folder, partitions.size());
    }

    private List<Expr> columns(List<Integer> positions) {
        return positions.stream()
                .<Expr>map(i -> Expr.Column.of(rows.schema(), i))
                .toList();
    }

    private static Input numbered(List<List<@Nullable Object>> partitions) {
        return new Input.Streamed(
                LABEL,
                Batches.ofWholeRows(
                        partitions.size(),
                        () -> Cursor.of(IntStream.range(0, partitions.size())
                                .<@Nullable Object[]>mapToObj(i -> {
                                    List<@Nullable Object> row = new ArrayList<>(partitions.get(i));
                                    row.add(i);
                                    return row.toArray();
                                })
                                .iterator())));
    }

    private List<List<Path>> filesIn(Path folder, int partitions) throws IOException {
        List<List<Path>> parts =
                Stream.<List<Path>>generate(ArrayList::new).limit(partitions).toList();
        long written = 0;
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path part : files.filter(path -> path.toString().endsWith(".parquet"))
                    .sorted()
                    .toList()) {
                String subfolder = String.valueOf(part.getParent());
                parts.get(Integer.parseInt(subfolder.substring(subfolder.lastIndexOf('=') + 1)))
                        .add(part);
                written += Footer.of(FileVersion.of(part)).rows();
            }
        }
        if (written != file.rows()) {
            throw FerryException.queryFailed(
                    "the partitions that the engine wrote hold " + written + " of the " + file.rows() + " rows");
        }
        return parts;
    }
}
