package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.analysis.UsedColumns;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.types.Schema;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The inputs of some relations: for each read, just the columns and the files that bear on their rows. */
public final class PlanInputs implements Inputs {
    private final List<Rel> tops;
    private final OpenTables tables;
    private final EngineSession engine;
    private final UsedColumns used;
    private final IdentityHashMap<Rel.Read, Found> found = new IdentityHashMap<>();
    private @Nullable ReadFilters filters;

    public PlanInputs(List<Rel> tops, OpenTables tables, EngineSession engine) {
        this.tops = tops;
        this.tables = tables;
        this.engine = engine;
        used = new UsedColumns(tops);
    }

    /** An engine may leave a read until it runs, and by then it is too late to fix its state or protect its files. */
    public PlanInputs findAll() {
        for (Rel relation : Walk.relations(tops)) {
            if (relation instanceof Rel.Read read) {
                of(read);
            }
        }
        return this;
    }

    @Override
    public Found of(Rel.Read read) {
        try {
            return found.computeIfAbsent(read, unused -> of(read, used(read)));
        } catch (FerryException e) {
            throw e.in(read);
        }
    }

    @Override
    public Condition condition(Rel.Read read) {
        return Condition.of(Constants.folded(ReadFilters.moved(filters().of(read), of(read)::slot), engine));
    }

    List<Integer> used(Rel.Read read) {
        return used.of(read);
    }

    /** With just these of the read's columns. */
    Found of(Rel.Read read, List<Integer> positions) {
        Schema columns = new Schema(positions.stream().map(read.schema()::field).toList());
        Input input = tables.stored(read.source())
                .map(Input.class::cast)
                .orElseGet(() -> tables.table(read.source())
                        .scan(new ReadRequest(
                                OpenTables.label(read.source()),
                                read.schema(),
                                columns,
                                positions,
                                () -> filtersOf(read),
                                engine,
                                tables.deadline())));
        return new Found(input, columns, positions);
    }

    /** A set's tables are far away, and cannot ask the engine about each part as files do. */
    private List<Expr> filtersOf(Rel.Read read) {
        List<Expr> own = filters().of(read);
        return tables.table(read.source()) instanceof SetTable ? Constants.folded(own, engine) : own;
    }

    private ReadFilters filters() {
        filters = filters != null ? filters : new ReadFilters(tops);
        return filters;
    }
}
