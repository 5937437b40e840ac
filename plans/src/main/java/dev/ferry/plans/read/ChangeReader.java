package dev.ferry.plans.read;

import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads writes, updates and DDL. */
final class ChangeReader {
    private final PlanPass pass;
    private final Host host;
    private final MessageReader node;

    ChangeReader(Host host) {
        this.pass = host.pass;
        this.host = host;
        this.node = host.node;
    }

    Rel write() {
        Rel input = host.input();
        MessageReader sink = ExtensionReader.sinkOf(node);
        if (sink != null) {
            Schema columns = pass.types.schema(node.child("table_schema"));
            return ExtensionReader.sink(node, sink, columns, conform(input, columns));
        }
        Source.Table table = target("write_type", "named_table");
        Schema schema = pass.types.schema(node.child("table_schema"));
        String operation = Enums.specified(node, "op", "WRITE_OP_");
        String ifExists = node.enumName("create_mode", "CREATE_MODE_").replace("_IF_EXISTS", "");
        return new Rel.Write(
                table,
                schema,
                operation.equals("CTAS") ? Rel.Write.Operation.CREATE : Rel.Write.Operation.valueOf(operation),
                ifExists.equals("UNSPECIFIED") ? Rel.Write.IfExists.ERROR : Rel.Write.IfExists.valueOf(ifExists),
                node.enumName("output", "OUTPUT_MODE_").startsWith("MODIFIED"),
                conform(input, schema));
    }

    Rel update() {
        Source.Table table = target("update_type", "named_table");
        Schema schema = pass.types.schema(node.child("table_schema"));
        Scope scope = host.over(schema);
        List<Rel.Update.Assignment> assignments = new ArrayList<>();
        for (MessageReader transformation : node.list("transformations")) {
            Expr.Column column = Expr.Column.of(schema, transformation.integer("column_target"));
            Expr value = pass.exprs.read(transformation.child("transformation"), scope);
            assignments.add(new Rel.Update.Assignment(column.index(), conform(value, schema.field(column.index()))));
        }
        MessageReader condition = node.optional("condition");
        return new Rel.Update(
                table,
                schema,
                condition == null ? Expr.Literal.TRUE : pass.exprs.condition(condition, scope),
                assignments);
    }

    Rel ddl() {
        MessageReader view = node.optional("view_definition");
        Rel definition = view == null ? null : host.input(view, host.outer);
        Source.Table table = target("write_type", "named_object");
        MessageReader named = node.optional("table_schema");
        Schema schema =
                named != null ? pass.types.schema(named) : definition != null ? definition.schema() : Schema.EMPTY;
        MessageReader given = node.optional("table_defaults");
        List<Expr.Literal> defaults = new ArrayList<>();
        for (MessageReader field : given == null ? List.<MessageReader>of() : given.list("fields")) {
            Expr.Literal literal = pass.literals.read(field, null);
            defaults.add(
                    defaults.size() < schema.size()
                                    && conform(literal, schema.field(defaults.size())) instanceof Expr.Literal fitted
                            ? fitted
                            : literal);
        }
        String action = Enums.specified(node, "op", "DDL_OP_");
        return new Rel.Ddl(
                table,
                Enums.specified(node, "object", "DDL_OBJECT_").equals("VIEW"),
                action.equals("DROP_IF_EXIST") ? Rel.Ddl.Action.DROP_IF_EXISTS : Rel.Ddl.Action.valueOf(action),
                schema,
                defaults,
                definition == null ? null : conform(definition, schema));
    }

    private Source.Table target(String oneof, String field) {
        MessageReader table = node.optional(field);
        if (table == null) {
            throw node.badChoice(oneof, "target");
        }
        return ReadRelReader.table(pass, table);
    }

    private Rel conform(Rel input, Schema schema) {
        if (input.schema().size() != schema.size()) {
            return input;
        }
        return RelReader.withCasts(
                input,
                IntStream.range(0, schema.size())
                        .mapToObj(i -> conform(Expr.Column.of(input.schema(), i), schema.field(i)))
                        .toList());
    }

    private Expr conform(Expr value, Field column) {
        return pass.conform(value, column.type(), "the value for the column " + column.name(), node);
    }
}
