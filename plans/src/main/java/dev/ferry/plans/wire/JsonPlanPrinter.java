package dev.ferry.plans.wire;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.util.JsonFormat;
import dev.ferry.plans.Controls;
import dev.ferry.plans.DeepStack;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a plan message as JSON. */
public final class JsonPlanPrinter {
    /** Indentation grows with the square of a plan's depth, so a plan that would have more is put on one line. */
    private static final long MAX_INDENTS = 1_000_000;

    private JsonPlanPrinter() {}

    public static String print(Message plan) {
        return DeepStack.call(() -> {
            JsonFormat.Printer printer = JsonFormat.printer()
                    .usingTypeRegistry(JsonFormat.TypeRegistry.newBuilder()
                            .add(FerryMessages.all())
                            .build());
            try {
                // Protobuf leaves some controls in a string as they are, and their escapes mean the same.
                String json = (indents(plan, 0) > MAX_INDENTS ? printer.omittingInsignificantWhitespace() : printer)
                        .print(plan)
                        .lines()
                        .map(line -> Controls.spelled(line) + "\n")
                        .collect(Collectors.joining());
                PlanSize.checkBytes(CodedOutputStream.computeStringSizeNoTag(json));
                return json;
            } catch (InvalidProtocolBufferException e) {
                throw new FerryException(
                        ErrorKind.UNSUPPORTED,
                        "the plan holds an extension message that has no JSON form: " + e.getMessage(),
                        e);
            }
        });
    }

    private static long indents(Message message, int depth) {
        long sum = depth;
        for (Object field : message.getAllFields().values()) {
            for (Object value : field instanceof List<?> values ? values : List.of(field)) {
                sum += value instanceof Message child ? indents(child, depth + 1) : 0;
            }
        }
        return sum;
    }
}
