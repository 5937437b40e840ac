package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.tables.OpenTables;
import dev.ferry.consumer.api.internal.tables.TableFinder;
import dev.ferry.consumer.api.internal.text.TextSettings;
import dev.ferry.consumer.api.table.AsOf;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Names;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How the user wants tables read: the text options for all, and text options, older states and writers' zones by name. */
record TableChoices(
        TextOptions commonText, Map<String, TextOptions> texts, Map<String, AsOf> states, Map<String, ZoneId> zones)
        implements OpenTables.Choices {
    TableChoices {
        texts = Map.copyOf(texts);
        states = Map.copyOf(states);
        zones = Map.copyOf(zones);
    }

    /** A choice for a misspelled name would leave the table that was meant to be misread. */
    void checkNames(TableFinder finder) {
        checkNames(texts.keySet(), "text options are given", finder);
        checkNames(states.keySet(), "an older state is asked", finder);
        checkNames(zones.keySet(), "a writer's zone is given", finder);
    }

    private static void checkNames(Set<String> names, String choice, TableFinder finder) {
        for (String name : names) {
            Source.Table table = new Source.Table(List.of(name.split("\\.", -1)));
            if (finder.find(table).isEmpty()) {
                throw FerryException.usage(choice + " for " + name + ", but "
                        + finder.missing(table).reason());
            }
        }
    }

    /** Text that a plan declares itself takes the options for all tables. */
    @Override
    public TextSettings text(Source source) {
        return chosen(texts, source)
                .reduce(TextOptions.NONE, TextOptions::or)
                .or(commonText)
                .settings();
    }

    @Override
    public Optional<ZoneId> writerZone(Source source) {
        return chosen(zones, source).findFirst();
    }

    @Override
    public Optional<AsOf> state(Source source) {
        return chosen(states, source).findFirst();
    }

    private static <T> Stream<T> chosen(Map<String, T> byTable, Source source) {
        if (byTable.isEmpty() || !(source instanceof Source.Table table)) {
            return Stream.empty();
        }
        List<String> given = List.copyOf(byTable.keySet());
        Names names = new Names(given);
        return Stream.of(table.toString(), table.name())
                .flatMap(name -> names.find(name).stream())
                .map(index -> Objects.requireNonNull(byTable.get(given.get(index))));
    }
}
