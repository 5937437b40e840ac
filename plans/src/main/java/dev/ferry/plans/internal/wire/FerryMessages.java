package dev.ferry.plans.internal.wire;

import static com.google.protobuf.DescriptorProtos.FieldDescriptorProto.Type.TYPE_BOOL;
import static com.google.protobuf.DescriptorProtos.FieldDescriptorProto.Type.TYPE_INT32;
import static com.google.protobuf.DescriptorProtos.FieldDescriptorProto.Type.TYPE_STRING;
import static dev.ferry.plans.internal.wire.WireSchema.message;
import static dev.ferry.plans.internal.wire.WireSchema.repeated;
import static dev.ferry.plans.internal.wire.WireSchema.scalar;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The messages of Ferry's own extension relations, which travel in an {@code Any}. See docs/extensions.md. */
public final class FerryMessages {
    public static final String RANGE = "type.googleapis.com/dev.ferry.Range";
    public static final String TRANSFORM = "type.googleapis.com/dev.ferry.Transform";
    public static final String UNNEST = "type.googleapis.com/dev.ferry.Unnest";
    public static final String RECURSIVE = "type.googleapis.com/dev.ferry.Recursive";
    public static final String PREVIOUS = "type.googleapis.com/dev.ferry.Previous";
    public static final String PARAMETER_NAMES = "type.googleapis.com/dev.ferry.ParameterNames";
    public static final String FILE_SINK = "type.googleapis.com/dev.ferry.FileSink";
    public static final String PARTITIONED_SINK = "type.googleapis.com/dev.ferry.PartitionedSink";

    /** Protobuf's own limit, which holds wherever it unpacks an {@code Any}. */
    static final int MAX_NESTING = 100;

    private FerryMessages() {}

    /** Built only for a plan that has one of them. */
    private static final class Holder {
        static final FileDescriptor FILE = build();
    }

    /** The message that a type URL names, if it is one of Ferry's. */
    public static @Nullable Descriptor find(String typeUrl) {
        return List.of(RANGE, TRANSFORM, UNNEST, RECURSIVE, PREVIOUS, PARAMETER_NAMES, FILE_SINK, PARTITIONED_SINK)
                        .contains(typeUrl)
                ? Holder.FILE.findMessageTypeByName(typeUrl.substring(typeUrl.lastIndexOf('.') + 1))
                : null;
    }

    /** What the message holds, if it is an {@code Any} with one of Ferry's messages. */
    public static @Nullable Message unpack(Message any) {
        Descriptor wrapper = any.getDescriptorForType();
        Descriptor type = isAny(wrapper) ? find((String) any.getField(Fields.get(wrapper, "type_url"))) : null;
        try {
            return type == null
                    ? null
                    : DynamicMessage.parseFrom(type, (ByteString) any.getField(Fields.get(wrapper, "value")));
        } catch (InvalidProtocolBufferException e) {
            throw damaged(e);
        }
    }

    static FerryException damaged(Exception cause) {
        return new FerryException(
                ErrorKind.INVALID_PLAN, "the extension message is damaged, or nested too deep", cause);
    }

    static boolean isAny(Descriptor type) {
        return type.getFullName().equals("google.protobuf.Any");
    }

    static List<Descriptor> all() {
        return Holder.FILE.getMessageTypes();
    }

    private static FileDescriptor build() {
        FileDescriptor algebra = Fields.get(
                        Fields.get(WireSchema.plan(), "relations").getMessageType(), "rel")
                .getMessageType()
                .getFile();
        FileDescriptor[] spec = Stream.concat(Stream.of(algebra), algebra.getDependencies().stream())
                .toArray(FileDescriptor[]::new);
        FileDescriptorProto.Builder file = FileDescriptorProto.newBuilder()
                .setName("dev/ferry/extensions.proto")
                .setPackage("dev.ferry")
                .setSyntax("proto3");
        Stream.of(spec).forEach(dependency -> file.addDependency(dependency.getName()));
        file.addMessageTypeBuilder().setName("Range").addField(message("count", 1, "Expression"));
        file.addMessageTypeBuilder()
                .setName("Transform")
                .addField(scalar("name", 1, TYPE_STRING))
                .addField(repeated(scalar("input_names", 2, TYPE_STRING)))
                .addField(repeated(scalar("partition_fields", 3, TYPE_INT32)))
                .addField(repeated(message("sorts", 4, "SortField")))
                .addField(message("output_schema", 5, "NamedStruct"));
        file.addMessageTypeBuilder()
                .setName("Unnest")
                .addField(repeated(message("lists", 1, "Expression")))
                .addField(scalar("outer", 2, TYPE_BOOL))
                .addField(scalar("position", 3, TYPE_BOOL));
        file.addMessageTypeBuilder().setName("Recursive").addField(scalar("distinct", 1, TYPE_BOOL));
        file.addMessageTypeBuilder().setName("Previous");
        file.addMessageTypeBuilder()
                .setName("ParameterNames")
                .addField(repeated(scalar("anchors", 1, TYPE_INT32)))
                .addField(repeated(scalar("names", 2, TYPE_STRING)));
        file.addMessageTypeBuilder()
                .setName("FileSink")
                .addField(scalar("uri", 1, TYPE_STRING))
                .addField(scalar("format", 2, TYPE_STRING));
        file.addMessageTypeBuilder()
                .setName("PartitionedSink")
                .addField(scalar("uri", 1, TYPE_STRING))
                .addField(scalar("format", 2, TYPE_STRING))
                .addField(repeated(scalar("partition_by", 3, TYPE_STRING)))
                .addField(scalar("keep_other_partitions", 4, TYPE_BOOL));
        try {
            return FileDescriptor.buildFrom(file.build(), spec);
        } catch (DescriptorValidationException e) {
            throw FerryException.internal("Ferry's extension messages are inconsistent", e);
        }
    }
}
