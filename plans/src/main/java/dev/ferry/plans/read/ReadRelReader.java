package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.repair.Repair;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.CommonType;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Names;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a read: its source, then its filter, then its mask. */
final class ReadRelReader {
    private static final int FIRST_WITH_ORDERED_MASKS = 108;

    private final PlanPass pass;
    private final Host host;
    private final MessageReader read;

    ReadRelReader(Host host) {
        this.pass = host.pass;
        this.host = host;
        this.read = host.node;
    }

    Rel read() {
        String kind = read.choice("read_type");
        Rel relation =
                switch (kind) {
                    case "named_table" -> stored(table(pass, read.child(kind)));
                    case "local_files" -> stored(files(read.child(kind)));
                    case "iceberg_table" -> stored(iceberg(read.child(kind)));
                    case "virtual_table" -> virtual(read.child(kind));
                    default -> throw read.badChoice("read_type", "kind of read");
                };
        Schema schema = pass.placed(relation, read).schema();
        // The spec lets a consumer skip this one: a plan that needs it applied has it again further up.
        read.ignore("best_effort_filter");
        MessageReader filter = read.optional("filter");
        if (filter != null) {
            relation = new Rel.Filter(relation, pass.exprs.condition(filter, host.over(relation)));
        }
        MessageReader projection = read.optional("projection");
        if (projection == null || !projection.has("select")) {
            read.ignore("projection");
            return relation;
        }
        Masks mask = new Masks(projection);
        List<Expr> columns = mask.columns(index -> Expr.Column.of(schema, index));
        List<Integer> positions = mask.positions();
        if (pass.repairs.origin().before(FIRST_WITH_ORDERED_MASKS)
                && IntStream.range(1, positions.size()).anyMatch(i -> positions.get(i) <= positions.get(i - 1))) {
            pass.repairs.fire(Repair.REORDERING_MASK, projection);
        }
        return new Rel.Project(
                relation, columns, positions.stream().map(schema::name).toList());
    }

    static Source.Table table(PlanPass pass, MessageReader table) {
        pass.refuseEnhancement(table, "advanced_extension");
        Source.Table named = new Source.Table(table.strings("names"));
        if (pass.repairs.origin().isDataFusion() && named.name().endsWith("()")) {
            throw FerryException.unsupported("DataFusion has left the arguments of " + named + " out of the plan");
        }
        return named;
    }

    private Rel stored(Source source) {
        MessageReader named = read.child("base_schema");
        MessageReader struct = named.optional("struct");
        if (!named.has("names") || (struct != null && struct.has("types"))) {
            return pass.types.table(named, schema -> {
                if (pass.repairs.origin().isDataFusion()
                        && Type.struct(schema).contains(type -> type.is(Kind.TIMESTAMP_TZ))) {
                    pass.tables.zones(source).forEach(pass.repairs.untold()::seeZone);
                }
                return pass.placed(new Rel.Read(source, schema), read);
            });
        }
        pass.repairs.fire(Repair.UNTYPED_SCHEMA, named);
        named.abandon();
        List<String> names = named.strings("names");
        try {
            Schema actual = pass.tables
                    .find(source)
                    .orElseThrow(() -> FerryException.missingInput("the plan has no column types for " + source
                            + ", so that table is needed to read it; give it with --data, --table or --db"));
            Names columns = new Names(actual.names());
            return new Rel.Read(
                    source,
                    Schema.of(
                            names,
                            names.stream()
                                    .map(name -> typeOf(name, columns.find(name), actual, source, named))
                                    .toList()));
        } catch (FerryException fault) {
            pass.report(fault, named);
            return new Rel.Read(source, Schema.of(names, Collections.nCopies(names.size(), Type.UNBOUND)));
        }
    }

    private Type typeOf(String name, List<Integer> found, Schema actual, Source source, MessageReader named) {
        if (found.size() != 1) {
            pass.report(
                    FerryException.missingInput("table " + source + " has "
                            + (found.isEmpty() ? "no column '" : "several columns that could be '") + name
                            + "'; its columns are " + String.join(", ", actual.names())),
                    named);
            return Type.UNBOUND;
        }
        return actual.type(found.get(0));
    }

    private static Source iceberg(MessageReader table) {
        if (!table.choice("table_type").equals("direct")) {
            throw table.badChoice("table_type", "kind of Iceberg table");
        }
        MessageReader direct = table.child("direct");
        String snapshot = direct.choice("snapshot");
        return new Source.Iceberg(
                direct.string("metadata_uri"),
                snapshot.equals("snapshot_id") ? snapshotId(direct.string(snapshot)) : null,
                snapshot.equals("snapshot_timestamp")
                        ? Instant.EPOCH.plus(direct.longValue(snapshot), ChronoUnit.MICROS)
                        : null);
    }

