package dev.ferry.consumer.api;

import dev.ferry.consumer.api.spi.BoundTransform;
import dev.ferry.plans.types.Schema;
import java.util.List;

/** Lets tests make what a session hands to an engine. */
public final class TransformCalls {
    private TransformCalls() {}

    public static BoundTransform of(
            String name, Schema input, List<Integer> keys, Schema output, UserCode.Transform code) {
        return new TransformCall(name, input, keys, output, code);
    }
}
