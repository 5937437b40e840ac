package dev.ferry.plans.read;

import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import com.google.protobuf.Int64Value;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.StringValue;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.repair.ForeignType;
import dev.ferry.plans.internal.repair.Unsigned;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Values;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.List;

/** Reads the literals of user-defined types: the spec's as a struct, and Arrow's as one of protobuf's wrappers. */
final class ForeignLiterals {
    private static final long MILLIS_PER_DAY = 86_400_000;

    private ForeignLiterals() {}

    static Expr.Literal read(MessageReader literal, ForeignType type) {
        MessageReader struct = literal.optional("struct");
        if (struct != null && type.isUnsigned()) {
            List<MessageReader> fields = struct.list("fields");
            String digits = fields.size() == 1 ? fields.get(0).string("string") : "";
            if (!digits.matches("[0-9]{1,100}")) {
                throw FerryException.invalid("a " + type.label() + " literal is a struct of one string of digits");
            }
            fields.get(0).ignore("nullable");
            return new Unsigned(type).literal(new BigInteger(digits));
        }
        try {
            return switch (type) {
                case U8, U16, U32, U64 ->
                    new Unsigned(type).literal(new BigInteger(Long.toUnsignedString(number(literal, type))));
                case FP16 -> new Expr.Literal(Values.halfFloat((short) number(literal, type)), type.carrier());
                case DATE_MILLIS -> new Expr.Literal(date(number(literal, type)), type.carrier());
                case TIME_SECONDS, TIME_MILLIS, TIME_NANOS ->
                    TimeLiterals.temporal(type.carrier(), number(literal, type));
                case LARGE_STRING ->
                    new Expr.Literal(
                            StringValue.parseFrom(packed(literal, type, "String"))
                                    .getValue(),
                            type.carrier());
                case LARGE_BINARY ->
                    new Expr.Literal(
                            BytesValue.parseFrom(packed(literal, type, "Bytes")).getValue(), type.carrier());
                default -> throw unknown(type);
            };
        } catch (InvalidProtocolBufferException e) {
            throw FerryException.invalid("the value of the " + type.label() + " literal is damaged");
        }
    }

    /** The wrappers of all integers have the same encoding. */
    private static long number(MessageReader literal, ForeignType type) throws InvalidProtocolBufferException {
        return Int64Value.parseFrom(packed(literal, type, "U?Int(32|64)")).getValue();
    }

    private static ByteString packed(MessageReader literal, ForeignType type, String wrapper) {
        MessageReader any = literal.optional("value");
        if (any == null || !any.string("type_url").matches("(.*/)?google\\.protobuf\\." + wrapper + "Value")) {
            throw unknown(type);
        }
        return any.bytes("value");
    }

    private static FerryException unknown(ForeignType type) {
        return FerryException.unsupported("Ferry does not know this encoding of a " + type.label() + " literal");
    }

    private static LocalDate date(long millis) {
        if (millis % MILLIS_PER_DAY != 0) {
            throw FerryException.unsupported("a date_millis literal has a time of day, which no date holds");
        }
        return LocalDate.ofEpochDay(millis / MILLIS_PER_DAY);
    }
}
