package dev.ferry.plans.write;

import com.google.protobuf.Message;
import dev.ferry.plans.internal.wire.FerryMessages;
import dev.ferry.plans.model.Partitioning;
import dev.ferry.plans.model.Rel;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Writes Ferry's own extension relations. */
final class ExtensionWriter {
    private final Writing writing;
    private final RelWriter relations;

    ExtensionWriter(Writing writing, RelWriter relations) {
        this.writing = writing;
        this.relations = relations;
    }

    Written range(Rel.Range range) {
        MessageWriter body = new MessageWriter();
        MessageWriter detail = MessageWriter.of("count", relations.values(body).write(range.count()));
        return new Written("extension_leaf", body.set("detail", packed(FerryMessages.RANGE, detail)), 1);
    }

    Written transform(Rel.Transform transform) {
        MessageWriter body = MessageWriter.of("input", relations.write(transform.input()));
        MessageWriter detail = MessageWriter.of("name", transform.name())
                .set("input_names", transform.inputSchema().depthFirstNames())
                .set("partition_fields", transform.partition())
                .set("sorts", relations.values(body).sorts(transform.order()))
                .set("output_schema", writing.types().namedStruct(transform.schema()));
        body.set("detail", packed(FerryMessages.TRANSFORM, detail));
        return new Written("extension_single", body, transform.schema().size());
    }

    Written unnest(Rel.Unnest unnest) {
        MessageWriter body = MessageWriter.of("input", relations.write(unnest.input()));
        MessageWriter detail = MessageWriter.of("lists", relations.values(body).write(unnest.lists()))
                .set("outer", unnest.outer())
                .set("position", unnest.position());
        body.set("detail", packed(FerryMessages.UNNEST, detail));
        return new Written("extension_single", body, unnest.schema().size());
    }

    Written recursive(Rel.Recursive recursive) {
        MessageWriter body = MessageWriter.of(
                        "inputs",
                        recursive.inputs().stream().map(relations::write).toList())
                .set("detail", packed(FerryMessages.RECURSIVE, MessageWriter.of("distinct", recursive.distinct())));
        return new Written("extension_multi", body, recursive.schema().size());
    }

    Written previous(Rel.Previous previous) {
        MessageWriter body = MessageWriter.of("detail", packed(FerryMessages.PREVIOUS, new MessageWriter()));
        return new Written("extension_leaf", body, previous.schema().size());
    }

    Written sink(Rel.Sink sink) {
        writing.dialect().need(60, "a write that replaces a file");
        MessageWriter detail = MessageWriter.of("uri", TableWriter.keyless(sink.uri()))
                .set("format", sink.format().name().toLowerCase(Locale.ROOT));
        Partitioning partitioning = sink.partitioning();
        Partitioning.Mode mode = partitioning == null ? Partitioning.Mode.REPLACE : partitioning.mode();
        if (partitioning != null) {
            detail.set("partition_by", partitioning.columns())
                    .set("keep_other_partitions", mode == Partitioning.Mode.REPLACE_PARTITIONS);
        }
        String ifExists =
                switch (mode) {
                    case CREATE -> "ERROR";
                    case REPLACE, REPLACE_PARTITIONS -> "REPLACE";
                    case APPEND -> "APPEND";
                };
        String type = partitioning == null ? FerryMessages.FILE_SINK : FerryMessages.PARTITIONED_SINK;
        MessageWriter body = MessageWriter.of("extension_table", MessageWriter.of("detail", packed(type, detail)))
                .set("table_schema", writing.types().namedStruct(sink.schema()))
                .set("op", "WRITE_OP_CTAS")
                .set("create_mode", "CREATE_MODE_" + ifExists + "_IF_EXISTS")
                .set("output", "OUTPUT_MODE_NO_OUTPUT")
                .set("input", relations.write(sink.input()));
        return new Written("write", body, sink.schema().size());
    }

    /** As an optimization, which a consumer that does not know it may pass over. */
    static MessageWriter parameterNames(Map<Integer, String> names) {
        MessageWriter detail =
                MessageWriter.of("anchors", List.copyOf(names.keySet())).set("names", List.copyOf(names.values()));
        return MessageWriter.of("optimization", List.of(packed(FerryMessages.PARAMETER_NAMES, detail)));
    }

    private static MessageWriter packed(String typeUrl, MessageWriter detail) {
        Message message = detail.build(Objects.requireNonNull(FerryMessages.find(typeUrl)));
        return MessageWriter.of("type_url", typeUrl).set("value", message.toByteString());
    }
}
