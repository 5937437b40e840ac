package dev.ferry.consumer.delta.internal;

import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.table.AsOf;
import dev.ferry.consumer.api.table.ListedColumn;
import dev.ferry.consumer.api.table.ListedFile;
import dev.ferry.consumer.api.table.Location;
import dev.ferry.consumer.api.table.Request;
import dev.ferry.consumer.api.table.Table;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Schema;
import java.nio.file.NoSuchFileException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One version of a Delta table. Its log is read when it is first needed, since another version may yet be chosen. */
final class DeltaTable implements Table {
    private final Location location;
    private final @Nullable AsOf wanted;
    private final @Nullable ZoneId writerZone;
    private @Nullable TableVersion version;

    private DeltaTable(Location location, @Nullable AsOf wanted, @Nullable ZoneId writerZone) {
        this.location = location;
        this.wanted = wanted;
        this.writerZone = writerZone;
    }

    static Table latest(Location location) {
        return new DeltaTable(location, null, null);
    }

    @Override
    public Optional<Table> asOf(AsOf state) {
        return Optional.of(new DeltaTable(location, state, writerZone));
    }

    @Override
    public Optional<Table> writtenIn(ZoneId zone) {
        return Optional.of(new DeltaTable(location, wanted, zone));
    }

    private synchronized TableVersion version() {
        if (version == null) {
            version = TableVersion.load(location, wanted);
        }
        return version;
    }

    @Override
    public Schema schema() {
        return ListedColumn.schema(DeltaColumn.listed(version().columns()));
    }

    @Override
    public Input scan(Request request) {
        TableVersion state = version();
        try {
            List<ListedFile> files = new FileSkipping(request, state.columns())
                    .kept(WallClocks.resolved(request, state.columns(), state.files(), writerZone)).stream()
                            .map(file -> new ListedFile(
                                    location.file(file.path()), file.partition(), state.deletedRows(file), List.of()))
                            .toList();
            return request.scan(DeltaColumn.listed(state.columns()), files);
        } catch (FerryException e) {
            if (e.getCause() instanceof NoSuchFileException) {
                throw new FerryException(
                        e.kind(),
                        e.reason() + "; version " + state.number() + " of " + location.label()
                                + " needs it, and VACUUM may have removed it",
                        e);
            }
            throw e;
        }
    }
}
