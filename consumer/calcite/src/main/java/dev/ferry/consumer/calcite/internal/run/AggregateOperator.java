package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.MeasureFunction;
import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Parts;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.store.Firsts;
import dev.ferry.consumer.calcite.internal.store.RowOrder;
import dev.ferry.consumer.calcite.internal.store.Sorter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Aggregates all grouping sets in one pass. With several, each row goes in once for each, with its position as a key. */
final class AggregateOperator implements Operator {
    private final Execution execution;
    private final Operator input;
    private final List<ImmutableBitSet> sets;
    private final int keyCount;
    private final Grouping grouping;

    /** For each distinct measure, the columns in which a row must be the first. */
    private final List<int[]> distinct = new ArrayList<>();

    static Operator compile(Compiler compiler, Aggregate aggregate, ImmutableBitSet wanted) {
        List<Integer> produced = new ArrayList<>(aggregate.getGroupSet().toList());
        if (aggregate.getGroupSets().size() > 1) {
            // The position of the set is the aggregate's last column, where it has one.
            int last = aggregate.getRowType().getFieldCount() - 1;
            produced.add(last >= aggregate.getGroupCount() && !isMeasure(aggregate, last) ? last : last + 1);
        }
        List<AggregateCall> calls = new ArrayList<>();
        ImmutableBitSet.Builder read = aggregate.getGroupSet().rebuild();
        boolean givesPosition = false;
        for (int column : wanted.except(aggregate.getGroupSet())) {
            if (isMeasure(aggregate, column)) {
                AggregateCall call = aggregate.getAggCallList().get(column - aggregate.getGroupCount());
                produced.add(column);
                calls.add(call);
                read.addAll(call.getArgList());
            } else {
                givesPosition = true;
            }
        }
        Operator groups = new AggregateOperator(compiler, aggregate, calls, read.build());
        if (givesPosition && aggregate.getGroupSets().size() == 1) {
            produced.add(aggregate.getRowType().getFieldCount() - 1);
            groups = groups.compute(batch -> batch.with(Column.constant(0, batch.size())));
        }
        return new Positions(produced.stream().mapToInt(Integer::intValue).toArray()).narrow(groups, wanted);
    }

    private static boolean isMeasure(Aggregate aggregate, int column) {
        return aggregate
                        .getAggCallList()
                        .get(column - aggregate.getGroupCount())
                        .getAggregation()
                instanceof MeasureFunction;
    }

    private AggregateOperator(Compiler compiler, Aggregate aggregate, List<AggregateCall> calls, ImmutableBitSet read) {
        execution = compiler.execution();
        sets = aggregate.getGroupSets();
        keyCount = aggregate.getGroupCount();
        Operator rows = compiler.input(aggregate, 0, read);
        input = sets.size() == 1 ? rows : rows.map(BySet::new);
        // The rows of a set have all of the input's columns after their own keys.
        int keys = sets.size() == 1 ? keyCount : keyCount + 1;
        int offset = sets.size() == 1 ? 0 : keys;
        Positions layout = new Positions(read);
        List<Feed> feeds = new ArrayList<>();
        for (AggregateCall call : calls) {
            MeasureFunction function = (MeasureFunction) call.getAggregation();
            Feed feed = Feed.of(
                    function,
                    call.getArgList().stream()
                            .map(column -> offset + layout.position(column))
                            .toList());
            if ((function.measure().distinct() || function.computation().distinct()) && !Feed.isSorted(function)) {
                distinct.add(Stream.of(IntStream.range(0, keys).boxed().toList(), feed.arguments(), feed.filters())
                        .flatMap(List::stream)
                        .mapToInt(Integer::intValue)
                        .toArray());
                feed = feed.alsoIf(offset + read.cardinality() + distinct.size() - 1);
            }
            feeds.add(feed);
        }
        int empty = sets.indexOf(ImmutableBitSet.of());
        grouping = new Grouping(execution, keys, feeds, empty < 0 ? Batch.EMPTY : keysOf(empty, Batch.of(1)));
    }

    private Batch keysOf(int set, Batch rows) {
        return new Batch(rows.size(), sets.size() == 1 ? keyCount : keyCount + 1, (key, some) -> {
            if (sets.get(set).get(key)) {
                return rows.column(key, some);
            }
            Column same = Column.constant(key == keyCount ? set : null, rows.size());
            return some == null ? same : same.take(some);
        });
    }

    @Override
    public Parts open() {
        return Parts.serial(() -> {
            BatchStream groups = distinct.isEmpty() ? grouping.of(input.open()) : grouping.of(marked());
            return sets.size() == 1
                    ? groups
                    : new Sorter(execution, RowOrder.ascending(keyCount, keyCount + 1)).sort(groups);
        });
    }

    private BatchStream marked() {
        BatchStream rows = execution.gather(input.open());
        for (int[] key : distinct) {
            rows = new Firsts(execution, rows, key);
        }
        return rows;
    }

    /** Each batch, once for each set. */
    private final class BySet implements BatchStream {
        private final BatchStream part;
        private Batch batch = Batch.EMPTY;
        private int set = sets.size();

        BySet(BatchStream part) {
            this.part = part;
        }

        @Override
        public @Nullable Batch next() {
            if (set == sets.size()) {
                Batch following = part.next();
                if (following == null || following.isEmpty()) {
                    return following;
                }
                batch = following;
                set = 0;
            }
            return keysOf(set++, batch).beside(batch);
        }

        @Override
        public void close() {
            part.close();
        }
    }
}
