package dev.ferry.consumer.calcite.internal.function;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of a call's arguments. The typed getters are for values that are not null. */
final class Arguments {
    private final @Nullable Object[] values;

    Arguments(@Nullable Object[] values) {
        this.values = values;
    }

    int size() {
        return values.length;
    }

    boolean hasNull() {
        for (Object value : values) {
            if (value == null) {
                return true;
            }
        }
        return false;
    }

    boolean isNull(int index) {
        return values[index] == null;
    }

    /** Those from an index on that are not null. */
    Stream<Object> present(int from) {
        return Arrays.stream(values, from, values.length).filter(Objects::nonNull);
    }

    Object get(int index) {
        return Objects.requireNonNull(values[index]);
    }

    long integer(int index) {
        return ((Number) get(index)).longValue();
    }

    /** The argument, or a default where the signature ends before it. */
    long integerOr(int index, long absent) {
        return index < values.length ? integer(index) : absent;
    }

    double real(int index) {
        return ((Number) get(index)).doubleValue();
    }

    BigDecimal decimal(int index) {
        return (BigDecimal) get(index);
    }

    String text(int index) {
        return (String) get(index);
    }

    List<?> list(int index) {
        return (List<?>) get(index);
    }
}
