package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.MessageReader;

/** Reads a protobuf enum as the model's enum with the same names. */
final class Enums {
    private Enums() {}

    static <E extends Enum<E>> E of(Class<E> type, MessageReader node, String field, String prefix) {
        return Enum.valueOf(type, specified(node, field, prefix));
    }

    static String specified(MessageReader node, String field, String prefix) {
        String name = node.enumName(field, prefix);
        if (name.equals("UNSPECIFIED")) {
            throw FerryException.invalid("the field '" + field + "' is not set")
                    .at(node.place().toString());
        }
        return name;
    }
}
