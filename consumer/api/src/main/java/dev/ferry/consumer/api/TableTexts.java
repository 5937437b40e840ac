package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.tables.TableFinder;
import dev.ferry.consumer.api.internal.text.TextSettings;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Names;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The text options for all tables, and those for single ones by name. */
record TableTexts(TextOptions common, Map<String, TextOptions> byTable) {
    TableTexts {
        byTable = Collections.unmodifiableMap(new LinkedHashMap<>(byTable));
    }

    /** Options for a misspelled name would leave the table that was meant to be misread. */
    void checkNames(TableFinder finder) {
        for (String name : byTable.keySet()) {
            Source.Table table = new Source.Table(List.of(name.split("\\.", -1)));
            if (finder.find(table).isEmpty()) {
                throw FerryException.usage("text options are given for " + name + ", but "
                        + finder.missing(table).reason());
            }
        }
    }

    /** Text that a plan declares itself takes those for all tables. */
    TextSettings of(Source source) {
        return (source instanceof Source.Table table ? of(table) : common).settings();
    }

    private TextOptions of(Source.Table table) {
        List<String> given = List.copyOf(byTable.keySet());
        Names names = new Names(given);
        return Stream.of(table.toString(), table.name())
                .flatMap(name -> names.find(name).stream())
                .map(index -> Objects.requireNonNull(byTable.get(given.get(index))))
                .reduce(TextOptions.NONE, TextOptions::or)
                .or(common);
    }
}
