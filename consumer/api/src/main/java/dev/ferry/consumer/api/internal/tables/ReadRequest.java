package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.api.table.ListedColumn;
import dev.ferry.consumer.api.table.ListedFile;
import dev.ferry.consumer.api.table.Request;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one read of a plan wants. Its filters are worked out only for a table that asks. */
record ReadRequest(
        String label,
        Schema declared,
        Schema columns,
        List<Integer> used,
        Supplier<List<Expr>> ofDeclared,
        EngineSession engine,
        Deadline deadline)
        implements Request {
    @Override
    public List<Expr> filters() {
        return ReadFilters.moved(ofDeclared.get(), column -> Collections.binarySearch(used, column));
    }

    @Override
    public Condition condition() {
        return Condition.of(Constants.folded(filters(), engine));
    }

    @Override
    public Input scan(List<ListedColumn> table, List<ListedFile> files) {
        return new ListedScans(this, table).of(files);
    }

    @Override
    public Cursor read(List<ListedColumn> read, Path file) {
        return new ListedRows(label, read, new ListedFile(file));
    }

    /** The engine itself applies the filters to the parts' values, so they mean just what they do in the query. */
    @Override
    public BitSet mayMatch(List<Integer> known, List<List<@Nullable Object>> parts) {
        List<Expr> conditions = known.isEmpty() ? List.of() : ReadFilters.moved(filters(), known::indexOf);
        BitSet matches = new BitSet();
        if (!conditions.isEmpty()) {
            try {
                addMatches(conditions, known, parts, matches);
                return matches;
            } catch (FerryException onAValueThatTheQueryMayNotComeTo) {
                deadline.check();
            }
        }
        matches.set(0, parts.size());
        return matches;
    }

    private void addMatches(
            List<Expr> conditions, List<Integer> known, List<List<@Nullable Object>> parts, BitSet matches) {
        Schema schema =
                new Schema(known.stream().map(columns::field).toList()).concat(Schema.of(new Field("part", Type.I32)));
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (List<@Nullable Object> part : parts) {
            List<@Nullable Object> row = new ArrayList<>(part);
            row.add(rows.size());
            rows.add(row);
        }
        Rel matching = new Rel.Read(new Source.Table(List.of("parts")), schema.nullable());
        for (Expr condition : conditions) {
            matching = new Rel.Filter(matching, condition);
        }
        Root numbers = new Root(new Rel.Project(matching, List.of(Expr.Column.of(schema, known.size()))));
        try (Cursor found = engine.prepare(
                        numbers, read -> new Inputs.Found(new Input.Rows(label, schema, rows), schema))
                .open()) {
            for (var row = found.next(); row != null; row = found.next()) {
                matches.set((Integer) Objects.requireNonNull(row[0]));
            }
        }
    }
}
