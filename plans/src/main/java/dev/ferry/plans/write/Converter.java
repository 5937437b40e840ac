package dev.ferry.plans.write;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.wire.FerryMessages;
import dev.ferry.plans.internal.wire.JsonPlanPrinter;
import dev.ferry.plans.internal.wire.PlanCodec;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Unfolding;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.plans.read.Reading;
import dev.ferry.plans.read.TableSchemas;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Writes a plan or an extended expression again, in the other encoding or for another version of the spec. */
public final class Converter {
    private final byte[] source;
    private final Function<byte[], Reading> reader;
    private final boolean json;

    /** The tables are asked only if the plan has no column types. The result is JSON, or else binary. */
    public Converter(byte[] source, TableSchemas tables, boolean json) {
        this(source, json, bytes -> PlanReader.inspect(bytes, tables));
    }

    /** With a reader such as {@code session::inspect}, which knows the session's tables and extensions. */
    public Converter(byte[] source, boolean json, Function<byte[], Reading> reader) {
        this.source = source;
        this.reader = reader;
        this.json = json;
    }

    /** Field for field, whatever the plan means. */
    public byte[] asIs() {
        Message message = PlanCodec.decode(source);
        if (hasUnknownFields(message)) {
            throw FerryException.unsupported(
                    "the plan has a field or an extension message that is in no spec from 0.20 to 0.108, and the other encoding could not hold it");
        }
        return encode(message);
    }

    /** A plan that needs no repair keeps its version, its hints and its physical operators. Any other is rewritten. */
    public byte[] repaired() {
        Reading reading = reader.apply(source);
        if (reading.isPastLimit()) {
            throw reading.faults().get(0);
        }
        if (reading.faults().isEmpty()) {
            DeepStack.call(() -> Unfolding.check(reading.plan().roots()));
        }
        Message message = PlanCodec.decode(source);
        boolean sound = reading.repairs().isEmpty()
                && reading.faults().stream().allMatch(fault -> fault.kind() == ErrorKind.UNSUPPORTED);
        // Ferry's own plans have fields side by side that only the binary encoding can hold together.
        if (sound && !reading.origin().isFerry() && !hasUnknownFields(message)) {
            return encode(message);
        }
        Plan plan = reading.plan();
        return write(
                reading,
                PlanWriter.oldestTarget(plan).minor() > Target.DEFAULT.minor() ? Target.NEWEST : Target.DEFAULT);
    }

    /** For the oldest version that can express the plan. */
    public byte[] oldest() {
        Reading reading = reader.apply(source);
        return write(reading, PlanWriter.oldestTarget(reading.plan()));
    }

    public byte[] to(Target target) {
        return write(reader.apply(source), target);
    }

    private byte[] write(Reading reading, Target version) {
        Plan plan = reading.plan();
        Target target = reading.isExpressions() ? version.forExpressions() : version;
        return json
                ? PlanWriter.toJson(plan, target).getBytes(StandardCharsets.UTF_8)
                : PlanWriter.toBytes(plan, target);
    }

    private byte[] encode(Message message) {
        return json
                ? JsonPlanPrinter.print(message).getBytes(StandardCharsets.UTF_8)
                : DeepStack.call(() -> withOldLimitsLast(message).toByteArray());
    }

    /** In most readers a limit's two spellings share a oneof, where the later wins, and some know only the old one. */
    private static Message withOldLimitsLast(Message message) {
        Message.Builder copy = message.toBuilder();
        message.getAllFields().forEach((field, value) -> {
            if (value instanceof Message child) {
                copy.setField(field, withOldLimitsLast(child));
            } else if (value instanceof List<?> items && field.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
                copy.setField(
                        field,
                        items.stream()
                                .map(item -> withOldLimitsLast((Message) item))
                                .toList());
            } else if (value instanceof Long number
                    && message.getDescriptorForType().getName().equals("FetchRel")
                    && hasBothSpellings(message)) {
                MessageWriter.setLast(copy.clearField(field), field, number);
            }
        });
        return copy.buildPartial();
    }

    private static boolean hasBothSpellings(Message fetch) {
        return fetch.getAllFields().keySet().stream()
                .anyMatch(field -> field.getName().endsWith("_expr"));
    }

    private static boolean hasUnknownFields(Message plan) {
        Deque<Object> pending = new ArrayDeque<>(List.of(plan));
        while (!pending.isEmpty()) {
            Object next = pending.pop();
            if (next instanceof List<?> values) {
                pending.addAll(values);
            } else if (next instanceof Message message) {
                if (!message.getUnknownFields().isEmpty()) {
                    return true;
                }
                pending.addAll(message.getAllFields().values());
                Optional.ofNullable(FerryMessages.unpack(message)).ifPresent(pending::add);
            }
        }
        return false;
    }
}
