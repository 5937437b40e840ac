package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.io.Parallel;
import dev.ferry.consumer.api.internal.parquet.Footer;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.consumer.api.table.ListedColumn;
import dev.ferry.consumer.api.table.ListedFile;
import dev.ferry.consumer.api.table.Request;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Scans the Parquet files that a table's metadata lists. The engine reads them itself, but for those with deleted rows
 * or with values that it would not take as the table does.
 */
final class ListedScans {
    private final Request request;
    private final List<ListedColumn> table;
    private final List<ListedColumn> used = new ArrayList<>();

    private record Opened(ListedFile file, Footer footer) {}

    ListedScans(Request request, List<ListedColumn> table) {
        this.request = request;
        this.table = table;
        List<String> names = ListedColumn.schema(table).names();
        for (int position : request.positions(request.label(), names)) {
            Field wanted = request.columns().field(used.size());
            if (position == Columns.ABSENT) {
                throw Columns.missing(request.label(), wanted.name(), names);
            }
            ListedColumn column = table.get(position);
            checkReadable(column, column.name());
            if (!Conversions.possible(column.type(), wanted.type())) {
                throw Columns.badType(request.label(), wanted, column.type().label());
            }
            used.add(column);
        }
    }

    private void checkReadable(ListedColumn part, String name) {
        if (part.unreadable() != null) {
            throw FerryException.unsupported("column " + name + " of " + request.label() + " has the type "
                    + part.unreadable() + ", which Ferry does not read; leave it out of the query");
        }
        part.children().forEach(child -> checkReadable(child, name));
    }

    static Footer footer(ListedFile file) {
        try {
            return Footer.of(FileVersion.of(file.path()));
        } catch (IOException e) {
            throw IoErrors.reading(file.path(), e);
        }
    }

    Input of(List<ListedFile> files) {
        Map<Footer.Layout, List<Opened>> alike = new LinkedHashMap<>();
        Iterator<Footer> footers = files.stream().anyMatch(file -> Locations.isRemote(file.path()))
                ? Parallel.map(files, ListedScans::footer, request.deadline()::check)
                        .iterator()
                : files.stream().map(ListedScans::footer).iterator();
        for (ListedFile file : files) {
            request.deadline().check();
            Footer footer = footers.next();
            alike.computeIfAbsent(footer.layout(), unused -> new ArrayList<>()).add(new Opened(file, footer));
        }
        List<Input> parts = new ArrayList<>();
        List<ListedBatches.Piece> streamed = new ArrayList<>();
        for (List<Opened> group : alike.values()) {
            List<Binding> bindings = bind(group.get(0).footer());
            boolean plain = IntStream.range(0, used.size())
                    .allMatch(i -> bindings.get(i).isPlainFor(request.columns().type(i)));
            List<FileScans.Bound> direct = new ArrayList<>();
            for (Opened opened : group) {
                if (plain && !opened.file().hasDeletes() && !hasOldCalendar(opened.footer(), bindings)) {
                    direct.add(bound(opened, bindings));
                } else {
                    streamed.add(piece(opened));
                }
            }
            if (!direct.isEmpty()) {
                parts.add(FileScans.parquet(request, direct, false));
            }
        }
        if (!streamed.isEmpty()) {
            parts.add(new Input.Streamed(
                    request.label(), new ListedBatches(request.label(), used, request.columns(), streamed)));
        }
        return FileScans.joined(request, parts);
    }

    private static boolean hasOldCalendar(Footer footer, List<Binding> bindings) {
        return bindings.stream().map(Binding::position).anyMatch(footer.inOldCalendar()::containsKey);
    }

    private List<Binding> bind(Footer footer) {
        String label = request.label() + " (" + footer.version().location() + ")";
        Type ids = footer.fieldIds();
        if (ids.fieldNames().stream().allMatch(String::isEmpty)
                && table.stream().allMatch(column -> column.storedNames().isEmpty())) {
            throw FerryException.unsupported(
                    label + " has no field ids, and the table has no name mapping to find its columns by");
        }
        Type stored = Type.struct(Schema.of(
                footer.names(),
                footer.columns().stream().map(Footer.Column::type).toList()));
        return used.stream()
                .map(column -> Binding.of(label, column, stored, ids))
                .toList();
    }

    private FileScans.Bound bound(Opened opened, List<Binding> bindings) {
        List<@Nullable Object> constants = new ArrayList<>();
        for (Binding binding : bindings) {
            Object value = binding.isAbsent() ? binding.constant(opened.file().constants()) : null;
            constants.add(GivenTables.convert(
                    request.label(),
                    value,
                    binding.column().type(),
                    request.columns().field(constants.size())));
        }
        return new FileScans.Bound(
                new OpenFile.InParquet(new DataFile(opened.file().path()), opened.footer()),
                bindings.stream().map(Binding::position).toList(),
                constants);
    }

    private static ListedBatches.Piece piece(Opened opened) {
        ListedFile file = opened.file();
        return new ListedBatches.Piece(
                opened.footer().version(),
                opened.footer().rows(),
                file.constants(),
                file.deletedRows(),
                file.deletedKeys());
    }
}
