package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.parquet.Footer;
import dev.ferry.consumer.api.internal.parquet.OldCalendar;
import dev.ferry.consumer.api.internal.parquet.PageChecksums;
import dev.ferry.consumer.api.internal.schema.DateSpelling;
import dev.ferry.consumer.api.internal.text.TextBatches;
import dev.ferry.consumer.api.internal.text.TextFile;
import dev.ferry.consumer.api.internal.text.TextTable;
import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.EarlyValues;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Input.Parquet.Encoding;
import dev.ferry.consumer.api.table.Request;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Names;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds one read's columns in each of a table's files, and gathers the files that are alike into scans. */
final class FileScans {
    private final Request request;
    private final Schema columns;
    private final TextTable texts;

    /**
     * A file, with where it has each column.
     *
     * @param constants what its folders give for those that it lacks
     */
    record Bound(OpenFile open, List<Integer> positions, List<@Nullable Object> constants) {}

    FileScans(Request request, TextTable texts) {
        this.request = request;
        this.columns = request.columns();
        this.texts = texts;
    }

    Input of(List<OpenFile> opened, Map<DataFile, FerryException> unreadable) {
        List<Bound> all = opened.stream().map(this::bind).toList();
        boolean inFolders = !unreadable.isEmpty();
        for (OpenFile file : opened) {
            inFolders |= !file.file().folders().isEmpty();
        }
        List<Bound> files = inFolders ? withoutSkipped(all, unreadable) : all;
        if (!all.isEmpty()) {
            IntStream.range(0, columns.size()).forEach(column -> checkExists(column, all));
        }
        List<Input> parts = new ArrayList<>();
        for (int start = 0, end = 1; end <= files.size(); end++) {
            if (end == files.size()
                    || !areAlike(files.get(start).open(), files.get(end).open())) {
                parts.add(scan(files.subList(start, end), all));
                start = end;
            }
        }
        return joined(request, parts);
    }

    static Input joined(Request request, List<Input> parts) {
        return switch (parts.size()) {
            case 0 -> new Input.Rows(request.label(), request.columns(), List.of());
            case 1 -> parts.get(0);
            default -> new Input.Parts(request.label(), parts);
        };
    }

