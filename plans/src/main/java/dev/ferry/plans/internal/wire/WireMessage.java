package dev.ferry.plans.internal.wire;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import com.google.protobuf.UnknownFieldSet;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.MessageType.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One level of a message whose bytes passed {@link WireCheck}, with the values that protobuf's parser would give. The
 * messages in it stay {@linkplain Span spans} of bytes. {@code DynamicMessage} takes several times the time and memory.
 */
final class WireMessage {
    private static final Object[] NONE = {};

    /** Where a message's bytes lie. One that is given twice is the two merged, so a span can follow an earlier one. */
    static final class Span {
        private final byte[] bytes;
        private final int start;
        private final int length;
        private final @Nullable Span earlier;

        Span(byte[] bytes, int start, int length, @Nullable Span earlier) {
            this.bytes = bytes;
            this.start = start;
            this.length = length;
            this.earlier = earlier;
        }

        private List<Span> parts() {
            if (earlier == null) {
                return List.of(this);
            }
            List<Span> parts = new ArrayList<>();
            for (Span part = this; part != null; part = part.earlier) {
                parts.add(part);
            }
            Collections.reverse(parts);
            return parts;
        }

        private CodedInputStream input() {
            return CodedInputStream.newInstance(bytes, start, length);
        }
    }

    final MessageType type;
    private final Span span;
    private long set;

    /** One for each bit of {@link #set}, in order. */
    private Object[] values = NONE;

    private UnknownFieldSet.@Nullable Builder unknown;

    WireMessage(MessageType type, Span span) {
        this.type = type;
        this.span = span;
        try {
            for (Span part : span.parts()) {
                read(part);
            }
        } catch (IOException e) {
            throw passedTheCheck(e);
        }
    }

    /** The mask of the fields that it has. */
    long set() {
        return set;
    }

    /** A list if the field repeats. */
    Object get(Field field) {
        return (set & field.bit) != 0 ? values[position(field)] : field.repeated ? List.of() : field.defaultValue();
    }

    /** Keeps something else in place of the value of a field that is set. */
    void replace(Field field, Object value) {
        values[position(field)] = value;
    }

    UnknownFieldSet unknownFields() {
        return unknown == null ? UnknownFieldSet.getDefaultInstance() : unknown.build();
    }

    boolean hasUnknownFields() {
        return unknown != null;
    }

    Message toMessage() {
        DynamicMessage.Builder builder = DynamicMessage.newBuilder(type.descriptor());
        try {
            for (Span part : span.parts()) {
                CodedInputStream input = part.input();
                input.setRecursionLimit(2 * PlanCodec.MAX_NESTING);
                builder.mergeFrom(input);
            }
        } catch (IOException e) {
            throw passedTheCheck(e);
        }
        return builder.buildPartial();
    }

    static Object scalar(Field field, CodedInputStream input) throws IOException {
        return switch (field.type) {
            case INT32, UINT32 -> input.readInt32();
            case INT64, UINT64 -> input.readInt64();
            case SINT32 -> input.readSInt32();
            case SINT64 -> input.readSInt64();
            case FIXED32, SFIXED32 -> input.readFixed32();
            case FIXED64, SFIXED64 -> input.readFixed64();
            case FLOAT -> input.readFloat();
            case DOUBLE -> input.readDouble();
            case BOOL -> input.readBool();
            case STRING -> input.readStringRequireUtf8();
            case BYTES -> input.readBytes();
            case ENUM -> input.readEnum();
            case MESSAGE, GROUP -> throw new IllegalArgumentException(field.name);
        };
    }

    private void read(Span part) throws IOException {
        CodedInputStream input = part.input();
        for (int tag = input.readTag(); tag != 0; tag = input.readTag()) {
            Field field = type.ofTag(tag);
            if (field == null) {
                unknown = unknown == null ? UnknownFieldSet.newBuilder() : unknown;
                unknown.mergeFieldFrom(tag, input);
            } else if (field.isMessage()) {
                int length = input.readRawVarint32();
                Span earlier = !field.repeated && (set & field.bit) != 0 ? (Span) get(field) : null;
                add(field, new Span(part.bytes, part.start + input.getTotalBytesRead(), length, earlier));
                input.skipRawBytes(length);
            } else if (field.isPacked(tag)) {
                int outer = input.pushLimit(input.readRawVarint32());
                while (!input.isAtEnd()) {
                    add(field, scalar(field, input));
                }
                input.popLimit(outer);
            } else {
                add(field, scalar(field, input));
            }
        }
    }

    @SuppressWarnings("unchecked")
    private void add(Field field, Object value) {
        if (field.repeated) {
            if ((set & field.bit) == 0) {
                put(field, new ArrayList<>(4));
            }
            ((List<Object>) get(field)).add(value);
        } else if (!field.hasPresence && value.equals(field.defaultValue())) {
            clear(field);
        } else {
            long rival = set == 0 ? 0 : set & field.rivals();
            if (rival != 0) {
                clear(type.first(rival));
            }
            put(field, value);
        }
    }

    private void put(Field field, Object value) {
        int position = position(field);
        if ((set & field.bit) == 0) {
            Object[] more = new Object[values.length + 1];
            System.arraycopy(values, 0, more, 0, position);
            System.arraycopy(values, position, more, position + 1, values.length - position);
            values = more;
            set |= field.bit;
        }
        values[position] = value;
    }

    private void clear(Field field) {
        if ((set & field.bit) != 0) {
            int position = position(field);
            System.arraycopy(values, position + 1, values, position, values.length - position - 1);
            values = Arrays.copyOf(values, values.length - 1);
            set &= ~field.bit;
        }
    }

    private int position(Field field) {
        return Long.bitCount(set & (field.bit - 1));
    }

    private static FerryException passedTheCheck(IOException e) {
        return FerryException.internal("bytes that passed the check do not decode", e);
    }
}
