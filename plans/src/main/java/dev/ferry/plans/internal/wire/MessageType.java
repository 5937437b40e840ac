package dev.ferry.plans.internal.wire;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A message's fields, arranged so that one is found quickly by its name or its tag. They come from a line of {@link
 * WireDigester}, so that reading a binary plan needs none of protobuf's descriptors.
 */
final class MessageType {
    static final String DIGEST = "dev/ferry/plans/internal/wire/messages.tsv";

    private static final Map<String, String> LINES = readDigest();
    private static final Map<String, MessageType> KNOWN = new ConcurrentHashMap<>();

    /** Protobuf's own tags take a byte or two up to here, and nearly all of the spec's fields lie below it. */
    private static final int DENSE_NUMBERS = 64;

    final String fullName;
    private final Supplier<Descriptor> descriptor;
    private final Field[] fields;
    private final @Nullable Field[] byNumber = new Field[DENSE_NUMBERS];
    private final Map<String, Field> byName = new HashMap<>();
    private final Map<String, Long> oneofs = new HashMap<>();

    final class Field {
        final String name;
        final int number;
        final WireFormat.FieldType type;
        final boolean repeated;
        final boolean hasPresence;
        /** Whether it holds or refers to {@link Detached} subtrees. */
        final boolean detaches;

        /** Sets of fields are masks, by position in the message. The widest message has 33 fields. */
        final long bit;

        private final String oneof;
        private final String content;
        private @Nullable MessageType messageType;

        private Field(int index, String[] parts) {
            name = parts[0];
            number = Integer.parseInt(parts[1]);
            type = WireFormat.FieldType.valueOf(parts[2]);
            repeated = Boolean.parseBoolean(parts[3]);
            hasPresence = Boolean.parseBoolean(parts[4]);
            oneof = parts[5];
            content = parts[6];
            detaches = name.startsWith("detached_");
            bit = 1L << index;
        }

        /** The other fields of its oneof. */
        long rivals() {
            return oneof.isEmpty() ? 0 : oneof(oneof) & ~bit;
        }

        boolean isMessage() {
            return type == WireFormat.FieldType.MESSAGE;
        }

        boolean isPacked(int tag) {
            return repeated
                    && type.isPackable()
                    && WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED;
        }

        /** That of a field that holds no message. An enum's value is its number. */
        Object defaultValue() {
            return switch (type.getJavaType()) {
                case INT, ENUM -> 0;
                case LONG -> 0L;
                case FLOAT -> 0f;
                case DOUBLE -> 0d;
                case BOOLEAN -> false;
                case STRING -> "";
                case BYTE_STRING -> ByteString.EMPTY;
                case MESSAGE -> throw new IllegalArgumentException(name);
            };
        }

        /** The first name that the field's enum has for a number, or the empty string. */
        String constant(int value) {
            String key = "," + value + "=";
            int at = content.indexOf(key);
            return at < 0 ? "" : content.substring(at + key.length(), content.indexOf(',', at + 1));
        }

        /** Found late, since messages hold one another. */
        MessageType messageType() {
            MessageType known = messageType;
            if (known == null) {
                known = of(content, () -> descriptor().findFieldByNumber(number).getMessageType());
                messageType = known;
            }
            return known;
        }
    }

    private MessageType(String line, Supplier<Descriptor> descriptor) {
        this.descriptor = descriptor;
        @SuppressWarnings("StringSplitter") // A message without fields ends in a tab.
        String[] parts = line.split("\t");
        fullName = parts[0];
        fields = new Field[parts.length - 1];
        for (int i = 0; i < fields.length; i++) {
            Field field = new Field(i, parts[i + 1].split(" ", -1));
            fields[i] = field;
            byName.put(field.name, field);
            if (field.number < DENSE_NUMBERS) {
                byNumber[field.number] = field;
            }
            oneofs.put(field.oneof, oneofs.getOrDefault(field.oneof, 0L) | field.bit);
        }
    }

    static MessageType plan() {
        return of("substrait.Plan", WireSchema::plan);
    }

    static MessageType expressions() {
        return of("substrait.ExtendedExpression", WireSchema::expressions);
    }

    static MessageType of(Descriptor descriptor) {
        return of(descriptor.getFullName(), () -> descriptor);
    }

    private static MessageType of(String fullName, Supplier<Descriptor> descriptor) {
        return KNOWN.computeIfAbsent(fullName, absent -> {
            String line = LINES.get(fullName);
            return new MessageType(line != null ? line : WireDigester.line(descriptor.get()), descriptor);
        });
    }

    /** It only saves time: a message that it lacks, as it does Ferry's own, is taken from its descriptor. */
    private static Map<String, String> readDigest() {
        Map<String, String> lines = new HashMap<>();
        try (InputStream in = MessageType.class.getResourceAsStream("/" + DIGEST)) {
            if (in != null) {
                for (String line : new String(in.readAllBytes(), StandardCharsets.ISO_8859_1).split("\n", 0)) {
                    lines.put(line.substring(0, line.indexOf('\t')), line);
                }
            }
            return lines;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Descriptor descriptor() {
        return descriptor.get();
    }

    boolean defines(String name) {
        return byName.containsKey(name);
    }

    Field field(String name) {
        return Objects.requireNonNull(byName.get(name), name);
    }

    /** The first field of a mask that is not empty. */
    Field first(long mask) {
        return fields[Long.numberOfTrailingZeros(mask)];
    }

    long oneof(String name) {
        return Objects.requireNonNull(oneofs.get(name), name);
    }

    /** Null for an unknown field, which to protobuf includes a known number with the wrong encoding. */
    @Nullable
    Field ofTag(int tag) {
        int number = WireFormat.getTagFieldNumber(tag);
        Field field = number < DENSE_NUMBERS ? byNumber[number] : sparse(number);
        return field != null && (field.type.getWireType() == WireFormat.getTagWireType(tag) || field.isPacked(tag))
                ? field
                : null;
    }

    private @Nullable Field sparse(int number) {
        for (Field field : fields) {
            if (field.number == number) {
                return field;
            }
        }
        return null;
    }
}
