package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.api.spi.Profile;
import dev.ferry.consumer.calcite.internal.algebra.OwnRel;
import dev.ferry.consumer.calcite.internal.algebra.Step;
import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Parts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;

/** Counts one operator's rows and time. Its inputs and its subqueries are below it. */
public final class Meter {
    private final String operator;
    private final Map<String, String> details;
    private final List<Meter> inputs = new ArrayList<>();
    private final LongAdder rows = new LongAdder();
    private final LongAdder nanos = new LongAdder();

    /** The time that each thread has counted for some operator. What it adds during a call is that of the inputs. */
    private final ThreadLocal<long[]> counted;

    /** The top one, which has the result's operator and the shared relations below it. */
    public Meter() {
        this("Result", Map.of(), ThreadLocal.withInitial(() -> new long[1]));
    }

    private Meter(String operator, Map<String, String> details, ThreadLocal<long[]> counted) {
        this.counted = counted;
        this.operator = operator;
        this.details = details;
    }

    Meter below(RelNode relation) {
        Step step = relation instanceof OwnRel node ? node.step() : null;
        Map<String, String> about = new HashMap<>();
        if (step instanceof Step.Scan scan) {
            about.put("table", scan.table());
        } else if (step instanceof Step.Join join) {
            about.put("type", join.type().name());
        } else if (relation instanceof Join join) {
            about.put("type", join.getJoinType().name());
        }
        Meter input = new Meter(
                step == null
                        ? relation.getRelTypeName().replace("Logical", "")
                        : step.getClass().getSimpleName(),
                about,
                counted);
        inputs.add(input);
        return input;
    }

    Operator measure(Operator measured) {
        return () -> {
            Parts parts = timed(measured::open);
            Parts opened = early -> timed(() -> Optional.ofNullable(parts.next(early)))
                    .map(this::measure)
                    .orElse(null);
            return opened.closing(parts::close);
        };
    }

    private BatchStream measure(BatchStream part) {
        BatchStream counting = () -> {
            Batch batch = timed(() -> Optional.ofNullable(part.next())).orElse(null);
            rows.add(batch == null ? 0 : batch.size());
            return batch;
        };
        return counting.closing(part::close);
    }

    private <T> T timed(Supplier<T> work) {
        long[] ofThread = counted.get();
        long before = ofThread[0];
        long start = System.nanoTime();
        T result = work.get();
        long own = System.nanoTime() - start - (ofThread[0] - before);
        nanos.add(own);
        ofThread[0] += own;
        return result;
    }

    public Profile profile(long rowsGiven, long spilledBytes) {
        return profile(rowsGiven, spilledBytes == 0 ? details : Map.of("spilled bytes", Long.toString(spilledBytes)));
    }

    private Profile profile(long rowsGiven, Map<String, String> about) {
        return new Profile(
                operator,
                about,
                rowsGiven,
                Duration.ofNanos(nanos.sum()),
                inputs.stream()
                        .map(input -> input.profile(input.rows.sum(), input.details))
                        .toList());
    }
}
