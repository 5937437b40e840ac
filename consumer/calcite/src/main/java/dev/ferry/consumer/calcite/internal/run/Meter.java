package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.api.spi.Profile;
import dev.ferry.consumer.calcite.internal.algebra.OwnRel;
import dev.ferry.consumer.calcite.internal.algebra.Step;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;

/** Counts one operator's rows and time. Its inputs and its subqueries are below it. */
public final class Meter {
    private final String operator;
    private final Map<String, String> details;
    private final List<Meter> inputs = new ArrayList<>();
    private long rows;
    private long nanos;

    /** The top one, which has the result's operator and the shared relations below it. */
    public Meter() {
        this("Result", Map.of());
    }

    private Meter(String operator, Map<String, String> details) {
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
                about);
        inputs.add(input);
        return input;
    }

    Operator measure(Operator measured) {
        return () -> {
            long opened = System.nanoTime();
            RowStream input = measured.open();
            nanos += System.nanoTime() - opened;
            return () -> {
                long asked = System.nanoTime();
                var row = input.next();
                nanos += System.nanoTime() - asked;
                rows += row == null ? 0 : 1;
                return row;
            };
        };
    }

    public Profile profile(long rowsGiven) {
        long own = nanos - inputs.stream().mapToLong(input -> input.nanos).sum();
        return new Profile(
                operator,
                details,
                rowsGiven,
                Duration.ofNanos(Math.max(0, own)),
                inputs.stream().map(input -> input.profile(input.rows)).toList());
    }
}
