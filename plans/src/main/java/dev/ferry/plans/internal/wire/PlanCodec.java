package dev.ferry.plans.internal.wire;

import com.google.protobuf.Message;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;

/** Bytes to the message of a plan or of an extended expression. */
public final class PlanCodec {
    public static final int MAX_BYTES = 64 << 20;

    /** Messages inside messages. A relation takes two levels and a function call three. */
    public static final int MAX_NESTING = 20_000;

    private PlanCodec() {}

    /** Bytes that passed {@link WireCheck}. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Checked(MessageType type, byte[] binary, boolean detaches) {
        MessageReader top() {
            return new MessageReader(type, binary, MessagePath.TOP);
        }
    }

    /** Reads a binary or a JSON file, told apart by content. */
    public static Message decode(byte[] bytes) {
        return DeepStack.call(() -> check(bytes, false).top().message());
    }

    /**
     * Checks a binary or a JSON file's bytes, and gives a way to make its top node, anew for each reading. Detached
     * subtrees stand where they are used.
     */
    public static Supplier<MessageReader> open(byte[] bytes) {
        return DeepStack.<Supplier<MessageReader>>call(() -> {
            Checked file = check(bytes, true);
            Checked whole = file.detaches
                    ? new Checked(
                            file.type, Detached.attach(file.top().message()).toByteArray(), false)
                    : file;
            return whole::top;
        });
    }

    public static boolean isJson(byte[] bytes) {
        return JsonText.of(bytes) != null;
    }

    /** Whether this is the top of an extended expression, and not of a plan. */
    public static boolean isExpressions(MessageReader top) {
        return top.defines("referred_expr");
    }

    private static Checked check(byte[] bytes, boolean keepsOldNames) {
        if (bytes.length == 0) {
            throw FerryException.invalid("the file is empty; expected a Substrait plan, as binary protobuf or as JSON");
        }
        PlanSize.checkBytes(bytes.length);
        byte[] json = JsonText.of(bytes);
        Message parsed = json == null ? null : JsonPlanParser.parse(json, keepsOldNames);
        Checked file = parsed == null
                ? binary(bytes)
                : checked(MessageType.of(parsed.getDescriptorForType()), parsed.toByteArray());
        MessageReader top = file.top();
        if (!top.has(isExpressions(top) ? "referred_expr" : "relations")) {
            throw FerryException.invalid(
                    isExpressions(top)
                            ? "the extended expression holds no expression"
                            : "the file holds no relation: it is not a Substrait plan, or it was cut short");
        }
        return file;
    }

    /** Nothing in a binary file names its message. An extended expression has its schema where a plan has extensions. */
    private static Checked binary(byte[] bytes) {
        Checked plan;
        try {
            plan = checked(MessageType.plan(), bytes);
        } catch (FerryException noPlan) {
            return asExpressions(bytes)
                    .filter(file -> file.top().has("base_schema") || namesOutputs(file.top()))
                    .orElseThrow(() -> noPlan);
        }
        return !plan.top().has("advanced_extensions")
                ? plan
                : asExpressions(bytes)
                        .filter(file -> namesOutputs(file.top())
                                && file.top().child("base_schema").has("struct"))
                        .orElse(plan);
    }

    private static Optional<Checked> asExpressions(byte[] bytes) {
        try {
            return Optional.of(checked(MessageType.expressions(), bytes));
        } catch (FerryException isNone) {
            return Optional.empty();
        }
    }

    private static boolean namesOutputs(MessageReader expressions) {
        return expressions.list("referred_expr").stream().anyMatch(entry -> entry.has("output_names"));
    }

    static FerryException tooDeep() {
        return FerryException.unsupported("the plan is nested deeper than the limit of " + MAX_NESTING + " messages");
    }

    private static Checked checked(MessageType type, byte[] bytes) {
        try {
            return new Checked(type, bytes, WireCheck.check(type, bytes, MAX_NESTING));
        } catch (IOException e) {
            String detail = String.valueOf(e.getMessage());
            if (detail.contains("too many levels of nesting")) {
                throw tooDeep();
            }
            throw new FerryException(
                    ErrorKind.INVALID_PLAN,
                    detail.contains("ended unexpectedly")
                            ? "the file ends in the middle of a field: it was cut short, or it is not a Substrait plan"
                            : "the file is not a Substrait plan: it is neither binary protobuf nor a JSON object",
                    e);
        }
    }
}
