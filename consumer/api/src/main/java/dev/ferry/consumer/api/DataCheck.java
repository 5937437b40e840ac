package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.tables.OpenTables;
import dev.ferry.consumer.api.internal.tables.PlanInputs;
import dev.ferry.consumer.api.internal.tables.ReadCheck;
import dev.ferry.consumer.api.internal.tables.TableFinder;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds all the ways in which a session's tables do not fit a plan, where a run would stop at the first. */
final class DataCheck {
    private final Plan plan;
    private final PlanRunner runner;
    private final TableFinder finder;
    private final OpenTables tables;
    private final Map<String, FerryException> faults = new LinkedHashMap<>();
    private final List<FerryException> badValues = new ArrayList<>();

    /** What the plan itself makes or redefines, and so need not be there beforehand. */
    private final Set<String> made = new HashSet<>();

    DataCheck(Plan plan, PlanRunner runner, TableFinder finder) {
        this.plan = plan.withOwnValues();
        this.runner = runner;
        this.finder = finder;
        this.tables = runner.tables(finder::find, finder, runner.open().deadline());
    }

    /** The first is the one that a run would report. */
    List<FerryException> faults() {
        runner.open().choices().checkNames(finder);
        List<Rel> tops = plan.roots().stream().map(Root::input).toList();
        PlanInputs inputs = new PlanInputs(tops, tables, runner.open().engine());
        Set<Rel> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Rel top : tops) {
            List<Rel> relations =
                    Walk.relations(List.of(top)).stream().filter(seen::add).toList();
            for (Rel relation : relations) {
                if (relation instanceof Rel.Read read && !made.contains(key(read.source()))) {
                    check(read, inputs);
                }
            }
            for (Rel relation : relations) {
                if (relation instanceof Rel.Change change) {
                    check(change);
                }
            }
        }
        List<FerryException> all = new ArrayList<>(faults.values());
        if (all.stream().map(FerryException::kind).distinct().count() > 1
                && !PlanRunner.changesTables(plan.relations())) {
            firstOfARun().ifPresent(first -> all.sort(Comparator.comparing(fault -> fault.kind() != first.kind())));
        }
        badValues.stream()
                .filter(fault -> faults.putIfAbsent(fault.reason(), fault) == null)
                .forEach(all::add);
        return all;
    }

    private static String key(Source source) {
        return source.toString().toLowerCase(Locale.ROOT);
    }

    /** Which table an engine comes to first is its own affair, so it is asked to translate the plan. */
    private Optional<FerryException> firstOfARun() {
        try {
            Plan bound = Engines.withSamples(plan);
            Inputs inputs = new PlanInputs(
                            bound.roots().stream().map(Root::input).toList(),
                            tables,
                            runner.open().engine())
                    .findAll();
            bound.roots().forEach(root -> runner.translate(root, inputs, tables));
            return Optional.empty();
        } catch (FerryException first) {
            return Optional.of(first);
        }
    }

    private void check(Rel.Read read, PlanInputs inputs) {
        ReadCheck check = new ReadCheck(
                read, inputs, tables, runner.open().engine(), (root, found) -> runner.translate(root, found, tables));
        check.bindingFaults().forEach(fault -> add(fault, read));
        check.valueFaults(this::drain).forEach(fault -> badValues.add(plan.locate(fault.in(read))));
    }

    private void drain(Root root, Inputs inputs) {
        OpenEngine open = runner.open();
        try (Result result = open.result(root.schema(), runner.query(root, inputs, tables), plan, open.deadline())) {
            result.toList();
        }
    }

    private void add(FerryException fault, Rel place) {
        faults.putIfAbsent(fault.reason(), plan.locate(fault.in(place)));
    }

    private void check(Rel.Change change) {
        if (change instanceof Rel.Sink || made.contains(key(change.table()))) {
            made.add(key(change.table()));
            return;
        }
        try {
            boolean exists = finder.find(change.table()).isPresent();
            if (!Preconditions.needsWork(change, exists, finder)) {
                return;
            }
            if (change instanceof Rel.Update update) {
                checkTarget(change, update.tableSchema());
            } else if (exists
                    && change instanceof Rel.Write write
                    && (write.operation() != Rel.Write.Operation.CREATE
                            || write.ifExists() == Rel.Write.IfExists.APPEND)) {
                checkTarget(change, write.schema());
            } else {
                made.add(key(change.table()));
            }
        } catch (FerryException fault) {
            add(fault, change);
        }
    }

    private void checkTarget(Rel.Change change, Schema planned) {
        Schema actual = runner.schema(change.table(), false);
        if (tables.stored(change.table()).isEmpty()) {
            FileChanges.checkColumns(change, actual);
            return;
        }
        String label = "table " + change.table();
        List<Integer> positions = Columns.match(label, planned.names(), actual.names());
        for (int i = 0; i < planned.size(); i++) {
            if (positions.get(i) == Columns.ABSENT) {
                add(Columns.missing(label, planned.name(i), actual.names()), change);
            }
        }
        for (int i = 0; i < planned.size() && change instanceof Rel.Write; i++) {
            Field column = planned.field(i);
            if (positions.get(i) != Columns.ABSENT
                    && !Conversions.possible(column.type(), actual.type(positions.get(i)))) {
                add(
                        FerryException.queryFailed(Columns.writing(
                                label, column, actual.type(positions.get(i)).label())),
                        change);
            }
        }
    }
}
