package dev.ferry.consumer.api.spi;

import dev.ferry.plans.types.Schema;
import java.io.Serializable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One transform in a plan with its code, as an engine runs it. */
public interface BoundTransform extends Serializable {
    String name();

    Schema input();

    Schema output();

    /** The class of the user's code. */
    Class<?> origin();

    /**
     * The output, from rows that are sorted by {@code Rel.Transform.sortKeys}. It holds one partition at a time. The
     * supplier gives null after its last row, and is the caller's to close.
     */
    Cursor over(Supplier<@Nullable Object @Nullable []> sorted);
}
