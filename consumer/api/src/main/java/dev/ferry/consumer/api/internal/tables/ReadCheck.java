package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.text.TextBatches;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds each column of one read that its table cannot give. It has no rules of its own: the table and the engine are asked
 * for the columns as a run asks, and for fewer and fewer of them where they refuse.
 */
public final class ReadCheck {
    private final Rel.Read read;
    private final PlanInputs inputs;
    private final OpenTables tables;
    private final EngineSession engine;
    private final BiConsumer<Root, Inputs> translate;
    private final List<FerryException> bindingFaults = new ArrayList<>();
    private final List<Integer> bound;
    private final boolean isReadable;

    public ReadCheck(
            Rel.Read read,
            PlanInputs inputs,
            OpenTables tables,
            EngineSession engine,
            BiConsumer<Root, Inputs> translate) {
        this.read = read;
        this.inputs = inputs;
        this.tables = tables;
        this.engine = engine;
        this.translate = translate;
        List<Integer> used = inputs.used(read);
        bound = new ArrayList<>();
        isReadable = sift(used, this::bind, bound, bindingFaults);
        if (!isReadable && bindingFaults.get(0).kind() == ErrorKind.MISSING_INPUT) {
            addLacking(used);
        }
    }

    /** What is missing, and what has a type that never converts. */
    public List<FerryException> bindingFaults() {
        return bindingFaults;
    }

    /**
     * The first value of each column that the plan's type cannot hold. Only text, a database's tables, whose types
     * hold more than any plan's, and columns that are stored with another type, are read for that.
     *
     * @param run computes all the rows of a query
     */
    public List<FerryException> valueFaults(BiConsumer<Root, Inputs> run) {
        List<FerryException> faults = new ArrayList<>();
        if (isReadable) {
            try {
                Inputs.Found found = inputs.of(read, bound);
                List<Integer> doubtful = isText(found.input()) || isInDatabase() ? bound : converted();
                // A malformed row also stops a query that only counts the rows.
                if (isText(found.input()) || !doubtful.isEmpty()) {
                    Inputs.Found needed = doubtful.equals(bound) ? found : inputs.of(read, doubtful);
                    sift(doubtful, columns -> run.accept(counts(columns), unused -> needed), new ArrayList<>(), faults);
                }
            } catch (FerryException fault) {
                faults.add(fault);
            }
        }
        return faults;
    }

    private void bind(List<Integer> columns) {
        Inputs.Found found = inputs.of(read, columns);
        translate.accept(counts(columns), unused -> found);
    }

    /** A query that needs every value of the columns, and gives one row. */
    private Root counts(List<Integer> columns) {
        Schema nullable = read.schema().nullable();
        Stream<Expr.Call> counts =
                columns.stream().map(column -> Catalog.call("count", Expr.Column.of(nullable, column)));
        return new Root(new Rel.Aggregate(
                new Rel.Read(read.source(), nullable),
                List.of(),
                Stream.concat(Stream.of(Catalog.call("count")), counts)
                        .map(Measure::new)
                        .toList()));
    }

    /** Sorts the columns into those that pass and the faults of the others. False if the fault is that of no column. */
    private static boolean sift(
            List<Integer> columns, Consumer<List<Integer>> test, List<Integer> passed, List<FerryException> faults) {
        try {
            test.accept(columns);
            passed.addAll(columns);
            return true;
        } catch (FerryException some) {
            try {
                test.accept(List.of());
            } catch (FerryException ofTheTable) {
                faults.add(ofTheTable);
                return false;
            }
            halve(columns, some, test, passed, faults);
            return true;
        }
    }

    private static void halve(
            List<Integer> columns,
            FerryException fault,
            Consumer<List<Integer>> test,
            List<Integer> passed,
            List<FerryException> faults) {
        int known = faults.size();
        int middle = columns.size() / 2;
        for (List<Integer> half : middle == 0
                ? List.<List<Integer>>of()
                : List.of(columns.subList(0, middle), columns.subList(middle, columns.size()))) {
            try {
                test.accept(half);
                passed.addAll(half);
            } catch (FerryException again) {
                halve(half, again, test, passed, faults);
            }
        }
        if (faults.size() == known) {
            faults.add(fault);
        }
    }

    /** A text file with none of the plan's names is refused as a whole, under the first of them. */
    private void addLacking(List<Integer> used) {
        String label = OpenTables.label(read.source());
        try {
            List<String> names = stored().names();
            List<Integer> positions = Columns.match(label, read.schema().names(), used, names);
            IntStream.range(0, used.size())
                    .filter(i -> positions.get(i) == Columns.ABSENT && used.get(i) > 0)
                    .forEach(i -> bindingFaults.add(
                            Columns.missing(label, read.schema().name(used.get(i)), names)));
        } catch (FerryException noTable) {
            // That is the fault that has been found.
        }
    }

    private Schema stored() {
        return tables.stored(read.source())
                .map(engine::schema)
                .orElseGet(() -> tables.table(read.source()).schema());
    }

    private boolean isInDatabase() {
        return tables.stored(read.source()).isEmpty() && tables.table(read.source()) instanceof SetTable;
    }

    private static boolean isText(Input input) {
        return input instanceof Input.Parts parts
                ? parts.parts().stream().anyMatch(ReadCheck::isText)
                : input instanceof Input.Streamed streamed && streamed.batches() instanceof TextBatches;
    }

    /** The columns that the table is not known to have with the plan's own type. */
    private List<Integer> converted() {
        try {
            Schema stored = stored();
            List<Integer> positions = Columns.match("", read.schema().names(), bound, stored.names());
            return IntStream.range(0, bound.size())
                    .filter(i -> positions.get(i) == Columns.ABSENT
                            || !isAsStored(read.schema().type(bound.get(i)), stored.type(positions.get(i))))
                    .mapToObj(bound::get)
                    .toList();
        } catch (FerryException someColumnHasNoOneType) {
            return bound;
        }
    }

    /** The fields of structs bind by name, and types match without. */
    private static boolean isAsStored(Type planned, Type stored) {
        return planned.matches(stored) && !planned.contains(type -> type.is(Kind.STRUCT));
    }
}
