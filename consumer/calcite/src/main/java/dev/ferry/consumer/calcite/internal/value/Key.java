package dev.ferry.consumer.calcite.internal.value;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Values as the key of a hash table, equal as {@link Order} has it. */
public final class Key implements Comparable<Key> {
    private final @Nullable Object[] values;

    public Key(@Nullable Object[] values) {
        this.values = values;
    }

    public static Key of(@Nullable Object value) {
        return new Key(new Object[] {value});
    }

    public @Nullable Object[] values() {
        return values;
    }

    public boolean hasNull() {
        for (Object value : values) {
            if (value == null) {
                return true;
            }
        }
        return false;
    }

    @Override
    public int compareTo(Key other) {
        return Arrays.compare(values, other.values, Order::compare);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Key key)) {
            return false;
        }
        for (int i = 0; i < values.length; i++) {
            if (!Order.equal(values[i], key.values[i])) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        return Order.hashAll(values);
    }
}
