package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.MeasureFunction;
import dev.ferry.consumer.calcite.internal.function.Accumulator;
import dev.ferry.consumer.calcite.internal.value.Key;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Hash aggregation, of all grouping sets in one pass. */
final class AggregateOperator implements Operator {
    private final Operator input;
    private final int keyCount;
    private final List<int[]> sets;
    private final Feed[] feeds;

    static Operator compile(Compiler compiler, Aggregate aggregate, ImmutableBitSet wanted) {
        int keyCount = aggregate.getGroupCount();
        List<Integer> produced = new ArrayList<>(aggregate.getGroupSet().toList());
        List<AggregateCall> calls = new ArrayList<>();
        ImmutableBitSet.Builder read = aggregate.getGroupSet().rebuild();
        for (int column : wanted.except(aggregate.getGroupSet())) {
            AggregateCall call = aggregate.getAggCallList().get(column - keyCount);
            if (call.getAggregation() instanceof MeasureFunction) {
                produced.add(column);
                calls.add(call);
                read.addAll(call.getArgList());
            }
        }
        // Each row ends with the position of its set, which is the last column where the aggregate has it.
        int last = aggregate.getRowType().getFieldCount() - 1;
        produced.add(last >= 0 && wanted.get(last) && !produced.contains(last) ? last : last + 1);
        ImmutableBitSet columns = read.build();
        Positions layout = new Positions(columns);
        Operator groups = new AggregateOperator(
                compiler.input(aggregate, 0, columns),
                keyCount,
                aggregate.getGroupSets().stream().map(ImmutableBitSet::toArray).toList(),
                calls.stream().map(call -> new Feed(call, layout)).toArray(Feed[]::new));
        return new Positions(ImmutableBitSet.of(produced)).narrow(groups, wanted);
    }

    private AggregateOperator(Operator input, int keyCount, List<int[]> sets, Feed[] feeds) {
        this.input = input;
        this.keyCount = keyCount;
        this.sets = sets;
        this.feeds = feeds;
    }

    @Override
    public RowStream open() {
        List<Map<Key, Accumulator[]>> tables = new ArrayList<>();
        for (int[] set : sets) {
            Map<Key, Accumulator[]> groups = new LinkedHashMap<>();
            if (set.length == 0) {
                groups.put(new Key(new Object[0]), start());
            }
            tables.add(groups);
        }
        RowStream rows = input.open();
        for (var row = rows.next(); row != null; row = rows.next()) {
            for (int i = 0; i < sets.size(); i++) {
                add(row, sets.get(i), tables.get(i));
            }
        }
        return RowStream.concat(
                IntStream.range(0, sets.size()).boxed().toList(), set -> results(set, tables.set(set, Map.of())));
    }

    private void add(@Nullable Object[] row, int[] set, Map<Key, Accumulator[]> groups) {
        @Nullable Object[] values = new Object[set.length];
        for (int i = 0; i < set.length; i++) {
            values[i] = row[set[i]];
        }
        Key key = new Key(values);
        Accumulator[] group = groups.get(key);
        if (group == null) {
            group = start();
            groups.put(key, group);
        }
        for (int i = 0; i < feeds.length; i++) {
            feeds[i].add(row, group[i]);
        }
    }

    private Accumulator[] start() {
        Accumulator[] group = new Accumulator[feeds.length];
        Arrays.setAll(group, i -> feeds[i].start());
        return group;
    }

    private RowStream results(int position, Map<Key, Accumulator[]> groups) {
        int[] set = sets.get(position);
        Iterator<Map.Entry<Key, Accumulator[]>> pending = groups.entrySet().iterator();
        return () -> {
            if (!pending.hasNext()) {
                return null;
            }
            Map.Entry<Key, Accumulator[]> group = pending.next();
            @Nullable Object[] row = new Object[keyCount + feeds.length + 1];
            for (int i = 0; i < set.length; i++) {
                row[set[i]] = group.getKey().values()[i];
            }
            for (int i = 0; i < feeds.length; i++) {
                row[keyCount + i] = group.getValue()[i].result();
            }
            row[row.length - 1] = position;
            return row;
        };
    }
}
