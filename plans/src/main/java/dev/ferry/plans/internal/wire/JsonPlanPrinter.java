package dev.ferry.plans.internal.wire;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Message;
import com.google.protobuf.util.JsonFormat;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.Controls;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.Heap;
import java.io.IOException;
import java.util.List;

/** Writes a plan message as JSON. */
public final class JsonPlanPrinter {
    /** Indentation grows with the square of a plan's depth, so a plan that would have more is put on one line. */
    private static final long MAX_INDENTS = 1_000_000;

    /** With the plan itself, and the copies that are made on the way to a file. */
    private static final int BYTES_PER_CHARACTER = 16;

    private JsonPlanPrinter() {}

    public static String print(Message plan) {
        return DeepStack.call(() -> {
            JsonFormat.Printer printer = JsonFormat.printer()
                    .usingTypeRegistry(JsonFormat.TypeRegistry.newBuilder()
                            .add(FerryMessages.all())
                            .build());
            try {
                Text text = new Text();
                (indents(plan, 0) > MAX_INDENTS ? printer.omittingInsignificantWhitespace() : printer)
                        .appendTo(plan, text);
                String json = text.json.append('\n').toString();
                PlanSize.checkBytes(CodedOutputStream.computeStringSizeNoTag(json));
                return json;
            } catch (IOException e) {
                throw new FerryException(
                        ErrorKind.UNSUPPORTED,
                        "the plan holds an extension message that has no JSON form: " + e.getMessage(),
                        e);
            }
        });
    }

    /** Protobuf leaves some controls in a string as they are, and their escapes mean the same. */
    private static final class Text implements Appendable {
        private final StringBuilder json = new StringBuilder();

        @Override
        public Text append(CharSequence text) {
            return append(text, 0, text.length());
        }

        @Override
        public Text append(CharSequence text, int start, int end) {
            for (int i = start; i < end; i++) {
                append(text.charAt(i));
            }
            return this;
        }

        @Override
        public Text append(char c) {
            Heap.require((long) json.length() * BYTES_PER_CHARACTER, "the plan's JSON");
            if (c != '\n' && Controls.isControl(c)) {
                json.append(Controls.spelled(String.valueOf(c)));
            } else {
                json.append(c);
            }
            return this;
        }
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
