package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.table.Databases;
import dev.ferry.consumer.api.table.TableSet;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** The sets of tables as one run sees them: one snapshot of each, until all who hold them have let go. */
public final class OpenSets {
    private final Map<String, TableSet> sets;
    private final boolean engineIsHere;
    private final Deadline deadline;
    private final Map<String, List<TableSet.Name>> listed = new HashMap<>();
    private final IdentityHashMap<DataSource, TableSet> attached = new IdentityHashMap<>();
    private final IdentityHashMap<TableSet, TableSet.Snapshot> snapshots = new IdentityHashMap<>();
    private final List<SetTable> tables = new ArrayList<>();
    private final AtomicInteger holders = new AtomicInteger();

    /** With {@code engineIsHere}, all of the engine's work is done in this process. */
    public OpenSets(Map<String, TableSet> sets, boolean engineIsHere, Deadline deadline) {
        this.sets = sets;
        this.engineIsHere = engineIsHere;
        this.deadline = deadline;
    }

    /** Gives what lets go again, which any thread may run any number of times. */
    public Runnable hold() {
        holders.incrementAndGet();
        AtomicBoolean held = new AtomicBoolean(true);
        return () -> {
            if (held.getAndSet(false) && holders.decrementAndGet() == 0) {
                close();
            }
        };
    }

    private synchronized void close() {
        tables.forEach(SetTable::close);
        snapshots.values().forEach(TableSet.Snapshot::close);
    }

    /** The set whose name this one starts with. */
    Optional<String> setOf(Source.Table table) {
        List<String> names = List.copyOf(sets.keySet());
        return table.names().size() == 1
                ? Optional.empty()
                : new Names(names)
                        .find(table.names().get(0)).stream().map(names::get).findFirst();
    }

    /** The whole names of all the tables. Each starts with that of its set. */
    Stream<List<String>> names() {
        return sets.keySet().stream().flatMap(set -> listed(set).stream().map(name -> whole(set, name)));
    }

    Stream<String> shownNames(String set) {
        return listed(set).stream().map(name -> String.join(".", whole(set, name)));
    }

    /** The whole names that this one could stand for. */
    List<List<String>> find(Source.Table table) {
        List<String> name = table.names();
        return setOf(table)
                // A namespace may have the name of its set.
                .map(set -> Stream.concat(find(set, name.subList(1, name.size())), find(set, name)))
                .orElseGet(() -> sets.keySet().stream().flatMap(set -> find(set, name)))
                .distinct()
                .toList();
    }

    private Stream<List<String>> find(String set, List<String> sought) {
        List<TableSet.Name> all = listed(set);
        List<TableSet.Name> found = sought.size() == 1
                ? endingIn(sought, all.stream().filter(TableSet.Name::isDefault).toList())
                : List.of();
        return (found.isEmpty() ? endingIn(sought, all) : found).stream().map(name -> whole(set, name));
    }

    private static List<TableSet.Name> endingIn(List<String> sought, List<TableSet.Name> names) {
        List<TableSet.Name> left = names.stream()
                .filter(name -> name.parts().size() >= sought.size())
                .toList();
        for (int i = 0; i < sought.size(); i++) {
            int fromEnd = sought.size() - i;
            Function<TableSet.Name, String> part =
                    name -> name.parts().get(name.parts().size() - fromEnd);
            left = new Names(left.stream().map(part).toList())
                    .find(sought.get(i)).stream().map(left::get).toList();
        }
        return left;
    }

    private List<TableSet.Name> listed(String set) {
        return listed.computeIfAbsent(
                set, unused -> Objects.requireNonNull(sets.get(set)).names(deadline));
    }

    private static List<String> whole(String set, TableSet.Name name) {
        return Stream.concat(Stream.of(set), name.parts().stream()).toList();
    }

    Place place(List<String> whole) {
        return place(whole, Objects.requireNonNull(sets.get(whole.get(0))), whole.subList(1, whole.size()));
    }

    /** One of the engine's stored tables that is really in a database. */
    Place place(List<String> stored, EngineSession.Linked table) {
        TableSet set = attached.computeIfAbsent(
                table.connections(), connections -> Databases.load().of("the attached database", connections));
        return place(stored, set, table.names());
    }

    private synchronized Place place(List<String> whole, TableSet set, List<String> name) {
        TableSet.Snapshot snapshot = snapshots.computeIfAbsent(set, unused -> set.snapshot(deadline));
        SetTable table = new SetTable(whole, snapshot.table(name), engineIsHere);
        tables.add(table);
        return new Place.Given(table);
    }
}
