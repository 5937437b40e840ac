package dev.ferry.plans.internal.wire;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnsafeByteOperations;
import com.google.protobuf.WireFormat;
import dev.ferry.plans.FerryException;
import java.io.IOException;

/** Goes over a message's bytes once and keeps nothing, so a damaged or oversized plan is refused before it fills memory. */
final class WireCheck {
    private final byte[] bytes;
    private final CodedInputStream input;
    private final int maxNesting;
    private final PlanSize size = new PlanSize();
    private boolean detaches;

    private WireCheck(byte[] bytes, int maxNesting) {
        this.input = CodedInputStream.newInstance(bytes);
        this.bytes = bytes;
        this.maxNesting = maxNesting;
    }

    /** Returns whether the message has {@link Detached} subtrees, or refers to any. */
    static boolean check(MessageType type, byte[] bytes, int maxNesting) throws IOException {
        WireCheck check = new WireCheck(bytes, maxNesting);
        check.message(type, 0);
        return check.detaches;
    }

    private void message(MessageType type, int depth) throws IOException {
        if (depth > maxNesting) {
            throw PlanCodec.tooDeep();
        }
        for (int tag = input.readTag(); tag != 0; tag = input.readTag()) {
            int start = input.getTotalBytesRead();
            MessageType.Field field = type.ofTag(tag);
            detaches |= field != null && field.detaches;
            if (field == null) {
                if (!input.skipField(tag)) {
                    throw new InvalidProtocolBufferException("a group ends that never began");
                }
                size.addOpaque(
                        input.getTotalBytesRead() - start,
                        WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_START_GROUP);
            } else if (field.isMessage()) {
                size.addMessage(depth + 1);
                int outer = input.pushLimit(input.readRawVarint32());
                message(field.messageType(), depth + 1);
                input.popLimit(outer);
            } else if (field.isPacked(tag)) {
                int outer = input.pushLimit(input.readRawVarint32());
                while (!input.isAtEnd()) {
                    size.addValue(0);
                    WireMessage.scalar(field, input);
                }
                input.popLimit(outer);
            } else if (field.type == WireFormat.FieldType.BYTES) {
                input.skipField(tag);
                size.addOpaque(input.getTotalBytesRead() - start, type.fullName.equals("google.protobuf.Any"));
            } else if (field.type == WireFormat.FieldType.STRING) {

                int length = input.readRawVarint32();
                int at = input.getTotalBytesRead();
                input.skipRawBytes(length);
                size.addValue(length);
                if (!UnsafeByteOperations.unsafeWrap(bytes, at, length).isValidUtf8()) {
                    throw FerryException.invalid(
                            "the file is not a Substrait plan: the text in a field '" + field.name + "' is not UTF-8");
                }
            } else {
                WireMessage.scalar(field, input);
                size.addValue(0);
            }
        }
    }
}
