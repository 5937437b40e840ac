package dev.ferry.consumer.api.table;

import java.time.Instant;

/** Which of a table's states to read. */
public sealed interface AsOf {
    /** A Delta table's version, or the id of an Iceberg table's snapshot. */
    record Version(long number) implements AsOf {}

    /** The state that was the table's latest at that moment. */
    record Time(Instant instant) implements AsOf {}
}
