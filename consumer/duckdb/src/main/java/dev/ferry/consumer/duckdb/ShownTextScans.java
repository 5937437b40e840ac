package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.TextLayout;
import dev.ferry.consumer.sql.Scan;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Reads text files with DuckDB's own readers, for SQL that is shown. Those take some files otherwise than Ferry does,
 * so the two readings are compared first.
 */
final class ShownTextScans {
    private ShownTextScans() {}

    static Scan scan(Database database, Input.Streamed input, Schema wanted) {
        List<TextLayout> files = input.batches().layouts();
        if (files.isEmpty()) {
            throw FerryException.unsupported("plain DuckDB cannot read " + input.label() + "; convert it to Parquet");
        }
        Scan plain = InputScans.concatenate(
                files.stream().map(file -> scan(input.label(), file, wanted)).toList(), wanted);
        try (Callbacks callbacks = new Callbacks()) {
            Scan own = callbacks.scan(input.label(), wanted, input::batches);
            callbacks.start(database);
            List<List<String>> expected;
            try {
                expected = digest(database, own);
            } catch (FerryException e) {
                throw callbacks.cause(e);
            }
            try {
                if (expected.equals(digest(database, plain))) {
                    return plain;
                }
            } catch (FerryException unreadable) {
                // That is a difference too.
            }
        }
        throw FerryException.unsupported(
                "plain DuckDB does not read " + input.label() + " as Ferry does, as happens with"
                        + " another encoding, stray spaces or other spellings of values; convert it to Parquet");
    }

    private static List<List<String>> digest(Database database, Scan scan) {
        return database.inspect("SELECT count(*), sum(hash("
                + Sql.join(scan.columns().size() + 1, i -> i == 0 ? "0" : InputScans.column(scan, i - 1, "t"))
                + ")) FROM " + scan.from() + " AS t");
    }

    private static Scan scan(String label, TextLayout file, Schema wanted) {
        List<String> names = file.delimited() == null || Sql.keepsNames(file.names())
                ? file.names()
                : Sql.positionNames(file.names().size());
        List<Type> types = new ArrayList<>(Collections.nCopies(names.size(), Type.STRING));
        List<Scan.Column> columns = new ArrayList<>();
        for (int position : file.positions()) {
            Field field = wanted.field(columns.size());
            if (position == Columns.ABSENT) {
                String constant = Sql.literal(file.constants().get(columns.size()), field.type());
                columns.add(new Scan.Column("unused", unused -> constant));
            } else if (field.type().kind().isNested()) {
                types.set(position, field.type());
                columns.add(new Scan.Column(names.get(position)));
            } else {
                Conversion errors = Conversion.reading(label, field, "text");
                columns.add(new Scan.Column(names.get(position), text -> FromText.value(text, field.type(), errors)));
            }
        }
        String source = Sql.files(List.of(file.file())) + ", compression = "
                + Sql.text(file.compression().replace("none", "uncompressed"))
                + ", hive_partitioning = false, columns = {"
                + Sql.join(names.size(), i -> Sql.name(names.get(i)) + ": " + Sql.text(Sql.type(types.get(i)))) + "}";
        TextLayout.Delimited layout = file.delimited();
        return new Scan(
                layout == null ? "read_json(" + source + ", format = 'auto')" : delimited(source, layout, names),
                columns);
    }

    private static String delimited(String source, TextLayout.Delimited layout, List<String> names) {
        List<String> nulls = layout.nullTexts();
        // DuckDB insists on a null text, and no field outside quotes can be a line end.
        String from = "read_csv(" + source + ", auto_detect = false, header = false, skip = " + layout.linesToSkip()
                + ", delim = " + Sql.text(layout.delimiter()) + ", quote = " + Sql.text(layout.quote()) + ", escape = "
                + Sql.text(layout.escape()) + ", allow_quoted_nulls = false, nullstr = ["
                + (nulls.isEmpty() ? "chr(10)" : Sql.join(nulls.size(), i -> Sql.text(nulls.get(i)))) + "])";
        return !layout.skipsEmptyRows() || names.size() == 1
                ? from
                : "(SELECT * FROM " + from + " WHERE "
                        + names.stream()
                                .map(name -> Sql.name(name) + " IS NOT NULL")
                                .collect(Collectors.joining(" OR "))
                        + ")";
    }
}
