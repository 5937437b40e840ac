package dev.ferry.consumer.api.code;

import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.plans.types.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One transform in a plan with its code, as an engine runs it.
 *
 * @param keys the positions of the input's columns that make a partition
 */
public record BoundTransform(String name, Schema input, List<Integer> keys, Schema output, PartitionTransform code)
        implements Serializable {
    /** The output, from rows that are sorted by {@code Rel.Transform.sortKeys}. It holds one partition at a time.
     * The supplier gives null after its last row, and is the caller's to close. */
    public Cursor over(Supplier<@Nullable Object @Nullable []> sorted) {
        return new Partitions(this, sorted);
    }
}
