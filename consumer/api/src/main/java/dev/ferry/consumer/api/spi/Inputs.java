package dev.ferry.consumer.api.spi;

import dev.ferry.plans.model.Rel;

/** Finds what a plan's reads read. */
@FunctionalInterface
public interface Inputs {
    /** Throws {@code missing input} or {@code not allowed} where there is nothing that the plan may read. */
    Input of(Rel.Read read);

    /** For an engine that goes through a file while it prepares a query. */
    default Deadline deadline() {
        return Deadline.NONE;
    }
}
