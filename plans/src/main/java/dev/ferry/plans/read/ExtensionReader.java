package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.FerryMessages;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Partitioning;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads Ferry's own extension relations, and refuses all others. */
final class ExtensionReader {
    /** For each recursion whose step is being read, the innermost first. */
    private final Deque<Rel.Previous> rounds = new ArrayDeque<>();

    Rel read(String kind, MessageReader relation, Host host) {
        MessageReader any = host.node.defines("detail") ? host.node.optional("detail") : null;
        String type = any == null ? "" : any.string("type_url");
        if (any != null && kind.equals("extension_leaf") && type.equals(FerryMessages.RANGE)) {
            return range(host, any.unpacked());
        }
        if (any != null && kind.equals("extension_single") && type.equals(FerryMessages.TRANSFORM)) {
            return transform(host, host.input(), any.unpacked());
        }
        if (any != null && kind.equals("extension_single") && type.equals(FerryMessages.UNNEST)) {
            return unnest(host, host.input(), any.unpacked());
        }
        if (any != null && kind.equals("extension_multi") && type.equals(FerryMessages.RECURSIVE)) {
            return recursive(host, any.unpacked());
        }
        if (any != null && kind.equals("extension_leaf") && type.equals(FerryMessages.PREVIOUS)) {
            any.unpacked();
            if (rounds.isEmpty()) {
                throw FerryException.invalid("the rows of a previous round stand outside the step of a recursion");
            }
            return new Rel.Previous(
                    rounds.element().correlation(), rounds.element().schema());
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

    private static Rel range(Host host, MessageReader detail) {
        Expr count = host.pass.exprs.read(detail.child("count"), host.over(Schema.EMPTY));
        return new Rel.Range(host.pass.conform(count, Type.I64, "a range's count", detail));
    }

    private static Rel transform(Host host, Rel input, MessageReader detail) {
        return new Rel.Transform(
                input,
                detail.string("name"),
                Schema.ofDepthFirst(
                        detail.strings("input_names"), input.schema().types()),
                detail.integers("partition_fields"),
                host.pass.exprs.sortKeys(detail.list("sorts"), host.overInputs(input.schema())),
                host.pass.types.schema(detail.child("output_schema")));
    }

    private static Rel unnest(Host host, Rel input, MessageReader detail) {
        List<Expr> lists = host.pass.exprs.all(detail.list("lists"), host.overInputs(input.schema()));
        return new Rel.Unnest(input, lists, detail.bool("outer"), detail.bool("position"));
    }

    private Rel recursive(Host host, MessageReader detail) {
        List<MessageReader> inputs = host.node.list("inputs");
        if (inputs.size() != 2) {
            throw FerryException.invalid("a recursion has two inputs, its seed and its step, not " + inputs.size());
        }
        Rel seed = host.input(inputs.get(0), host.outer);
        if (host.pass.current().isBlind()) {
            throw FerryException.invalid("the step of a recursion cannot be read without its seed");
        }
        rounds.push(new Rel.Previous(seed));
        Rel step = host.input(inputs.get(1), host.outer);
        return new Rel.Recursive(seed, step, rounds.pop().correlation(), detail.bool("distinct"));
    }

    /** The sink that a write to an extension table is, if it is Ferry's. */
    static @Nullable MessageReader sinkOf(MessageReader write) {
        MessageReader table = write.optional("extension_table");
        MessageReader any = table == null ? null : table.optional("detail");
        if (any == null) {
            return null;
        }
        if (List.of(FerryMessages.FILE_SINK, FerryMessages.PARTITIONED_SINK).contains(any.string("type_url"))) {
            return any.unpacked();
        }
        any.ignore("value");
        return null;
    }

    static Rel sink(MessageReader write, MessageReader detail, Schema schema, Rel input) {
        String format = detail.string("format");
        if (!format.matches("parquet|csv|tsv|json|jsonl")) {
            throw FerryException.unsupported(
                    "a file sink writes parquet, csv, tsv, json or jsonl, not '" + format + "'");
        }
        if (!write.enumName("op", "WRITE_OP_").equals("CTAS")
                || write.enumName("output", "OUTPUT_MODE_").startsWith("MODIFIED")) {
            throw FerryException.unsupported("a file sink is a CTAS with no output");
        }
        return new Rel.Sink(
                detail.string("uri"),
                Rel.Sink.Format.valueOf(format.toUpperCase(Locale.ROOT)),
                partitioning(detail, write.enumName("create_mode", "CREATE_MODE_")),
                schema,
                input);
    }

    private static @Nullable Partitioning partitioning(MessageReader detail, String ifExists) {
        if (!detail.defines("partition_by")) {
            if (!ifExists.equals("REPLACE_IF_EXISTS")) {
                throw FerryException.unsupported("a file sink is a CTAS with REPLACE_IF_EXISTS");
            }
            return null;
        }
        return new Partitioning(
                detail.strings("partition_by"),
                switch (ifExists) {
                    case "UNSPECIFIED", "ERROR_IF_EXISTS" -> Partitioning.Mode.CREATE;
                    case "APPEND_IF_EXISTS" -> Partitioning.Mode.APPEND;
                    case "REPLACE_IF_EXISTS" ->
                        detail.bool("keep_other_partitions")
                                ? Partitioning.Mode.REPLACE_PARTITIONS
                                : Partitioning.Mode.REPLACE;
                    default -> throw FerryException.lacking("a partitioned sink with " + ifExists);
                });
    }
}
