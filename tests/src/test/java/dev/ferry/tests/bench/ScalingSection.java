package dev.ferry.tests.bench;

import com.sun.management.ThreadMXBean;
import dev.ferry.consumer.duckdb.internal.dialect.DuckDbDialect;
import dev.ferry.consumer.sql.SqlGenerator;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.explain.Detail;
import dev.ferry.plans.internal.explain.Steps;
import dev.ferry.plans.internal.explain.TextTree;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.plans.read.TableSchemas;
import dev.ferry.tests.fuzz.Shape;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** What a plan ten times the size costs in Ferry's own code: the thread's CPU time, and the bytes that it allocates. */
final class ScalingSection {
    private static final int FACTOR = 10;
    private static final double MOST = 12;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private enum Work {
        SQL,
        EXPLAIN,
        WRITE
    }

    private record Cost(double millis, double megabytes) {
        Cost least(Cost other) {
            return new Cost(Math.min(millis, other.millis), Math.min(megabytes, other.megabytes));
        }
    }

    private ScalingSection() {}

    static boolean run(int repeats) {
        System.out.printf(
                "| Plan | Sizes | Work | Large ms | Time ratio | Large MB | Memory ratio |%n|---|---|---|--:|--:|--:|--:|%n");
        boolean linear = true;
        for (Shape shape : Shape.values()) {
            for (Work work : Work.values()) {
                linear &= DeepStack.call(() -> compare(shape, work, repeats));
            }
        }
        return linear;
    }

    /** The least of several rounds, which is the one that compiling and other processes disturbed least. */
    private static boolean compare(Shape shape, Work work, int repeats) {
        Supplier<?> smallWork = work(work, shape.plan(shape.large() / FACTOR));
        Supplier<?> largeWork = work(work, shape.plan(shape.large()));
        Cost small = cost(smallWork, FACTOR);
        Cost large = cost(largeWork, 1);
        for (int round = 0; round < repeats; round++) {
            small = small.least(cost(smallWork, FACTOR));
            large = large.least(cost(largeWork, 1));
        }
        double time = large.millis() / small.millis();
        double memory = large.megabytes() / small.megabytes();
        System.out.printf(
                Locale.ROOT,
                "| %s | %,d to %,d | %s | %.1f | %.1f | %.1f | %.1f |%n",
                shape,
                shape.large() / FACTOR,
                shape.large(),
                work,
                large.millis(),
                time,
                large.megabytes(),
                memory);
        return time <= MOST && memory <= MOST;
    }

    private static Supplier<?> work(Work work, Plan plan) {
        byte[] bytes = plan.toBytes();
        return switch (work) {
            case SQL ->
                () -> new SqlGenerator(DuckDbDialect.INSTANCE)
                        .query(
                                PlanReader.read(bytes)
                                        .bind(Map.of(), Instant.EPOCH)
                                        .roots()
                                        .get(0),
                                read -> {
                                    throw new IllegalStateException("these plans hold their rows");
                                });
            case EXPLAIN -> () -> TextTree.lines(Steps.of(PlanReader.inspect(bytes, TableSchemas.NONE), Detail.BRIEF));
            case WRITE -> plan::toBytes;
        };
    }

    private static Cost cost(Supplier<?> work, int times) {
        long nanos = THREADS.getCurrentThreadCpuTime();
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < times; i++) {
            Objects.requireNonNull(work.get());
        }
        return new Cost(
                (THREADS.getCurrentThreadCpuTime() - nanos) / 1e6 / times,
                (THREADS.getCurrentThreadAllocatedBytes() - bytes) / 1e6 / times);
    }
}
