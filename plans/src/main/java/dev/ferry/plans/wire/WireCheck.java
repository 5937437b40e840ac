package dev.ferry.plans.wire;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.ferry.plans.FerryException;
import java.io.IOException;

/** Goes over a message's bytes once and keeps nothing, so a damaged or oversized plan is refused before it fills memory. */
final class WireCheck {
    private final CodedInputStream input;
    private final int maxNesting;
    private int values;

    private WireCheck(byte[] bytes, int maxNesting) {
        this.input = CodedInputStream.newInstance(bytes);
        this.maxNesting = maxNesting;
    }

    static void check(MessageType type, byte[] bytes, int maxNesting) throws IOException {
        new WireCheck(bytes, maxNesting).message(type, 0);
    }

    private void message(MessageType type, int depth) throws IOException {
        if (depth > maxNesting) {
            throw PlanCodec.tooDeep();
        }
        for (int tag = input.readTag(); tag != 0; tag = input.readTag()) {
            count();
            MessageType.Field field = type.ofTag(tag);
            if (field == null) {
                if (!input.skipField(tag)) {
                    throw new InvalidProtocolBufferException("a group ends that never began");
                }
            } else if (field.isMessage()) {
                int outer = input.pushLimit(input.readRawVarint32());
                message(field.messageType(), depth + 1);
                input.popLimit(outer);
            } else if (field.isPacked(tag)) {
                int outer = input.pushLimit(input.readRawVarint32());
                while (!input.isAtEnd()) {
                    count();
                    WireMessage.scalar(field, input);
                }
                input.popLimit(outer);
            } else {
                WireMessage.scalar(field, input);
            }
        }
    }

    private void count() {
        if (++values > PlanCodec.MAX_VALUES) {
            throw FerryException.unsupported(
                    "the plan holds more than the limit of " + PlanCodec.MAX_VALUES + " protobuf values");
        }
    }
}
