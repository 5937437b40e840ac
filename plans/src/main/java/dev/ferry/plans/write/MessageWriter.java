package dev.ferry.plans.write;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import com.google.protobuf.UnknownFieldSet;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.PlanSize;
import dev.ferry.plans.types.Values;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A message that is being written, with its fields by name. It learns its type when it is built. */
final class MessageWriter {
    /** Names and values in turn: a large plan has millions of drafts, and most have one field or two. */
    private Object[] fields = {};

    private Map<String, Long> trailing = Map.of();

    static MessageWriter of(String field, Object value) {
        return new MessageWriter().set(field, value);
    }

    /** Takes a draft, a number, a boolean, text, bytes or an enum value's name, or a list of one of these. */
    MessageWriter set(String field, Object value) {
        int at = position(field);
        if (at == fields.length) {
            fields = Arrays.copyOf(fields, at + 2);
            fields[at] = field;
        }
        fields[at + 1] = value;
        return this;
    }

    private int position(String field) {
        int at = 0;
        while (at < fields.length && !fields[at].equals(field)) {
            at += 2;
        }
        return at;
    }

    /** Puts an integer after the other fields on the wire, where it wins in a reader that has them in one oneof. */
    MessageWriter setLast(String field, long value) {
        trailing = new LinkedHashMap<>(trailing);
        trailing.put(field, value);
        return this;
    }

    /** The message in a field, which is made if it is not there. */
    MessageWriter child(String field) {
        int at = position(field);
        if (at == fields.length) {
            set(field, new MessageWriter());
        }
        return (MessageWriter) fields[at + 1];
    }

    /** Refuses what Ferry would refuse to read, and gives the depth of the deepest message. */
    int measure(PlanSize size, int depth) {
        int deepest = depth;
        size.addMessage(depth);
        for (int at = 1; at < fields.length; at += 2) {
            for (Object value : fields[at] instanceof List<?> items ? items : List.of(fields[at])) {
                if (value instanceof MessageWriter child) {
                    deepest = Math.max(deepest, child.measure(size, depth + 1));
                } else {
                    size.addValue(
                            value instanceof String text
                                    ? text.length()
                                    : value instanceof ByteString bytes ? bytes.size() : 0);
                }
            }
        }
        return deepest;
    }

    Message build(Descriptor type) {
        DynamicMessage.Builder builder = DynamicMessage.newBuilder(type);
        for (int at = 0; at < fields.length; at += 2) {
            String name = (String) fields[at];
            Object value = fields[at + 1];
            FieldDescriptor field = Objects.requireNonNull(type.findFieldByName(name), name);
            if (value instanceof List<?> items) {
                items.forEach(item -> builder.addRepeatedField(field, convert(field, item)));
            } else {
                builder.setField(field, convert(field, value));
            }
        }
        trailing.forEach((name, value) -> setLast(builder, type.findFieldByName(name), value));
        return builder.buildPartial();
    }

    /** Protobuf writes known fields in the order of their numbers, and unknown ones after them. */
    static void setLast(Message.Builder builder, FieldDescriptor field, long value) {
        builder.mergeUnknownFields(UnknownFieldSet.newBuilder()
                .addField(
                        field.getNumber(),
                        UnknownFieldSet.Field.newBuilder().addVarint(value).build())
                .build());
    }

    private static Object convert(FieldDescriptor field, Object value) {
        return switch (field.getJavaType()) {
            case MESSAGE -> ((MessageWriter) value).build(field.getMessageType());
            case ENUM -> Objects.requireNonNull(field.getEnumType().findValueByName((String) value), (String) value);
            case INT -> Math.toIntExact(((Number) value).longValue());
            case LONG -> ((Number) value).longValue();
            case STRING -> text((String) value);
            default -> value;
        };
    }

    private static String text(String value) {
        // Protobuf would write a question mark in its place.
        if (!Values.isUnicode(value)) {
            throw FerryException.invalid(
                    "the text '" + value + "' holds half of a surrogate pair, so it is not Unicode");
        }
        return value;
    }
}