    private static Long snapshotId(String text) {
        try {
            return Long.valueOf(text);
        } catch (NumberFormatException e) {
            throw FerryException.invalid("the id of an Iceberg snapshot is a 64-bit integer, not '" + text + "'");
        }
    }

    private Source files(MessageReader files) {
        pass.refuseEnhancement(files, "advanced_extension");
        return new Source.LocalFiles(
                files.list("items").stream().map(ReadRelReader::file).toList());
    }

    private static Source.FileItem file(MessageReader item) {
        String path = item.choice("path_type");
        Source.PathKind kind =
                switch (path) {
                    case "uri_path" -> Source.PathKind.FILE_OR_FOLDER;
                    case "uri_path_glob" -> Source.PathKind.GLOB;
                    case "uri_file" -> Source.PathKind.FILE;
                    case "uri_folder" -> Source.PathKind.FOLDER;
                    default -> throw item.badChoice("path_type", "file's path");
                };
        item.ignore("partition_index");
        if (item.has("start")) {
            throw FerryException.unsupported("Ferry reads whole files, and the plan asks for a range of bytes")
                    .at(item.place().toString());
        }
        Source.FileFormat format =
                switch (item.choice("file_format")) {
                    case "parquet" -> {
                        item.child("parquet");
                        yield new Source.Parquet();
                    }
                    case "arrow" -> {
                        item.child("arrow");
                        yield new Source.Arrow();
                    }
                    case "text" -> text(item.child("text"));
                    default -> throw item.badChoice("file_format", "file format");
                };
        return new Source.FileItem(item.string(path), kind, format, item.longValue("length"));
    }

    private static Source.Text text(MessageReader text) {
        text.ignore("max_line_size");
        if (!text.has("field_delimiter") || text.longValue("header_lines_to_skip") < 0) {
            throw FerryException.invalid(
                            "a text file needs a delimiter, and a number of header lines that is not negative")
                    .at(text.place().toString());
        }
        return new Source.Text(
                text.string("field_delimiter"),
                text.string("quote"),
                text.string("escape"),
                text.longValue("header_lines_to_skip"),
                text.has("value_treated_as_null") ? text.string("value_treated_as_null") : null);
    }

    private Rel virtual(MessageReader table) {
        MessageReader named = read.optional("base_schema");
        MessageReader struct = named == null ? null : named.optional("struct");
        boolean typed = struct != null && (struct.has("types") || (named != null && !named.has("names")));
        return named != null && typed
                ? pass.types.table(named, schema -> pass.placed(virtual(table, schema), read))
                : virtual(table, null);
    }

    private Rel virtual(MessageReader table, @Nullable Schema declared) {
        boolean literals = pass.old.uses(table, "values", "expressions", Repair.OLD_VIRTUAL_TABLE);
        Scope scope = host.over(Schema.EMPTY);
        List<List<Expr>> rows = new ArrayList<>();
        for (MessageReader row : table.list(literals ? "values" : "expressions")) {
            List<Expr> values = new ArrayList<>();
            for (MessageReader field : row.list("fields")) {
                Type expected =
                        declared != null && values.size() < declared.size() ? declared.type(values.size()) : null;
                values.add(literals ? pass.literals.read(field, expected) : pass.exprs.read(field, scope));
            }
            int width = declared != null
                    ? declared.size()
                    : rows.isEmpty() ? values.size() : rows.get(0).size();
            if (values.size() != width) {
                throw FerryException.invalid("the row has " + values.size() + " values for " + width + " columns")
                        .at(row.place().toString());
            }
            rows.add(values);
        }
        Schema schema = declared != null ? declared : schemaOf(rows, read.optional("base_schema"));
        for (List<Expr> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                row.set(i, pass.conform(row.get(i), schema.type(i), "a value of the column " + schema.name(i), table));
            }
        }
        return new Rel.VirtualTable(rows, schema);
    }

    private Schema schemaOf(List<List<Expr>> rows, @Nullable MessageReader named) {
        pass.repairs.fire(Repair.MISSING_SCHEMA, read);
        List<Type> types = new ArrayList<>();
        for (int i = 0; !rows.isEmpty() && i < rows.get(0).size(); i++) {
            int index = i;
            types.add(CommonType.of(
                            rows.stream().map(row -> row.get(index).type()).toList())
                    .orElseThrow(
                            () -> FerryException.invalid("the values of column " + index + " have no common type")));
        }
        if (named == null || !named.has("names")) {
            return Schema.of(
                    IntStream.range(0, types.size()).mapToObj(i -> "column" + i).toList(), types);
        }
        named.abandon();
        return Schema.ofDepthFirst(named.strings("names"), types);
    }
}
