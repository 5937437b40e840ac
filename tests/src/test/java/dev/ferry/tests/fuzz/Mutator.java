package dev.ferry.tests.fuzz;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.ferry.plans.internal.wire.FerryMessages;
import dev.ferry.plans.internal.wire.WireSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Edits a plan's messages, so that the result is still protobuf and gets past decoding. */
final class Mutator {
    private static final int MAX_BYTES = 4 * Seeds.MAX_BYTES;

    private final List<Message> seeds = new ArrayList<>();
    private final Parts parts = new Parts();

    Mutator(List<byte[]> plans) throws InvalidProtocolBufferException {
        for (byte[] plan : plans) {
            seeds.add(DynamicMessage.parseFrom(WireSchema.plan(), plan));
        }
        seeds.forEach(parts::collect);
    }

    int seedCount() {
        return seeds.size();
    }

    /** A seed after one edit for each of the numbers, which decide all about them. */
    Message mutant(int seed, long... edits) {
        Message plan = seeds.get(seed % seeds.size());
        for (long edit : edits) {
            SplittableRandom random = new SplittableRandom(edit);
            Message edited = random.nextInt(12) == 0 ? parts.withOtherVersion(plan, random) : edit(plan, random);
            plan = edited.getSerializedSize() <= MAX_BYTES ? edited : plan;
        }
        return plan;
    }

    /** Goes down to a message, and favours the larger ones, so that all are about as likely to be edited. */
    private Message edit(Message message, SplittableRandom random) {
        Message packed = Parts.isAny(message) ? unpacked(message) : null;
        if (packed != null) {
            return message.toBuilder()
                    .setField(
                            message.getDescriptorForType().findFieldByName("value"),
                            edit(packed, random).toByteString())
                    .build();
        }
        int choice = random.nextInt(weight(message) + 2);
        for (FieldDescriptor field : message.getAllFields().keySet()) {
            List<Object> values = Parts.values(message, field);
            for (int i = 0; i < values.size(); i++) {
                if (values.get(i) instanceof Message child && (choice -= weight(child)) < 0) {
                    values.set(i, edit(child, random));
                    return Parts.with(message, field, values);
                }
            }
        }
        return editHere(message, random);
    }

    private static int weight(Message message) {
        return Math.min(message.getSerializedSize(), 400) + 2;
    }

    private static @Nullable Message unpacked(Message any) {
        Descriptor wrapper = any.getDescriptorForType();
        Descriptor type = FerryMessages.find((String) any.getField(wrapper.findFieldByName("type_url")));
        try {
            return type == null
                    ? null
                    : DynamicMessage.parseFrom(type, (ByteString) any.getField(wrapper.findFieldByName("value")));
        } catch (InvalidProtocolBufferException damagedByAnEarlierEdit) {
            return null;
        }
    }

    private Message editHere(Message message, SplittableRandom random) {
        Descriptor type = message.getDescriptorForType();
        List<FieldDescriptor> present = List.copyOf(message.getAllFields().keySet());
        int way = random.nextInt(10);
        if (way < 2 || type.getFields().isEmpty()) {
            return parts.message(type, random, 0);
        }
        if (way == 2) {
            return graft(parts.message(type, random, 0), message, random);
        }
        FieldDescriptor field = Parts.pick(way < 6 || present.isEmpty() ? type.getFields() : present, random);
        List<Object> values = Parts.values(message, field);
        int at = random.nextInt(Math.max(1, values.size()));
        switch (values.isEmpty() ? 0 : random.nextInt(field.isRepeated() ? 7 : 3)) {
            case 0, 6 -> values.add(at, parts.value(field, random, 0));
            case 1 -> values.set(at, parts.value(field, random, 0));
            case 2 -> values.remove(at);
            case 3 -> values.addAll(Collections.nCopies(random.nextInt(8) == 0 ? 70 : 1, values.get(at)));
            case 4 -> Collections.swap(values, at, random.nextInt(values.size()));
            default -> values.clear();
        }
        return Parts.with(message, field, values);
    }

    /** Puts the branch in place of a message of its type inside the stock, such as an operand or an input. */
    private static Message graft(Message stock, Message branch, SplittableRandom random) {
        List<FieldDescriptor> fields = new ArrayList<>(stock.getAllFields().keySet());
        Collections.rotate(fields, random.nextInt(8));
        for (FieldDescriptor field : fields) {
            List<Object> values = Parts.values(stock, field);
            int at = random.nextInt(values.size());
            if (values.get(at) instanceof Message child) {
                Message grafted = child.getDescriptorForType().equals(branch.getDescriptorForType())
                        ? branch
                        : graft(child, branch, random);
                if (!grafted.equals(child)) {
                    values.set(at, grafted);
                    return Parts.with(stock, field, values);
                }
            }
        }
        return stock;
    }
}
