package dev.ferry.plans.write;

import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes aggregates so that they have the same columns under the old encoding of groupings and under the new. */
final class AggregateWriter {
    private AggregateWriter() {}

    static Written write(Rel.Aggregate aggregate, TargetForms dialect, RelWriter relations) {
        List<Expr> keys = aggregate.keys();
        if (new HashSet<>(keys).size() < keys.size()) {
            return write(withDistinctKeys(aggregate), dialect, relations);
        }
        MessageWriter body = MessageWriter.of("input", relations.write(aggregate.input()));
        ExprWriter values = relations.values(body);

        // The old encoding puts the keys out in order of first appearance, and substrait-java does so with both.
        Map<Integer, Integer> positions = new HashMap<>();
        List<MessageWriter> written = new ArrayList<>();
        List<MessageWriter> groupings = new ArrayList<>();
        for (List<Integer> set : aggregate.groupingSets()) {
            List<Integer> references = new ArrayList<>();
            for (int key : new LinkedHashSet<>(set)) {
                references.add(positions.computeIfAbsent(key, first -> {
                    written.add(values.write(keys.get(first)));
                    return written.size() - 1;
                }));
            }
            MessageWriter grouping =
                    dialect.has(57) ? MessageWriter.of("expression_references", references) : new MessageWriter();
            if (!dialect.has(TargetForms.PAST_VALIDATOR) || dialect.doubles()) {
                grouping.set(
                        "grouping_expressions",
                        references.stream().map(written::get).toList());
            }
            groupings.add(grouping);
        }
        body.set("groupings", groupings)
                .set("grouping_expressions", dialect.has(57) ? written : List.of())
                .set(
                        "measures",
                        aggregate.measures().stream().map(values::measure).toList());
        int width = aggregate.schema().size();
        Written groups = new Written("aggregate", body, width);
        List<Integer> columns = IntStream.range(0, width)
                .mapToObj(i -> positions.getOrDefault(i, i))
                .toList();
        return columns.equals(groups.emit())
                ? groups
                : relations.projection(groups.rel(), width, List.of()).select(columns);
    }

    /** Readers merge keys that are equal, so each key becomes a column of its own first. */
    private static Rel.Aggregate withDistinctKeys(Rel.Aggregate aggregate) {
        int width = aggregate.input().schema().size();
        List<Expr> columns = new ArrayList<>(Expr.Column.all(aggregate.input().schema()));
        columns.addAll(aggregate.keys());
        Rel input = new Rel.Project(aggregate.input(), columns);
        List<Expr> keys = Expr.Column.all(input.schema()).subList(width, columns.size());
        return new Rel.Aggregate(input, keys, aggregate.groupingSets(), aggregate.measures());
    }
}