    private Bound bind(OpenFile open) {
        List<Integer> positions = request.positions(open.label(request.label()), open.names());
        List<@Nullable Object> constants = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            constants.add(positions.get(i) == Columns.ABSENT ? ofFolder(open.file(), i) : null);
        }
        return new Bound(open, positions, constants);
    }

    private Optional<String> folderKey(DataFile file, int column) {
        String name = columns.name(column);
        return file.folders().containsKey(name)
                ? Optional.of(name)
                : file.folders().keySet().stream()
                        .filter(name::equalsIgnoreCase)
                        .findFirst();
    }

    private @Nullable Object ofFolder(DataFile file, int column) {
        String text =
                folderKey(file, column).map(key -> file.folders().get(key)).orElse(null);
        try {
            return text == null
                    ? null
                    : Conversions.parse(
                            columns.type(column).is(Kind.DATE) ? DateSpelling.separated(text) : text,
                            columns.type(column).withNullable(true));
        } catch (IllegalArgumentException e) {
            throw Columns.badValue(
                    request.label() + " (" + file.path() + ")",
                    columns.field(column),
                    "a folder's name",
                    String.valueOf(text));
        }
    }

    /** A file that has a column itself is not judged by a folder of that name. */
    private List<Bound> withoutSkipped(List<Bound> all, Map<DataFile, FerryException> unreadable) {
        List<DataFile> files = Stream.concat(
                        all.stream().map(file -> file.open().file()), unreadable.keySet().stream())
                .toList();
        List<Integer> known = IntStream.range(0, columns.size())
                .filter(column ->
                        files.stream().anyMatch(file -> folderKey(file, column).isPresent()))
                .boxed()
                .toList();
        BitSet kept = request.mayMatch(
                known,
                files.stream()
                        .map(file -> known.stream()
                                .map(column -> ofFolder(file, column))
                                .toList())
                        .toList());
        for (int i = 0; i < files.size(); i++) {
            DataFile file = files.get(i);
            Bound bound = i < all.size() ? all.get(i) : null;
            if (known.stream()
                    .anyMatch(column -> folderKey(file, column).isEmpty()
                            || (bound != null && bound.positions().get(column) != Columns.ABSENT))) {
                kept.set(i);
            }
            if (bound == null && kept.get(i)) {
                throw Objects.requireNonNull(unreadable.get(file));
            }
        }
        return kept.stream().mapToObj(all::get).toList();
    }

    private void checkExists(int column, List<Bound> all) {
        String name = columns.name(column);
        if (all.stream()
                        .noneMatch(file -> file.positions().get(column) != Columns.ABSENT
                                || folderKey(file.open().file(), column).isPresent())
                && !texts.mayHaveKey(name)) {
            throw Columns.missing(
                    all.size() == 1 ? all.get(0).open().label(request.label()) : request.label(),
                    name,
                    all.stream()
                            .flatMap(file -> Stream.concat(
                                    file.open().names().stream(), file.open().file().folders().keySet().stream()))
                            .distinct()
                            .toList());
        }
    }

    private static boolean areAlike(OpenFile first, OpenFile second) {
        return first instanceof OpenFile.InParquet one
                ? second instanceof OpenFile.InParquet other
                        && one.footer().layout().equals(other.footer().layout())
                : first.getClass() == second.getClass();
    }

    private static String label(Request request, List<Bound> alike) {
        return request.label() + " (" + alike.get(0).open().file().path()
                + (alike.size() == 1 ? ")" : " and " + (alike.size() - 1) + " more)");
    }

    private Input scan(List<Bound> alike, List<Bound> all) {
        OpenFile first = alike.get(0).open();
        String label = label(request, alike);
        if (first instanceof OpenFile.InText) {
            List<TextBatches.Piece> pieces = alike.stream().map(this::piece).toList();
            return new Input.Streamed(
                    label, new TextBatches(texts, request.declared().names(), request.used(), columns, pieces));
        }
        boolean mayLackFields =
                all.size() > 1 && IntStream.range(0, columns.size()).allMatch(column -> hasFields(column, all));
        return first instanceof OpenFile.InParquet
                ? parquet(request, alike, mayLackFields)
                : new Input.Streamed(
                        label, Batches.of(GivenTables.GUESSED_ROWS, wanted -> arrowRows(alike, wanted, mayLackFields)));
    }

    /** Any row of JSON may have a key that the first ones lack. */
    private TextBatches.Piece piece(Bound file) {
        TextFile text = ((OpenFile.InText) file.open()).text();
        List<Integer> positions = IntStream.range(0, columns.size())
                .mapToObj(i -> text.isJson() && folderKey(file.open().file(), i).isEmpty()
                        ? i
                        : file.positions().get(i))
                .toList();
        return new TextBatches.Piece(text, positions, file.constants());
    }

    /** Whether each field of the column's structs is in some file. Text may have any. */
    private boolean hasFields(int column, List<Bound> all) {
        if (!columns.type(column).contains(type -> type.is(Kind.STRUCT))) {
            return true;
        }
        List<Type> stored = new ArrayList<>();
        for (Bound file : all) {
            int position = file.positions().get(column);
            if (file.open() instanceof OpenFile.InText) {
                return true;
            }
            if (position != Columns.ABSENT) {
                stored.add(
                        file.open() instanceof OpenFile.InArrow arrow
                                ? arrow.table()
                                        .schema(arrow.label(request.label()))
                                        .type(position)
                                : ((OpenFile.InParquet) file.open())
                                        .footer()
                                        .columns()
                                        .get(position)
                                        .type());
            }
        }
        return hasFields(columns.type(column), stored);
    }

    private static boolean hasFields(Type wanted, List<Type> stored) {
        return IntStream.range(0, wanted.children().size()).allMatch(i -> {
            List<Type> parts = stored.stream()
                    .filter(type -> type.kind() == wanted.kind())
                    .flatMap(type -> (wanted.fieldNames().isEmpty()
                                    ? List.of(i)
                                    : new Names(type.fieldNames()).find(wanted.fieldName(i)))
                            .stream()
                                    .filter(position ->
                                            position < type.children().size())
                                    .map(type::child))
                    .toList();
            return !parts.isEmpty() && hasFields(wanted.child(i), parts);
        });
    }

    static Input parquet(Request request, List<Bound> alike, boolean mayLackFields) {
        String label = label(request, alike);
        Schema columns = request.columns();
        List<Footer> footers = alike.stream()
                .map(file -> ((OpenFile.InParquet) file.open()).footer())
                .toList();
        List<Integer> positions = alike.get(0).positions();
        return new Input.Parquet(
                label,
                IntStream.range(0, alike.size())
                        .mapToObj(i -> new Input.Parquet.File(
                                footers.get(i).version(),
                                footers.get(i).rows(),
                                alike.get(i).constants()))
                        .toList(),
                IntStream.range(0, columns.size())
                        .mapToObj(i -> column(label, footers, positions.get(i), columns.field(i)))
                        .toList(),
                mayLackFields,
                rows -> footers.forEach(footer -> PageChecksums.verify(
                        footer,
                        positions.stream()
                                .filter(position -> position != Columns.ABSENT)
                                .map(footer.columns()::get)
                                .toList(),
                        rows,
                        request.deadline())));
    }

    private static Input.Parquet.Column column(String label, List<Footer> footers, int position, Field wanted) {
        if (position == Columns.ABSENT) {
            return new Input.Parquet.Column(position, wanted.type(), Encoding.PLAIN, List.of(), false);
        }
        Footer.Column stored = footers.get(0).columns().get(position);
        for (Footer footer : footers) {
            if (footer.inOldCalendar().get(position) == OldCalendar.Early.CERTAIN) {
                throw EarlyValues.refusal(
                        stored.name(), footer.version().location().toString());
            }
        }
        Encoding encoding = stored.encoding();
        if (encoding == Encoding.DURATION && stored.type().kind().isNested()) {
            throw FerryException.unsupported("column " + stored.name() + " of " + label
                    + " has durations inside a list, a" + " struct or a map, which Ferry reads only from Arrow files");
        }
        if (encoding == Encoding.DURATION && wanted.type().kind().isNumeric()) {
            // The plan asks for the count, which is what Parquet itself holds.
            return new Input.Parquet.Column(position, Type.I64, Encoding.PLAIN, List.of(), false);
        }
        List<BigDecimal> ends = footers.stream()
                .flatMap(footer -> footer.columns().get(position).range().stream())
                .toList();
        return new Input.Parquet.Column(
                position,
                stored.type(),
                encoding,
                ends.size() < 2 * footers.size() ? List.of() : List.of(Collections.min(ends), Collections.max(ends)),
                footers.stream().anyMatch(footer -> footer.inOldCalendar().containsKey(position)));
    }

    private Cursor arrowRows(List<Bound> files, int[] wanted, boolean mayLackFields) {
        return new Chained<>(files, file -> {
            OpenFile.InArrow arrow = (OpenFile.InArrow) file.open();
            int[] stored = Arrays.stream(wanted)
                    .filter(column -> file.positions().get(column) != Columns.ABSENT)
                    .toArray();
            Cursor rows = arrow.table()
                    .rows(
                            arrow.label(request.label()),
                            new Schema(Arrays.stream(stored)
                                    .mapToObj(columns::field)
                                    .toList()),
                            mayLackFields);
            return stored.length == wanted.length
                    ? rows
                    : rows.map(row -> {
                        @Nullable Object[] whole = new Object[wanted.length];
                        for (int i = 0, next = 0; i < wanted.length; i++) {
                            whole[i] = next < stored.length && stored[next] == wanted[i]
                                    ? row[next++]
                                    : file.constants().get(wanted[i]);
                        }
                        return whole;
                    });
        });
    }
}
