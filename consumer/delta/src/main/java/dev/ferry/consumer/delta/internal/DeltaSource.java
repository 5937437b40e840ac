package dev.ferry.consumer.delta.internal;

import dev.ferry.consumer.api.table.Location;
import dev.ferry.consumer.api.table.Table;
import dev.ferry.consumer.api.table.TableSource;
import java.nio.file.Files;
import java.util.Optional;

/** Knows a Delta table by its log's folder. Every run asks it, so it names no class of Delta Kernel. */
public final class DeltaSource implements TableSource {
    @Override
    public Optional<Table> open(Location location) {
        return Files.isDirectory(location.path().resolve("_delta_log"))
                ? Optional.of(DeltaTable.latest(location))
                : Optional.empty();
    }
}
