package dev.ferry.consumer.api.code;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes a value from those of one row. The same arguments must give the same result: an engine may call it from
 * several threads, more than once for a row, and not at all where nothing reads the result.
 */
@FunctionalInterface
public interface ScalarFunction extends Serializable {
    /** Nulls are passed too. Values have the classes that {@code Kind.valueClass()} names. */
    @Nullable
    Object apply(List<@Nullable Object> arguments) throws Exception;
}
