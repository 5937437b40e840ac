package dev.ferry.consumer.api;

import dev.ferry.consumer.api.spi.BoundTransform;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.plans.types.Schema;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls a user's transform for each partition, which the columns at the keys make. */
record TransformCall(String name, Schema input, List<Integer> keys, Schema output, UserCode.Transform code)
        implements BoundTransform {
    @Override
    public Class<?> origin() {
        return code.getClass();
    }

    @Override
    public Cursor over(Supplier<@Nullable Object @Nullable []> sorted) {
        return new Partitions(this, sorted);
    }
}
