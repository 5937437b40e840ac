package dev.ferry.consumer.api;

import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.EngineSettings;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.consumer.api.tables.Access;
import dev.ferry.consumer.api.tables.PlanInputs;
import dev.ferry.consumer.api.tables.Table;
import dev.ferry.consumer.api.tables.TableFinder;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Schema;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Takes bound plans to a session's engine, with the tables that they name. */
record PlanRunner(OpenEngine open, EngineSettings settings, Map<String, Supplier<Table>> given, Access access) {
    PlanRunner withData(Path folder) {
        return new PlanRunner(open, settings, given, new Access(folder, access.readable(), access.writable()));
    }

    /** A result for each root. */
    List<Result> run(Plan plan) {
        return located(plan, () -> {
            Deadline deadline = open.deadline();
            TableFinder finder = finder();
            open.texts().checkNames(finder);
            List<Rel> relations = plan.relations();
            settings.code().check(relations);
            if (changesTables(relations)) {
                // Once the changes are made, no limit may turn the run into a failure.
                return results(plan, new ChangingRun(plan, this, finder, deadline).run(), Deadline.NONE);
            }
            PlanInputs inputs = inputs(finder::find, finder, deadline);
            findReads(relations, inputs);
            List<Query> queries = plan.roots().stream()
                    .map(root -> open.engine().prepare(root, inputs))
                    .toList();
            deadline.check();
            return results(plan, queries, deadline);
        });
    }

    List<String> toSql(Plan plan) {
        TableFinder finder = finder();
        Map<Source.Table, Optional<Table>> known = new HashMap<>();
        Function<Source.Table, Optional<Table>> tables = table -> known.computeIfAbsent(table, finder::find);
        PlanInputs found = inputs(tables, finder, Deadline.NONE);
        Inputs inputs = read -> read.source() instanceof Source.Table table
                        && tables.apply(table).isEmpty()
                ? new Input.Absent("table " + table, table.names())
                : found.of(read);
        return located(plan, () -> {
            if (changesTables(plan.relations())) {
                throw FerryException.unsupported("the plan changes tables, and only queries are shown as SQL");
            }
            return plan.roots().stream()
                    .map(root -> open.engine().prepare(root, inputs).sql())
                    .toList();
        });
    }

    Schema schema(Source source) {
        Deadline deadline = open.deadline();
        Input input = inputs(deadline).of(source, null);
        if (input instanceof Input.Arrow arrow) {
            return arrow.schema();
        }
        if (input instanceof Input.FileSet set) {
            // The types of a text file come from all of its rows.
            input = new Input.FileSet(
                    set.label(),
                    set.files().stream().map(file -> file.until(deadline)).toList());
        }
        return input instanceof Input.Rows rows ? rows.schema() : open.engine().schema(input);
    }

    TableFinder finder() {
        return new TableFinder(given, access, open.engine());
    }

    PlanInputs inputs(Deadline deadline) {
        TableFinder finder = finder();
        return inputs(finder::find, finder, deadline);
    }

    /** The finder words the error for a table that is not among these. */
    PlanInputs inputs(Function<Source.Table, Optional<Table>> tables, TableFinder finder, Deadline deadline) {
        return new PlanInputs(
                table -> tables.apply(table).orElseThrow(() -> finder.missing(table)),
                open.texts(),
                access,
                open.inputFiles(),
                deadline);
    }

    /** An engine may leave a read until it runs, and by then it is too late to protect its files. */
    static void findReads(List<Rel> relations, Inputs inputs) {
        for (Rel relation : relations) {
            if (relation instanceof Rel.Read read) {
                inputs.of(read);
            }
        }
    }

    static boolean changesTables(List<Rel> relations) {
        return relations.stream().anyMatch(Rel.Change.class::isInstance);
    }

    private List<Result> results(Plan plan, List<Query> queries, Deadline deadline) {
        return IntStream.range(0, queries.size())
                .mapToObj(i -> open.result(plan.roots().get(i).schema(), queries.get(i), plan, deadline))
                .toList();
    }

    private static <T> T located(Plan plan, Supplier<T> work) {
        try {
            return DeepStack.call(work);
        } catch (FerryException e) {
            throw plan.locate(e);
        }
    }
}
