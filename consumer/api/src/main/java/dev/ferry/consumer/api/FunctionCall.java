package dev.ferry.consumer.api;

import dev.ferry.consumer.api.spi.BoundFunction;
import dev.ferry.plans.types.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Calls a user's function, and holds it to what the plan declares. */
record FunctionCall(String name, Type result, UserCode.Scalar code) implements BoundFunction {
    @Override
    public Class<?> origin() {
        return code.getClass();
    }

    @Override
    public @Nullable Object call(@Nullable Object[] arguments) {
        Object value;
        try {
            value = code.apply(Collections.unmodifiableList(Arrays.asList(arguments)));
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            throw Returned.failure(describe(arguments), e);
        }
        return Returned.fitted(value, result, () -> describe(arguments));
    }

    private String describe(@Nullable Object[] arguments) {
        return Arrays.stream(arguments)
                .map(Returned::shown)
                .collect(Collectors.joining(", ", "the user function " + name + "(", ")"));
    }
}
