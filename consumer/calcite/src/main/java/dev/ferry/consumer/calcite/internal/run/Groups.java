package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Picks;
import dev.ferry.consumer.calcite.internal.function.Tally;
import dev.ferry.consumer.calcite.internal.store.KeyTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Groups in memory, numbered in the order in which they came, with a tally for each measure. */
final class Groups {
    private final KeyTable table;
    private final List<Feed> feeds;
    private final List<Tally> tallies = new ArrayList<>();

    Groups(int keys, List<Feed> feeds) {
        this.feeds = feeds;
        table = new KeyTable(keys);
        feeds.forEach(feed -> tallies.add(feed.start().get()));
    }

    KeyTable table() {
        return table;
    }

    /** Starts groups for these keys, whether or not rows follow. */
    void admit(Batch keys) {
        if (!keys.isEmpty()) {
            table.number(keys, true);
        }
        tallies.forEach(tally -> tally.resize(table.size()));
    }

    /** Gives the rows that it did not take, since their groups are new and none is admitted. */
    Batch add(Batch rows, boolean admitsNew) {
        int[] numbers = table.number(rows, admitsNew);
        int[] known = admitsNew ? null : Picks.where(numbers.length, row -> numbers[row] >= 0);
        Batch taken = known == null ? rows : rows.keep(known);
        int[] groups = Picks.of(numbers, known);
        for (int i = 0; i < feeds.size() && !taken.isEmpty(); i++) {
            tallies.get(i).resize(table.size());
            feeds.get(i).add(taken, groups, tallies.get(i));
        }
        return taken.size() == rows.size()
                ? Batch.EMPTY
                : rows.keep(Picks.where(numbers.length, row -> numbers[row] < 0));
    }

    long tallyBytes() {
        long bytes = 0;
        for (Tally tally : tallies) {
            bytes += tally.bytes();
        }
        return bytes;
    }

    /** For each group, its keys and then its results. */
    BatchStream results() {
        return rows((tally, groups) -> List.of(tally.results(groups)));
    }

    /** For each group, its keys and then its states. */
    BatchStream states() {
        return rows((tally, groups) -> ((Tally.Mergeable) tally).states(groups));
    }

    private BatchStream rows(BiFunction<Tally, int[], List<Column>> columns) {
        Batch keys = table.keys();
        return BatchStream.numbered(
                        table.size(),
                        Batch.MAX_ROWS,
                        some -> Batch.of(some.length, Column.counting(some[0], some.length)))
                .compute(numbers -> {
                    int first = (int) numbers.last().numbers()[0];
                    int[] groups = Picks.range(first, first + numbers.size());
                    List<Column> values = new ArrayList<>();
                    tallies.forEach(tally -> values.addAll(columns.apply(tally, groups)));
                    return keys.take(groups).beside(Batch.of(groups.length, values));
                });
    }
}
