package dev.ferry.plans.internal.wire;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import dev.ferry.plans.internal.BuildOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Writes the spec's messages as the lines that {@link MessageType} reads. The build runs it, since making protobuf's
 * descriptors takes a new JVM longer than reading a plan does.
 */
public final class WireDigester {
    private WireDigester() {}

    /** Takes the folder of the classes. */
    public static void main(String[] arguments) throws IOException {
        Map<String, String> lines = new TreeMap<>();
        collect(WireSchema.plan(), lines);
        collect(WireSchema.expressions(), lines);
        BuildOutput.write(Path.of(arguments[0], MessageType.DIGEST), String.join("\n", lines.values()) + "\n");
    }

    private static void collect(Descriptor message, Map<String, String> lines) {
        if (lines.putIfAbsent(message.getFullName(), line(message)) == null) {
            message.getFields().stream()
                    .filter(field -> field.getType() == FieldDescriptor.Type.MESSAGE)
                    .forEach(field -> collect(field.getMessageType(), lines));
        }
    }

    /** The message's name, and after a tab each field: name, number, type, repeats, has presence, oneof and content. */
    static String line(Descriptor message) {
        StringJoiner line = new StringJoiner("\t", message.getFullName() + "\t", "");
        for (FieldDescriptor field : message.getFields()) {
            OneofDescriptor oneof = field.getContainingOneof();
            line.add(String.join(
                    " ",
                    field.getName(),
                    String.valueOf(field.getNumber()),
                    field.getLiteType().name(),
                    String.valueOf(field.isRepeated()),
                    String.valueOf(field.hasPresence()),
                    oneof == null ? "" : oneof.getName(),
                    content(field)));
        }
        return line.toString();
    }

    /** The name of a field's message, or the constants of its enum. */
    private static String content(FieldDescriptor field) {
        return switch (field.getType()) {
            case MESSAGE -> field.getMessageType().getFullName();
            case ENUM ->
                field.getEnumType().getValues().stream()
                        .map(value -> "," + value.getNumber() + "=" + value.getName())
                        .collect(Collectors.joining("", "", ","));
            default -> "";
        };
    }
}
