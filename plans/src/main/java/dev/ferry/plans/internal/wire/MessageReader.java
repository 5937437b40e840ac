package dev.ferry.plans.internal.wire;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import com.google.protobuf.UnknownFieldSet;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.MessageType.Field;
import dev.ferry.plans.internal.wire.WireMessage.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A message that is being read. It remembers which fields were asked for, so that {@link #reportUnread} can refuse
 * every other one: a field is either understood, set aside by name, or an error.
 */
public final class MessageReader {
    private final WireMessage message;
    private final MessagePath place;

    /** Masks of the fields that were asked for, and of those whose messages became nodes. */
    private long read;

    private long entered;

    private @Nullable MessageReader content;
    private int understoodUnknown;
    private boolean abandoned;

    private MessageReader(MessageType type, Span span, MessagePath place) {
        this.message = new WireMessage(type, span);
        this.place = place;
    }

    /** Of bytes that passed {@link WireCheck}. */
    MessageReader(MessageType type, byte[] bytes, MessagePath place) {
        this(type, new Span(bytes, 0, bytes.length, null), place);
    }

    public MessagePath place() {
        return place;
    }

    /** For telling whether two nodes say the same. It decodes all that is below this one. */
    public Message message() {
        return message.toMessage();
    }

    public boolean isEmpty() {
        return message.set() == 0 && !message.hasUnknownFields();
    }

    /** The names of the fields that are set and hold messages. */
    public List<String> branches() {
        List<String> names = new ArrayList<>();
        for (long rest = message.set(); rest != 0; rest &= rest - 1) {
            Field field = message.type.first(rest);
            if (field.isMessage()) {
                names.add(field.name);
            }
        }
        return names;
    }

    public boolean defines(String name) {
        return message.type.defines(name);
    }

    public boolean has(String name) {
        return (message.set() & field(name).bit) != 0;
    }

    public MessageReader child(String name) {
        MessageReader child = optional(name);
        if (child == null) {
            throw FerryException.invalid("the field '" + name + "' is missing").at(place.toString());
        }
        return child;
    }

    public @Nullable MessageReader optional(String name) {
        List<MessageReader> found = list(name);
        return found.isEmpty() ? null : found.get(0);
    }

    /** The messages in a field: any number if it repeats, or else one or none. */
    public List<MessageReader> list(String name) {
        Field field = field(name);
        if ((message.set() & field.bit) == 0) {
            return List.of();
        }
        if ((entered & field.bit) == 0) {
            message.replace(field, nodes(field));
            entered |= field.bit;
            read |= field.bit;
        }
        return children(field);
    }

    private List<MessageReader> nodes(Field field) {
        if (!(message.get(field) instanceof List<?> spans)) {
            return List.of(new MessageReader(
                    field.messageType(), (Span) message.get(field), new MessagePath(place, field.name, -1)));
        }
        List<MessageReader> nodes = new ArrayList<>(spans.size());
        for (Object span : spans) {
            nodes.add(new MessageReader(
                    field.messageType(), (Span) span, new MessagePath(place, field.name, nodes.size())));
        }
        return nodes;
    }

    @SuppressWarnings("unchecked")
    private List<MessageReader> children(Field field) {
        return (List<MessageReader>) message.get(field);
    }

    /** The message in a field that is set and cannot bear on the result. Nothing in it is reported. */
    public MessageReader aside(String name) {
        ignore(name);
        return nodes(field(name)).get(0);
    }

    /** The message in this {@code Any}, whose type is one of {@link FerryMessages}. */
    public MessageReader unpacked() {
        if (content == null) {
            MessageType type = MessageType.of(Objects.requireNonNull(FerryMessages.find(string("type_url"))));
            byte[] bytes = bytes("value").toByteArray();
            try {
                if (WireCheck.check(type, bytes, FerryMessages.MAX_NESTING)) {
                    throw new IOException("it refers to a detached subtree");
                }
            } catch (IOException | FerryException e) {
                throw FerryMessages.damaged(e);
            }
            content = new MessageReader(type, bytes, place);
        }
        return content;
    }

    /** The name of the field that is set in a oneof, or the empty string. */
    public String choice(String oneof) {
        long chosen = message.set() & message.type.oneof(oneof);
        return chosen == 0 ? "" : message.type.first(chosen).name;
    }

    /** The error for a oneof in which nothing is set, or nothing that this reader handles. */
    public FerryException badChoice(String oneof, String what) {
        String choice = choice(oneof);
        FerryException unknown = unknownField();
        if (choice.isEmpty() && unknown != null) {
            understoodUnknown = -1;
            return unknown;
        }
        return (choice.isEmpty()
                        ? FerryException.invalid("the " + what + " is empty")
                        : FerryException.unsupported("Ferry does not run the " + what + " '" + choice + "'"))
                .at(place.toString());
    }

    public int integer(String name) {
        return (Integer) get(name);
    }

    public long longValue(String name) {
        return (Long) get(name);
    }

    public boolean bool(String name) {
        return (Boolean) get(name);
    }

    public String string(String name) {
        return (String) get(name);
    }

    public ByteString bytes(String name) {
        return (ByteString) get(name);
    }

    public List<Integer> integers(String name) {
        return ((List<?>) get(name)).stream().map(Integer.class::cast).toList();
    }

    public List<String> strings(String name) {
        return ((List<?>) get(name)).stream().map(String.class::cast).toList();
    }

    /** The name of an enum's value, without the prefix that all its values have. */
    public String enumName(String name, String prefix) {
        int number = integer(name);
        String constant = field(name).constant(number);
        if (constant.isEmpty() || !constant.startsWith(prefix)) {
            throw FerryException.unsupported(
                            "'" + name + "' has the value " + number + ", which spec 0.108 does not define")
                    .at(place.toString());
        }
        return constant.substring(prefix.length());
    }

    /** The value of a field that holds no message, of the class that protobuf gives it. An enum is its number. */
    public Object get(String name) {
        Field field = field(name);
        read |= field.bit;
        return message.get(field);
    }

    /** Whether JSON gave an enum value here by a name that the spec has since changed. */
    public boolean hadOldName() {
        return message.hasUnknownFields() && message.unknownFields().hasField(JsonPlanParser.OLD_NAME);
    }

    /** The number that an older spec kept where this one keeps a message. */
    public @Nullable Long oldNumber(String name) {
        int number = field(name).number;
        UnknownFieldSet unknown = message.unknownFields();
        if (!unknown.hasField(number)
                || unknown.getField(number).getVarintList().size() != 1) {
            return null;
        }
        understoodUnknown = number;
        return unknown.getField(number).getVarintList().get(0);
    }

    /** Sets aside fields that cannot bear on the result, with all that is in them. */
    public void ignore(String... names) {
        for (String name : names) {
            read |= field(name).bit;
        }
    }

    /** Reading stopped here at a fault, so what is left unread here and below is no news. */
    public void abandon() {
        abandoned = true;
    }

    /** Reports the unknown fields, and the known ones that were never asked for, here and below. */
    public void reportUnread(Consumer<FerryException> faults) {
        reportUnread(faults, false);
    }

    private void reportUnread(Consumer<FerryException> faults, boolean belowFault) {
        boolean quiet = belowFault || abandoned;
        FerryException unknown = unknownField();
        if (unknown != null) {
            faults.accept(unknown);
        }
        for (long rest = quiet ? 0 : message.set() & ~read; rest != 0; rest &= rest - 1) {
            faults.accept(FerryException.unsupported("the field '" + message.type.first(rest).name
                            + "' may bear on the result, and Ferry does not apply it here")
                    .at(place.toString()));
        }
        for (long rest = entered; rest != 0; rest &= rest - 1) {
            for (MessageReader child : children(message.type.first(rest))) {
                child.reportUnread(faults, quiet);
            }
        }
        if (content != null) {
            content.reportUnread(faults, quiet);
        }
    }

    private @Nullable FerryException unknownField() {
        if (understoodUnknown < 0 || !message.hasUnknownFields()) {
            return null;
        }
        for (Map.Entry<Integer, UnknownFieldSet.Field> entry :
                message.unknownFields().asMap().entrySet()) {
            if (entry.getKey() != understoodUnknown && entry.getKey() != JsonPlanParser.OLD_NAME) {
                List<ByteString> keys = entry.getValue().getLengthDelimitedList();
                String which = entry.getKey() == JsonPlanParser.UNKNOWN_KEYS && !keys.isEmpty()
                        ? "'" + keys.get(0).toStringUtf8() + "'"
                        : "number " + entry.getKey();
                return FerryException.unsupported(
                                "the field " + which + " of "
                                        + message.type.descriptor().getName()
                                        + " is in no spec from 0.20 to 0.108, and may bear on the result; have the producer write one of those versions")
                        .at(place.toString());
            }
        }
        return null;
    }

    private Field field(String name) {
        return message.type.field(name);
    }
}
