package dev.ferry.consumer.calcite.internal.algebra;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.jspecify.annotations.Nullable;

/**
 * A value that no row holds: a constant, an outer column or a lambda's parameter. To the planner it is a dynamic
 * parameter, so no rule rounds a literal or has to follow a correlation.
 */
public final class Cell extends RexDynamicParam {
    private final boolean constant;
    private @Nullable Object value;

    Cell(RelDataType type, int index, boolean constant, @Nullable Object value) {
        super(type, index);
        this.constant = constant;
        this.value = value;
    }

    public boolean isConstant() {
        return constant;
    }

    public @Nullable Object get() {
        return value;
    }

    public void set(@Nullable Object other) {
        value = other;
    }
}
