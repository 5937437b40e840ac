package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Parts;
import dev.ferry.consumer.calcite.internal.function.Extremes;
import dev.ferry.consumer.calcite.internal.function.Tally;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.resource.Hold;
import dev.ferry.consumer.calcite.internal.store.Overflow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Hash aggregation. Groups come out in the order in which they first came, each with its keys and then its results.
 *
 * @param keys how many of the rows' first columns they are
 * @param required the keys of groups that exist even without rows
 */
record Grouping(Execution execution, int keys, List<Feed> feeds, Batch required) {
    /** A part's groups are handed on when they take about this much, so they need no room under the memory limit. */
    private static final long PARTIAL_BYTES = 1 << 20;

    /** Where all measures can be merged exactly, each part is aggregated by itself first. */
    BatchStream of(Parts parts) {
        List<Feed> merging = parts.isSerial() || execution.threads() == 1 ? null : merging();
        return merging == null
                ? of(execution.gather(parts))
                : new Grouping(execution, keys, merging, required).of(execution.gather(parts.map(Partial::new)));
    }

    private @Nullable List<Feed> merging() {
        List<Feed> merging = new ArrayList<>();
        int column = keys;
        for (Feed feed : feeds) {
            if (!(feed.start().get() instanceof Tally.Mergeable tally)) {
                return null;
            }
            List<Integer> states =
                    IntStream.range(column, column + tally.stateWidth()).boxed().toList();
            merging.add(new Feed(feed.start(), states, List.of(), false, true));
            column += states.size();
        }
        return merging;
    }

    /** Once memory is full, the rows of new groups overflow. If groups grow with their rows, all do from the start. */
    BatchStream of(BatchStream input) {
        boolean keepsRows = feeds.stream().anyMatch(Feed::keepsRows);
        Groups groups = new Groups(keys, feeds);
        groups.admit(required);
        Hold hold = execution.hold();
        boolean admitsNew = !keepsRows;
        Overflow overflow = null;
        int width = 0;
        try (input) {
            for (Batch batch = input.next(); batch != null; batch = input.next()) {
                Batch others = batch.isEmpty() ? batch : groups.add(batch, admitsNew);
                if (!others.isEmpty()) {
                    width = others.width();
                    overflow = overflow == null ? new Overflow(execution, width) : overflow;
                    overflow.add(others, groups.table().hashes(others));
                }
                if (keepsRows) {
                    require(hold, groups);
                } else if (admitsNew) {
                    admitsNew = groups.table().hasRoom(hold, groups.tallyBytes());
                }
            }
        }
        BatchStream held = groups.results().closing(hold::close);
        return overflow == null ? held : held.then(rest(overflow, width)).closing(overflow::close);
    }

    private static void require(Hold hold, Groups groups) {
        hold.require(groups.tallyBytes(), "the rows of one group, for an aggregate that needs them all");
    }

    /** A group takes its place from the serial number of its first row. */
    private Supplier<BatchStream> rest(Overflow overflow, int serial) {
        List<Feed> numbered = new ArrayList<>(feeds);
        numbered.add(new Feed(() -> new Extremes(false), List.of(serial), List.of()));
        return () -> overflow.finish(keys + feeds.size(), piece -> {
            Groups groups = new Groups(keys, numbered);
            Hold hold = execution.hold();
            piece.drain(batch -> {
                groups.add(batch, true);
                require(hold, groups);
            });
            return groups.results().closing(hold::close);
        });
    }

    /** The states of one part's groups. A group may come more than once. */
    private final class Partial implements BatchStream {
        private final BatchStream part;
        private Groups groups = new Groups(keys, feeds);
        private BatchStream states = NONE;
        private boolean ended;

        Partial(BatchStream part) {
            this.part = part;
        }

        @Override
        public @Nullable Batch next() {
            Batch ready = states.next();
            if (ready != null || ended) {
                return ready;
            }
            Batch batch = part.next();
            ended = batch == null;
            if (batch != null && !batch.isEmpty()) {
                groups.add(batch, true);
            }
            if (ended || groups.table().bytes() + groups.tallyBytes() > PARTIAL_BYTES) {
                states = groups.states();
                groups = new Groups(keys, feeds);
            }
            return Batch.EMPTY;
        }

        @Override
        public void close() {
            part.close();
        }
    }
}
