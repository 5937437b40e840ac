package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.table.Request;
import dev.ferry.consumer.api.table.Table;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A table of a set. Its snapshot cannot leave this process, and Spark streams only what it can serialize. So a Spark
 * that runs here is given a ticket for the rows.
 */
public final class SetTable implements Table {
    private static final Map<UUID, Batches> LENT = new ConcurrentHashMap<>();

    private final List<String> names;
    private final Table table;
    private final boolean engineIsHere;
    private final Set<UUID> lent = ConcurrentHashMap.newKeySet();

    SetTable(List<String> names, Table table, boolean engineIsHere) {
        this.names = names;
        this.table = table;
        this.engineIsHere = engineIsHere;
    }

    /** The whole name of the table at this place, if it is one of a set. */
    public static Optional<List<String>> nameAt(@Nullable Place place) {
        return place instanceof Place.Given given && given.table() instanceof SetTable table
                ? Optional.of(table.names)
                : Optional.empty();
    }

    @Override
    public Schema schema() {
        return table.schema();
    }

    @Override
    public Set<String> zones() {
        return table.zones();
    }

    @Override
    public void checkUnambiguous() {
        table.checkUnambiguous();
    }

    @Override
    public void checkUnchanged() {
        table.checkUnchanged();
    }

    @Override
    public Input scan(Request request) {
        Input input = table.scan(request);
        if (!engineIsHere || !(input instanceof Input.Streamed streamed)) {
            return input;
        }
        return new Input.Streamed(input.label(), new Relay() {
            @Override
            public Batches batches() {
                return streamed.batches();
            }

            @Override
            public List<Batches> parts() {
                UUID id = UUID.randomUUID();
                lent.add(id);
                LENT.put(id, batches());
                return List.of(new Ticket(id, input.label()));
            }
        });
    }

    void close() {
        lent.forEach(LENT::remove);
    }

    private interface Relay extends Batches {
        Batches batches();

        @Override
        default double estimatedRows() {
            return batches().estimatedRows();
        }

        @Override
        default Pass open(int[] columns) {
            return batches().open(columns);
        }

        @Override
        default Cursor rows(Schema schema, int[] columns) {
            return batches().rows(schema, columns);
        }
    }

    private record Ticket(UUID id, String label) implements Relay, Serializable {
        @Override
        public Batches batches() {
            return Optional.ofNullable(LENT.get(id))
                    .orElseThrow(() ->
                            FerryException.queryFailed(label + " can be read only while its query's result is open"));
        }
    }
}
