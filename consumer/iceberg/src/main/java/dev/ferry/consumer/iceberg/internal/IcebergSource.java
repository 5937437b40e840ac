package dev.ferry.consumer.iceberg.internal;

import dev.ferry.consumer.api.internal.tables.LakeFolders;
import dev.ferry.consumer.api.table.Location;
import dev.ferry.consumer.api.table.Table;
import dev.ferry.consumer.api.table.TableSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Recognises an Iceberg table's folder or metadata file, without loading Iceberg's library. */
public final class IcebergSource implements TableSource {
    @Override
    public Optional<Table> open(Location location) {
        Path path = location.path();
        boolean isIceberg = Files.isDirectory(path)
                ? LakeFolders.formatOf(path).equals(Optional.of(LakeFolders.Format.ICEBERG))
                : LakeFolders.isIcebergMetadata(path) && Files.exists(path);
        return isIceberg ? Optional.of(new IcebergTable(location, null)) : Optional.empty();
    }
}
