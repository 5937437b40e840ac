package dev.ferry.consumer.api.table;

import java.util.Optional;

/** Opens tables of one kind. Sources are found by {@link java.util.ServiceLoader}, and go before Ferry's own files. */
public interface TableSource {
    /** The table as it is now or, having done little, none if what is at the location is not of this kind. */
    Optional<Table> open(Location location);
}
