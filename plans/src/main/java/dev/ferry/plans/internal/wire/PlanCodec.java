package dev.ferry.plans.internal.wire;

import com.google.protobuf.Message;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import java.io.IOException;
import java.util.function.Supplier;

/** Bytes to a plan message and back. */
public final class PlanCodec {
    public static final int MAX_BYTES = 64 << 20;

    /** Messages inside messages. A relation takes two levels and a function call three. */
    public static final int MAX_NESTING = 20_000;

    private PlanCodec() {}

    /** Reads a binary or a JSON plan, told apart by content. */
    public static Message decode(byte[] bytes) {
        return DeepStack.call(() -> open(bytes, false).get().message());
    }

    /** Checks a binary or a JSON plan's bytes, and gives a way to make its top node, anew for each reading. */
    public static Supplier<Node> open(byte[] bytes) {
        return open(bytes, true);
    }

    private static Supplier<Node> open(byte[] bytes, boolean keepsOldNames) {
        if (bytes.length == 0) {
            throw FerryException.invalid("the file is empty; expected a Substrait plan, as binary protobuf or as JSON");
        }
        PlanSize.checkBytes(bytes.length);
        MessageType type = MessageType.of(WireSchema.plan());
        byte[] binary = DeepStack.call(() -> checked(
                type, isJson(bytes) ? JsonPlanParser.parse(bytes, keepsOldNames).toByteArray() : bytes));
        Supplier<Node> top = () -> new Node(type, binary, Place.TOP);
        if (!top.get().has("relations")) {
            throw FerryException.invalid("the file holds no relation: it is not a Substrait plan, or it was cut short");
        }
        return top;
    }

    public static boolean isJson(byte[] bytes) {
        int start = bytes.length > 2 && bytes[0] == (byte) 0xEF && bytes[1] == (byte) 0xBB ? 3 : 0;
        while (start < bytes.length && " \t\r\n".indexOf(bytes[start]) >= 0) {
            start++;
        }
        if (start == bytes.length || bytes[start] != '{') {
            return false;
        }
        // A binary plan whose first extension URI is 123 bytes long also starts with a line break and a brace. It has
        // the tag of a version or of a relation further on, which is a control character that JSON cannot hold.
        for (int i = start; bytes[0] == '\n' && i < bytes.length; i++) {
            if (bytes[i] == 0x1A) {
                return false;
            }
        }
        return true;
    }

    static FerryException tooDeep() {
        return FerryException.unsupported("the plan is nested deeper than the limit of " + MAX_NESTING + " messages");
    }

    private static byte[] checked(MessageType type, byte[] bytes) {
        try {
            WireCheck.check(type, bytes, MAX_NESTING);
            return bytes;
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
