package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.value.Key;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Union, intersection and difference. The first input streams, and null matches null. */
final class SetOperators {
    private SetOperators() {}

    static Operator compile(Compiler compiler, SetOp setOp, ImmutableBitSet wanted) {
        ImmutableBitSet read = setOp.kind == SqlKind.UNION && setOp.all ? wanted : Compiler.allColumns(setOp);
        List<Operator> inputs = IntStream.range(0, setOp.getInputs().size())
                .mapToObj(i -> compiler.input(setOp, i, read))
                .toList();
        List<Operator> others = inputs.subList(1, inputs.size());
        Operator rows =
                switch (setOp.kind) {
                    case UNION -> concat(inputs);
                    case INTERSECT -> intersect(inputs.get(0), others);
                    default -> minus(inputs.get(0), concat(others), setOp.all);
                };
        return new Positions(read).narrow(setOp.all ? rows : distinct(rows), wanted);
    }

    private static Operator concat(List<Operator> inputs) {
        return () -> RowStream.concat(inputs, Operator::open);
    }

    private static Operator distinct(Operator rows) {
        return () -> {
            Set<Key> seen = new HashSet<>();
            return rows.where(row -> seen.add(new Key(row))).open();
        };
    }

    private static Operator intersect(Operator primary, List<Operator> others) {
        return () -> {
            List<Map<Key, Long>> copies =
                    others.stream().map(SetOperators::count).toList();
            return primary.where(row -> copies.stream().allMatch(counts -> take(counts, new Key(row))))
                    .open();
        };
    }

    private static Operator minus(Operator primary, Operator others, boolean oneForOne) {
        return () -> {
            Map<Key, Long> counts = count(others);
            return primary.where(row -> oneForOne ? !take(counts, new Key(row)) : !counts.containsKey(new Key(row)))
                    .open();
        };
    }

    private static Map<Key, Long> count(Operator input) {
        Map<Key, Long> counts = new HashMap<>();
        RowStream rows = input.open();
        for (var row = rows.next(); row != null; row = rows.next()) {
            counts.merge(new Key(row), 1L, Long::sum);
        }
        return counts;
    }

    /** Uses up one copy of the row, if one is left. */
    private static boolean take(Map<Key, Long> counts, Key row) {
        Long left = counts.computeIfPresent(row, (key, count) -> count - 1);
        return left != null && left >= 0;
    }
}
