package dev.ferry.plans.write;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SetOperation;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the relations that read or change tables. */
final class TableWriter {
    private final Writing writing;
    private final RelWriter relations;

    TableWriter(Writing writing, RelWriter relations) {
        this.writing = writing;
        this.relations = relations;
    }

    Written read(Rel.Read read) {
        Schema schema = new Schema(read.schema().fields().stream()
                .map(field -> field.withType(writing.dialect().stated(field.type())))
                .toList());
        MessageWriter body = MessageWriter.of("base_schema", writing.types().namedStruct(schema));
        if (read.source() instanceof Source.Table table) {
            body.set("named_table", named(table));
        } else if (read.source() instanceof Source.Iceberg table) {
            body.set("iceberg_table", MessageWriter.of("direct", iceberg(table)));
        } else {
            List<Source.FileItem> items = ((Source.LocalFiles) read.source()).items();
            body.set(
                    "local_files",
                    MessageWriter.of("items", items.stream().map(this::file).toList()));
        }
        return new Written("read", body, schema.size());
    }

    /** Refuses a URL of S3 that holds keys, since a plan is passed around. */
    static String keyless(String uri) {
        if (uri.regionMatches(true, 0, "s3", 0, 2) && !uri.equals(Source.withoutSecrets(uri))) {
            throw FerryException.invalid(Source.withoutSecrets(uri)
                    + " has a user, a password or parameters, which do not belong in a plan; give keys where it runs");
        }
        return uri;
    }

    private MessageWriter iceberg(Source.Iceberg table) {
        writing.dialect().need(64, "an Iceberg table");
        MessageWriter direct = MessageWriter.of("metadata_uri", keyless(table.metadataUri()));
        Long id = table.snapshotId();
        Instant time = table.snapshotTime();
        if (time != null) {
            // In seconds first, since nanoseconds overflow.
            direct.set(
                    "snapshot_timestamp",
                    TimeUnit.SECONDS.toMicros(time.getEpochSecond()) + time.get(ChronoField.MICRO_OF_SECOND));
        }
        return id == null ? direct : direct.set("snapshot_id", id.toString());
    }

    private MessageWriter file(Source.FileItem item) {
        String path =
                switch (item.kind()) {
                    case FILE_OR_FOLDER -> "uri_path";
                    case GLOB -> "uri_path_glob";
                    case FILE -> "uri_file";
                    case FOLDER -> "uri_folder";
                };
        MessageWriter file = MessageWriter.of(path, keyless(item.uri()));
        if (item.length() != 0) {
            file.set("length", item.length());
        }
        if (!(item.format() instanceof Source.Text text)) {
            return file.set(item.format() instanceof Source.Arrow ? "arrow" : "parquet", new MessageWriter());
        }
        writing.dialect().need(54, "a delimited text file");
        MessageWriter options = MessageWriter.of("field_delimiter", text.delimiter())
                .set("quote", text.quote())
                .set("escape", text.escape())
                .set("header_lines_to_skip", text.linesToSkip());
        String nullText = text.nullText();
        return file.set("text", nullText == null ? options : options.set("value_treated_as_null", nullText));
    }

    Written virtualTable(Rel.VirtualTable table) {
        Schema schema = new Schema(table.schema().fields().stream()
                .map(field -> field.withType(writing.dialect().stated(field.type())))
                .toList());
        MessageWriter body = MessageWriter.of("base_schema", writing.types().namedStruct(schema));
        if (writing.dialect().has(59)) {
            // substrait-java rejects a table that has the old field beside this one.
            ExprWriter values = relations.values(body);
            List<MessageWriter> rows = table.rows().stream()
                    .map(row -> MessageWriter.of(
                            "fields",
                            IntStream.range(0, row.size())
                                    .mapToObj(i -> values.writeAs(row.get(i), schema.type(i)))
                                    .toList()))
                    .toList();
            body.set("virtual_table", MessageWriter.of("expressions", rows));
        } else if (table.expressions().stream().allMatch(TableWriter::isPlainLiteral)) {
            List<MessageWriter> rows =
                    table.rows().stream().map(row -> literals(row, schema)).toList();
            body.set("virtual_table", MessageWriter.of("values", rows));
        } else {
            return rowByRow(table).accept(relations);
        }
        return new Written("read", body, schema.size());
    }

