package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Key;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The state of an aggregate function over one group. */
public interface Accumulator {
    /** Takes one row's arguments. The caller may use the array again. */
    void add(@Nullable Object[] arguments);

    /** The result so far. More rows may follow. */
    @Nullable
    Object result();

    /** Passes each distinct row of arguments on once. */
    static Accumulator distinct(Accumulator target) {
        Set<Key> seen = new HashSet<>();
        return new Accumulator() {
            @Override
            public void add(@Nullable Object[] arguments) {
                if (seen.add(new Key(arguments.clone()))) {
                    target.add(arguments);
                }
            }

            @Override
            public @Nullable Object result() {
                return target.result();
            }
        };
    }
}
