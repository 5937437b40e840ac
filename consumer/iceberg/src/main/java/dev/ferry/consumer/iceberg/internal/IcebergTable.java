package dev.ferry.consumer.iceberg.internal;

import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.table.AsOf;
import dev.ferry.consumer.api.table.ListedColumn;
import dev.ferry.consumer.api.table.ListedFile;
import dev.ferry.consumer.api.table.Location;
import dev.ferry.consumer.api.table.Request;
import dev.ferry.consumer.api.table.Table;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One state of an Iceberg table. Its metadata is read when it is first needed. */
final class IcebergTable implements Table {
    private final Location location;
    private final @Nullable AsOf wanted;
    private @Nullable TableState state;

    IcebergTable(Location location, @Nullable AsOf wanted) {
        this.location = location;
        this.wanted = wanted;
    }

    @Override
    public Optional<Table> asOf(AsOf older) {
        return Optional.of(new IcebergTable(location, older));
    }

    @Override
    public Schema schema() {
        return worded(() -> ListedColumn.schema(state().columns().top()));
    }

    @Override
    public Input scan(Request request) {
        List<ListedFile> files = worded(() -> new FileListing(state(), request).files());
        return request.scan(state().columns().top(), files);
    }

    private synchronized TableState state() {
        if (state == null) {
            state = TableState.of(location, wanted);
        }
        return state;
    }

    /** The library reports damaged metadata with unchecked exceptions of many kinds, and wraps Ferry's own. */
    private <T> T worded(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | NoClassDefFoundError e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof FerryException known) {
                    throw known;
                }
            }
            if (e instanceof NoClassDefFoundError) {
                throw FerryException.unsupported("the manifests of " + location.label()
                        + " need a library that is not on the class path: " + e.getMessage());
            }
            throw Damage.of("the Iceberg metadata of " + location.label(), e);
        }
    }
}