    private static boolean isPlainLiteral(Expr value) {
        return value instanceof Expr.Literal literal && !LiteralWriter.needsCast(literal.value(), literal.type());
    }

    private MessageWriter literals(List<? extends Expr> row, Schema schema) {
        List<@Nullable Object> values = new ArrayList<>();
        row.forEach(value -> values.add(((Expr.Literal) value).value()));
        return writing.literals().fields(values, schema.types());
    }

    private static Rel rowByRow(Rel.VirtualTable table) {
        Expr.Literal filler = Expr.Literal.TRUE;
        Rel oneRow = new Rel.VirtualTable(List.of(List.of(filler)), Schema.of(new Field("row", filler.type())));
        List<Rel> rows = table.rows().stream()
                .<Rel>map(row -> new Rel.Project(oneRow, row))
                .toList();
        return rows.size() == 1 ? rows.get(0) : new Rel.SetOp(SetOperation.UNION_ALL, rows);
    }

    Written change(Rel.Change change) {
        int width = change.schema().size();
        if (change instanceof Rel.Write write) {
            return new Written("write", write(write), width);
        }
        return change instanceof Rel.Update update
                ? new Written("update", update(update), width)
                : new Written("ddl", ddl((Rel.Ddl) change), width);
    }

    private MessageWriter write(Rel.Write write) {
        boolean creates = write.operation() == Rel.Write.Operation.CREATE;
        MessageWriter body = MessageWriter.of("named_table", named(write.table()))
                .set("table_schema", writing.types().namedStruct(write.schema()))
                .set("op", "WRITE_OP_" + (creates ? "CTAS" : write.operation()))
                .set("input", relations.write(write.input()))
                .set("output", write.returnsRows() ? "OUTPUT_MODE_MODIFIED_RECORDS" : "OUTPUT_MODE_NO_OUTPUT");
        if (creates && (writing.dialect().has(60) || write.ifExists() != Rel.Write.IfExists.ERROR)) {
            writing.dialect().need(60, "what to do if the table exists");
            body.set("create_mode", "CREATE_MODE_" + write.ifExists() + "_IF_EXISTS");
        }
        return body;
    }

    private MessageWriter update(Rel.Update update) {
        writing.dialect().need(61, "an update");
        MessageWriter body = MessageWriter.of("named_table", named(update.table()))
                .set("table_schema", writing.types().namedStruct(update.tableSchema()));
        // An update has had a place for an anchor only since 0.101.
        ExprWriter values = relations.values(new Scope(body, writing.dialect().has(101)));
        List<MessageWriter> assignments = update.assignments().stream()
                .map(assignment -> MessageWriter.of("transformation", values.write(assignment.value()))
                        .set("column_target", assignment.column()))
                .toList();
        return body.set("condition", values.write(update.condition())).set("transformations", assignments);
    }

    private MessageWriter ddl(Rel.Ddl ddl) {
        MessageWriter body = MessageWriter.of("named_object", named(ddl.table()))
                .set("table_schema", writing.types().namedStruct(ddl.tableSchema()))
                .set("object", ddl.view() ? "DDL_OBJECT_VIEW" : "DDL_OBJECT_TABLE")
                .set(
                        "op",
                        "DDL_OP_" + (ddl.action() == Rel.Ddl.Action.DROP_IF_EXISTS ? "DROP_IF_EXIST" : ddl.action()));
        if (!ddl.defaults().isEmpty()) {
            body.set("table_defaults", literals(ddl.defaults(), ddl.tableSchema()));
        }
        Rel definition = ddl.definition();
        return definition == null ? body : body.set("view_definition", relations.write(definition));
    }

    private static MessageWriter named(Source.Table table) {
        table.names().forEach(TableWriter::keyless);
        return MessageWriter.of("names", table.names());
    }
}
