package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.FerryMessages;
import dev.ferry.plans.internal.wire.Node;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads Ferry's own extension relations, and refuses all others. */
final class ExtensionReader {
    private ExtensionReader() {}

    static Rel read(String kind, Node relation, Host host) {
        Node any = host.node.defines("detail") ? host.node.optional("detail") : null;
        String type = any == null ? "" : any.string("type_url");
        if (any != null && kind.equals("extension_leaf") && type.equals(FerryMessages.RANGE)) {
            return range(host, any.unpacked());
        }
        if (any != null && kind.equals("extension_single") && type.equals(FerryMessages.TRANSFORM)) {
            return transform(host, host.input(), any.unpacked());
        }
        for (String field : List.of("input", "inputs")) {
            if (host.node.defines(field)) {
                host.node.list(field).forEach(input -> host.input(input, host.outer));
            }
        }
        if (any == null) {
            throw relation.badChoice("rel_type", "relation");
        }
        any.ignore("value");
        throw FerryException.unsupported("the extension relation '" + type + "' is not one that Ferry knows");
    }

    private static Rel range(Host host, Node detail) {
        Expr count = host.pass.exprs.read(detail.child("count"), host.over(Schema.EMPTY));
        return new Rel.Range(host.pass.conform(count, Type.I64, "a range's count", detail));
    }

    private static Rel transform(Host host, Rel input, Node detail) {
        return new Rel.Transform(
                input,
                detail.string("name"),
                Schema.ofDepthFirst(
                        detail.strings("input_names"), input.schema().types()),
                detail.integers("partition_fields"),
                host.pass.exprs.sortKeys(detail.list("sorts"), host.overInputs(input.schema())),
                host.pass.types.schema(detail.child("output_schema")));
    }

    /** The sink that a write to an extension table is, if it is Ferry's. */
    static @Nullable Node sinkOf(Node write) {
        Node table = write.optional("extension_table");
        Node any = table == null ? null : table.optional("detail");
        if (any == null) {
            return null;
        }
        if (any.string("type_url").equals(FerryMessages.FILE_SINK)) {
            return any.unpacked();
        }
        any.ignore("value");
        return null;
    }

    static Rel sink(Node write, Node detail, Schema schema, Rel input) {
        String format = detail.string("format");
        if (!format.equals("parquet") && !format.equals("csv")) {
            throw FerryException.unsupported("a file sink writes parquet or csv, not '" + format + "'");
        }
        if (!write.enumName("op", "WRITE_OP_").equals("CTAS")
                || !write.enumName("create_mode", "CREATE_MODE_").equals("REPLACE_IF_EXISTS")
                || write.enumName("output", "OUTPUT_MODE_").startsWith("MODIFIED")) {
            throw FerryException.unsupported("a file sink is a CTAS with REPLACE_IF_EXISTS and no output");
        }
        return new Rel.Sink(
                detail.string("uri"), Rel.Sink.Format.valueOf(format.toUpperCase(Locale.ROOT)), schema, input);
    }
}
