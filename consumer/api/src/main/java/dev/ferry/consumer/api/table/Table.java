package dev.ferry.consumer.api.table;

import dev.ferry.consumer.api.spi.Input;
import dev.ferry.plans.types.Schema;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Set;

/** One fixed state of a table's data. Several threads may use it at once. */
public interface Table {
    /** The columns that it has. This is not asked for a plan that declares its own. */
    Schema schema();

    /** The time zones that its writer noted for its instants. A plan of DataFusion's depends on them. */
    default Set<String> zones() {
        return Set.of();
    }

    /** Throws if the values of some column could be read in two ways. A scan of that column would throw the same. */
    default void checkUnambiguous() {}

    /** The rows, with the requested columns and types. It may leave out any row that fails a requested filter. */
    Input scan(Request request);

    /** The same table in an older state, or none if it is of a kind that keeps no history. */
    default Optional<Table> asOf(AsOf state) {
        return Optional.empty();
    }

    /** The same table with the zone in which its writer noted times, or none if it is of a kind that needs no such. */
    default Optional<Table> writtenIn(ZoneId zone) {
        return Optional.empty();
    }

    /** Throws {@code query failed} if a scan may no longer give the state that was opened. */
    default void checkUnchanged() {}
}
