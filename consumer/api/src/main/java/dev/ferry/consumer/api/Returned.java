package dev.ferry.consumer.api;

import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds what user code gives, or throws, to what the plan declares. */
final class Returned {
    private static final int SHOWN_CHARACTERS = 80;

    private Returned() {}

    /** The value in the type's own class. A number of another class will do where the type holds it exactly. */
    static @Nullable Object fitted(@Nullable Object value, Type type, Supplier<String> what) {
        if (Values.fits(value, type)) {
            return value;
        }
        Object number =
                value instanceof Number given && type.kind().isNumeric() ? Conversions.exactly(given, type) : null;
        if (number == null) {
            throw FerryException.queryFailed(what.get() + " is declared as " + (type.nullable() ? "" : "a required ")
                    + type.label() + ", but the code gave "
                    + (value == null ? "null" : "the " + value.getClass().getSimpleName() + " " + shown(value)));
        }
        return number;
    }

    static FerryException failure(String what, Throwable cause) {
        return new FerryException(ErrorKind.QUERY_FAILED, what + " failed: " + cause, cause);
    }

    static String shown(@Nullable Object value) {
        String text = String.valueOf(value);
        return text.length() <= SHOWN_CHARACTERS ? text : text.substring(0, SHOWN_CHARACTERS) + "...";
    }
}
